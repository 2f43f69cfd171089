// From the bodies' positions to strips of points that a search can sweep.
#pragma once

#include <cstring>

#include "query/kernels.hpp"
#include "storage/rows_kernel.hpp"

namespace jostle::JOSTLE_ISA {

JOSTLE_KERNEL bool survey_block(const double* points, std::uint64_t members, DoubleBox& out) {
  Doubles lost[batches_per_point];
  for (Doubles& batch : lost) batch = Doubles(0.0);
  bound_members(points, members, out, [&](std::uint32_t b, Doubles coordinates) {
    float narrow[double_lanes];
    store_floats(narrow, coordinates);
    lost[b] = max(lost[b], abs(coordinates - load_floats(narrow)));
  });
  return on_axes([&](std::uint32_t b) { return lost[b] > Doubles(0.0); }) == 0;
}

template <bool Exact, bool Clipped>
std::uint32_t gather_members(const PointBlock block, const DoubleBox& clip, const double* origin,
                             CloudPoint* out, double* exact) {
  const DoubleBox box = clip;
  Doubles from[batches_per_point];
  for (std::uint32_t b = 0; b < batches_per_point; ++b) from[b] = load(origin + b * double_lanes);
  std::size_t count = 0;
  for (std::uint64_t members = block.members; members != 0; members &= members - 1) {
    const unsigned bit = JOSTLE_LOWEST_BIT(members);
    JOSTLE_PREFETCH(block.positions + 3 * (bit + block_size));
    Doubles point[batches_per_point];
    // A store of four lanes runs over into the id, or into the next point.
    for (std::uint32_t b = 0; b < batches_per_point; ++b) {
      const std::uint32_t k = b * double_lanes;
      point[b] = load(block.positions + 3 * bit + k);
      store_floats(reinterpret_cast<float*>(out + count) + k, point[b] - from[b]);
      if constexpr (Exact) store(exact + 3 * count + k, point[b]);
    }
    out[count].id = block.ids != nullptr ? block.ids[bit] : block.first_id + bit;
    const auto inside = [&](std::uint32_t b) {
      return (point[b] >= load(box.low + b * double_lanes)) &
             (point[b] <= load(box.high + b * double_lanes));
    };
    count += !Clipped || on_axes(inside) == 7 ? 1 : 0;
  }
  return static_cast<std::uint32_t>(count);
}

JOSTLE_KERNEL std::uint32_t gather_block(const PointBlock& block, const DoubleBox* box,
                                         const double* origin, CloudPoint* out, double* exact) {
  if (box == nullptr) {
    return exact != nullptr ? gather_members<true, false>(block, {}, origin, out, exact)
                            : gather_members<false, false>(block, {}, origin, out, exact);
  }
  return exact != nullptr ? gather_members<true, true>(block, *box, origin, out, exact)
                          : gather_members<false, true>(block, *box, origin, out, exact);
}

JOSTLE_KERNEL void keep_between(const SlotList& list, int k, float low, float high, SlotList& out) {
  const SlotList from = list, to = out;
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < from.count; i += lanes) {
    const Floats coordinate = load(from.across[k] + i);
    const unsigned kept = bits((coordinate >= Floats(low)) & (coordinate <= Floats(high))) &
                          first_lanes(from.count - i);
    pack(to.across[k] + count, coordinate, kept);
    if (from.across[1] != nullptr)
      pack(to.across[1 - k] + count, load(from.across[1 - k] + i), kept);
    count += pack(to.slots + count, load(from.slots + i), kept);
  }
  out.count = count;
}

JOSTLE_KERNEL void fill_strip(const CloudView& view, std::uint32_t* slots, const Strip& strip) {
  const CloudView cloud = view;
  const Strip out = strip;
  float* by_world_axis[3] = {};
  for (int k = 0; k < cloud.axes.count; ++k) by_world_axis[cloud.axes.axis[k]] = out.coordinates[k];
  if (out.count > 0) pad(slots, out.count);
  for (std::uint32_t i = 0; i < out.count; i += lanes) {
    const Quads point = gather<4>(reinterpret_cast<const float*>(cloud.points), slots + i);
    if (by_world_axis[0] != nullptr) store(by_world_axis[0] + i, point.x);
    if (by_world_axis[1] != nullptr) store(by_world_axis[1] + i, point.y);
    if (by_world_axis[2] != nullptr) store(by_world_axis[2] + i, point.z);
    store(out.ids + i, as_ints(point.w));
  }
  for (std::size_t q = 0; q < quads_for(cloud.columns); ++q) {
    const float* const from = cloud.quads + q * cloud.run_length;
    float* const to = out.quads + 4 * q * out.stride;
    JOSTLE_UNROLL_4
    for (std::size_t i = 0; i < out.count; ++i)
      std::memcpy(to + 4 * i, from + 4 * std::size_t{slots[i]}, 4 * sizeof(float));
  }
  store(out.coordinates[0] + out.count, Floats(float_infinity));
  if (cloud.exact == nullptr) return;
  for (int k = 0; k < cloud.axes.count; ++k) {
    const double* from = cloud.exact + cloud.axes.axis[k];
    double* to = out.exact[k];
    JOSTLE_UNROLL_4
    for (std::size_t i = 0; i < out.count; ++i) to[i] = from[3 * std::size_t{slots[i]}];
    for (std::size_t i = 0; i < lanes; ++i) to[out.count + i] = double_infinity;
  }
}

}  // namespace jostle::JOSTLE_ISA
