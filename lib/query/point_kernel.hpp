// The points of a grid that are near a center, and the order of a few distances.
#pragma once

#include "broad_phase/search_kernel.hpp"

namespace jostle::JOSTLE_ISA {

template <int Axes>
void gather_within(const Grid& grid, const FloatBox& world_box, float reach, const float* shift,
                   Cloud& out) {
  FloatBox box;
  Boxes wide;
  Floats moved[3];
  const float* from[Axes];
  std::uint32_t* to[Axes];
  float squared_gap = 0;
  for (int k = 0; k < Axes; ++k) {
    const int world = grid.axis[k];
    const float low = world_box.low[world];
    const float high = world_box.high[world];
    wide.low[k] = Floats(low);
    wide.high[k] = Floats(high);
    box.low[k] = low - reach;
    box.high[k] = high + reach;
    const float gap = low > grid.hull.high[k] ? low - grid.hull.high[k] : grid.hull.low[k] - high;
    if (gap > 0) squared_gap += gap * gap;
    moved[k] = Floats(shift[world]);
    from[k] = grid.low[k];
    to[k] = reinterpret_cast<std::uint32_t*>(out.coordinates[world]);
  }
  if (squared_gap > reach * reach) return;
  const std::uint32_t* const from_ids = grid.ids;
  std::uint32_t* const to_ids = out.ids;
  std::uint32_t count = out.count;
  for_each_run<Axes>(grid, box, [&](std::uint32_t j, std::uint32_t end) {
    // The next queries lie further along the row.
    for (const float* column : from) __builtin_prefetch(column + end + max_lanes);
    __builtin_prefetch(from_ids + end + max_lanes);
    for (; j < end; j += lanes) {
      Floats point[Axes];
      Floats squared(0.0F);
      for (int k = 0; k < Axes; ++k) {
        point[k] = load(from[k] + j);
        const Floats gap = point[k] - min(max(point[k], wide.low[k]), wide.high[k]);
        squared = squared + gap * gap;
      }
      const unsigned inside = bits(squared <= Floats(reach * reach)) & first_lanes(end - j);
      for (int k = 0; k < Axes; ++k) pack(to[k] + count, as_ints(point[k] + moved[k]), inside);
      count += pack(to_ids + count, load(from_ids + j), inside);
    }
  });
  // The last batch is filled with points that are out of any reach, yet have finite squares.
  for (std::uint32_t* column : to) store(column + count, as_ints(Floats(0x1p60F)));
  out.count = count;
}

JOSTLE_KERNEL void gather_points(const Grid& grid, const FloatBox& box, float reach,
                                 const float* shift, Cloud& out) {
  if (grid.axis[2] == out.level_axis) {
    gather_within<2>(grid, box, reach, shift, out);
  } else {
    gather_within<3>(grid, box, reach, shift, out);
  }
}

template <int Axes, bool WithDistances>
Selection select_within(const Cloud& cloud, const Ball& ball, std::uint32_t skipped,
                        std::uint32_t* ids, std::uint32_t* squared_distances) {
  const float* columns[Axes];
  Floats center[Axes];
  for (int k = 0; k < Axes; ++k) {
    const int axis = Axes == 2 && k >= cloud.level_axis ? k + 1 : k;
    columns[k] = cloud.coordinates[axis];
    center[k] = Floats(ball.center[axis]);
  }
  const Floats squared_radius(ball.squared_radius);
  const Floats outer(ball.squared_radius + ball.squared_error);

  std::uint32_t count = 0;
  Floats closest_call(__builtin_inff());
  const std::uint32_t* const cloud_ids = cloud.ids;
  for (std::uint32_t j = 0, end = cloud.count; j < end; j += lanes) {
    const auto square_on = [&](int k) {
      const Floats offset = load(columns[k] + j) - center[k];
      return offset * offset;
    };
    Floats squared = square_on(0);
    for (int k = 1; k < Axes; ++k) squared = squared + square_on(k);
    const Ints id = load(cloud_ids + j);
    const unsigned near = bits(squared <= outer) & bits(id != splat(skipped));
    closest_call = min(closest_call, abs(squared - squared_radius));
    if constexpr (WithDistances) pack(squared_distances + count, as_ints(squared), near);
    count += pack(ids + count, id, near);
  }
  return {count, bits(closest_call <= Floats(2 * ball.squared_error)) == 0};
}

JOSTLE_KERNEL Selection select_points(const Cloud& cloud, const Ball& ball, std::uint32_t skipped,
                                      std::uint32_t* ids, std::uint32_t* squared_distances) {
  if (squared_distances != nullptr) {
    return cloud.level_axis >= 0
               ? select_within<2, true>(cloud, ball, skipped, ids, squared_distances)
               : select_within<3, true>(cloud, ball, skipped, ids, squared_distances);
  }
  return cloud.level_axis >= 0 ? select_within<2, false>(cloud, ball, skipped, ids, nullptr)
                               : select_within<3, false>(cloud, ball, skipped, ids, nullptr);
}

/// Each key's place is the number of smaller keys, which takes no branches to count.
JOSTLE_KERNEL void sort_few(std::uint32_t* keys, std::uint32_t count, std::uint32_t* sorted) {
  std::uint32_t places[few_keys];
  for (std::uint32_t i = 0; i < count; i += lanes) {
    store(keys + i, (load(keys + i) & splat(~(few_keys - 1))) | counting(i));
  }
  for (std::uint32_t i = 0; i < count; i += lanes) {
    const Ints own = load(keys + i) & splat(0x7fffffff);
    Ints place = splat(0);
    for (std::uint32_t j = 0; j < count; ++j) place = place - ((splat(keys[j]) - own) >> 31);
    store(places + i, place);
  }
  for (std::uint32_t i = 0; i < count; ++i) sorted[places[i]] = keys[i];
}

}  // namespace jostle::JOSTLE_ISA
