// The points of a grid that are near a center, and the order of a few distances.
#pragma once

#include "broad_phase/search_kernel.hpp"

namespace jostle::JOSTLE_ISA {

template <int Axes>
void collect_points(const Grid& grid, const Ball& ball, NearPoints& out) {
  FloatBox box;
  Floats center[3];
  for (int k = 0; k < 3; ++k) {
    const float coordinate = ball.center[grid.axis[k]];
    box.low[k] = coordinate - ball.outer;
    box.high[k] = coordinate + ball.outer;
    if (box.low[k] > grid.hull.high[k] || box.high[k] < grid.hull.low[k]) return;
    center[k] = Floats(coordinate);
  }
  const Floats height = Floats(grid.hull.low[2]) - center[2];
  const Floats outer(ball.outer * ball.outer);
  const Floats inner(ball.inner * ball.inner);
  const float* const columns[3] = {grid.low[0], grid.low[1], grid.low[2]};
  const std::uint32_t* const ids = grid.ids;
  const NearPoints to = out;
  std::uint32_t count = out.count;
  unsigned close_calls = 0;
  for_each_run<Axes>(grid, box, [&](std::uint32_t j, std::uint32_t end) {
    do {
      const Floats dx = load(columns[0] + j) - center[0];
      const Floats dy = load(columns[1] + j) - center[1];
      const Floats dz = Axes == 3 ? load(columns[2] + j) - center[2] : height;
      const Floats squared = dx * dx + dy * dy + dz * dz;
      const Ints id = load(ids + j);
      const unsigned near =
          bits(squared <= outer) & ~bits(id == splat(ball.skipped)) & first_lanes(end - j);
      close_calls |= near & bits(squared >= inner);
      if (to.squared_distances != nullptr)
        pack(to.squared_distances + count, as_ints(squared), near);
      count += pack(to.ids + count, id, near);
      j += lanes;
    } while (j < end);
  });
  out.count = count;
  out.unsure = out.unsure || close_calls != 0;
}

JOSTLE_KERNEL void search_points(const Grid& grid, const Ball& ball, NearPoints& out) {
  if (grid.flat) {
    collect_points<2>(grid, ball, out);
  } else {
    collect_points<3>(grid, ball, out);
  }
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
