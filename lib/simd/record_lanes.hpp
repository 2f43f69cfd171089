// Records as batches, and the small helpers that all kernels share.
#pragma once

#include "simd/kernels.hpp"

// A kernel inlines all that it calls, so no copy of a shared function is emitted for its CPU.
#define JOSTLE_KERNEL [[gnu::flatten]] inline

namespace jostle::JOSTLE_ISA {

using namespace detail;

inline Ints splat(std::uint32_t value) { return Ints(static_cast<std::int32_t>(value)); }

/// A bit for each of the first `count` lanes.
inline unsigned first_lanes(std::uint32_t count) {
  return (1U << (count < lanes ? count : lanes)) - 1;
}

inline constexpr std::uint32_t lane_numbers[max_lanes] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                          8, 9, 10, 11, 12, 13, 14, 15};

/// from, from + 1, from + 2...
inline Ints counting(std::uint32_t from) { return load(lane_numbers) + splat(from); }

/// pack(out, counting(from), chosen), without a shuffle.
inline std::uint32_t pack_numbers(std::uint32_t* out, std::uint32_t from, unsigned chosen) {
  store(out, lanes_in(chosen) + splat(from));
  return count_of(chosen);
}

/// Repeats the last id, so that the final batch loads only real records.
inline void pad(std::uint32_t* ids, std::uint32_t count) {
  store(ids + count, splat(ids[count - 1]));
}

struct Sweeps {
  Floats center[3], motion[3], half[3], radius;
  Ints tags, index;
};

template <bool Boxes>
Sweeps load_sweeps(Records pool, const std::uint32_t* ids) {
  constexpr std::size_t record_floats = sizeof(Record) / sizeof(float);
  const Quads place = gather<record_floats>(reinterpret_cast<const float*>(pool.records), ids);
  const Quads motion = gather<record_floats>(reinterpret_cast<const float*>(pool.records) + 4, ids);
  Quads half{Floats(0.0F), Floats(0.0F), Floats(0.0F), Floats(0.0F)};
  if (Boxes && pool.extents != nullptr)
    half = gather<4>(reinterpret_cast<const float*>(pool.extents), ids);
  return {{place.x, place.y, place.z},
          {motion.x, motion.y, motion.z},
          {half.x, half.y, half.z},
          place.w,
          as_ints(place.w),
          as_ints(motion.w)};
}

}  // namespace jostle::JOSTLE_ISA
