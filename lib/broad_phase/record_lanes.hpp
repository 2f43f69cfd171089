// Records as batches.
#pragma once

#include "broad_phase/kernels.hpp"
#include "simd/lanes.hpp"

namespace jostle::JOSTLE_ISA {

struct Sweeps {
  Floats center[3], motion[3], half[3], radius;
  Ints tags, index, form;
};

template <bool Boxes>
Sweeps load_sweeps(Records pool, const std::uint32_t* ids) {
  constexpr std::size_t record_floats = sizeof(Record) / sizeof(float);
  Quads place = gather<record_floats>(reinterpret_cast<const float*>(pool.records), ids);
  Quads motion = gather<record_floats>(reinterpret_cast<const float*>(pool.records) + 4, ids);
  Quads half{Floats(0.0F), Floats(0.0F), Floats(0.0F), Floats(0.0F)};
  if (Boxes && pool.extents != nullptr)
    half = gather<4>(reinterpret_cast<const float*>(pool.extents), ids);
  return {{place.x, place.y, place.z},
          {motion.x, motion.y, motion.z},
          {half.x, half.y, half.z},
          place.w,
          as_ints(place.w),
          as_ints(motion.w),
          as_ints(half.w)};
}

}  // namespace jostle::JOSTLE_ISA
