// Finds the entries of a grid that overlap boxes from elsewhere.
#pragma once

#include "broad_phase/scanner.hpp"

namespace jostle::JOSTLE_ISA {

inline std::uint32_t one_cell(const Grid& grid, int k, float coordinate) {
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(place_on(grid, k, coordinate)));
}

inline const std::uint32_t* row_starts(const Grid& grid, std::uint32_t row1, std::uint32_t row2) {
  return grid.starts + (row2 * grid.cells[1] + row1) * grid.cells[0];
}

/// Calls visit(row1, row2) for each row whose bodies could overlap a box, given by grid axis.
template <int Axes, class Visit>
void for_each_row(const Grid& grid, const FloatBox& box, const Visit& visit) {
  for (int k = 0; k < 3; ++k) {
    if (box.low[k] > grid.hull.high[k] || box.high[k] < grid.hull.low[k]) return;
  }
  std::uint32_t first[3] = {};
  std::uint32_t last[3] = {};
  for (int k = 1; k < Axes; ++k) {
    first[k] = one_cell(grid, k, box.low[k] - grid.size[k]);
    last[k] = one_cell(grid, k, box.high[k]);
  }
  for (std::uint32_t row2 = first[2]; row2 <= last[2]; ++row2) {
    for (std::uint32_t row1 = first[1]; row1 <= last[1]; ++row1) visit(row1, row2);
  }
}

template <int Axes>
void scan_row(Scanner<Axes>& scanner, const Grid& grid, const FloatBox& box, std::uint32_t id,
              std::uint32_t row1, std::uint32_t row2) {
  Boxes wide;
  for (int k = 0; k < Axes; ++k) {
    wide.low[k] = Floats(box.low[k]);
    wide.high[k] = Floats(box.high[k]);
  }
  const std::uint32_t* starts = row_starts(grid, row1, row2);
  scanner.scan(wide, id, starts[one_cell(grid, 0, box.low[0] - grid.size[0])],
               starts[one_cell(grid, 0, box.high[0]) + 1]);
}

template <int Axes>
void scan_box(Scanner<Axes>& scanner, const Grid& grid, const FloatBox& box, std::uint32_t id) {
  for_each_row<Axes>(grid, box, [&](std::uint32_t row1, std::uint32_t row2) {
    scan_row(scanner, grid, box, id, row1, row2);
  });
}

/// Calls visit(entry, its box by the axes of `grid`) for each entry of `first`.
template <class Visit>
void for_each_box(const Grid& first, const Grid& grid, const Visit& visit) {
  int own_axis[3] = {};  // `first`'s axis for each of `grid`'s.
  for (int k = 0; k < 3; ++k) {
    while (first.axis[own_axis[k]] != grid.axis[k]) ++own_axis[k];
  }
  for (std::uint32_t i = 0; i < first.count; ++i) {
    FloatBox box;
    for (int k = 0; k < 3; ++k) {
      const int own = own_axis[k];
      const bool no_column = first.flat && own == 2;
      box.low[k] = no_column ? first.hull.low[2] : first.low[own][i];
      box.high[k] = no_column ? first.hull.high[2] : first.high[own][i];
    }
    visit(i, box);
  }
}

template <int Axes>
void find_pairs_between(const Grid& first, const Grid grid, const PairSink& sink) {
  Scanner<Axes> scanner(grid, sink);
  for_each_box(first, grid,
               [&](std::uint32_t i, const FloatBox& box) { scan_box(scanner, grid, box, i); });
  scanner.finish();
}

JOSTLE_KERNEL void prefetch_between(const Grid& first, const Grid& second) {
  const Grid grid = second;
  const auto for_each_start = [&](const auto& visit) {
    for_each_box(first, grid, [&](std::uint32_t /*i*/, const FloatBox& box) {
      const std::uint32_t cell = one_cell(grid, 0, box.low[0] - grid.size[0]);
      for_each_row<3>(grid, box, [&](std::uint32_t row1, std::uint32_t row2) {
        visit(row_starts(grid, row1, row2) + cell);
        JOSTLE_SIDE_EFFECT();
      });
    });
  };
  for_each_start([](const std::uint32_t* start) { JOSTLE_PREFETCH(start); });
  for_each_start([&](const std::uint32_t* start) {
    for (int k = 0; k < (grid.flat ? 2 : 3); ++k) {
      for (std::size_t j = 0; j < max_lanes; j += max_lanes / 2) {
        JOSTLE_PREFETCH(grid.low[k] + *start + j);
        JOSTLE_PREFETCH(grid.high[k] + *start + j);
      }
    }
  });
}

JOSTLE_KERNEL void search_between(const Grid& first, const Grid& second, const PairSink& sink) {
  if (second.flat) {
    find_pairs_between<2>(first, second, sink);
  } else {
    find_pairs_between<3>(first, second, sink);
  }
}

inline FloatBox by_grid_axis(const FloatBox& world_box, const Grid& grid) {
  FloatBox box;
  for (int k = 0; k < 3; ++k) {
    box.low[k] = world_box.low[grid.axis[k]];
    box.high[k] = world_box.high[grid.axis[k]];
  }
  return box;
}

template <int Axes>
void find_pairs_with_box(const FloatBox& world_box, const Grid& grid, const PairSink& sink) {
  const FloatBox box = by_grid_axis(world_box, grid);
  Scanner<Axes> scanner(grid, sink);
  scan_box(scanner, grid, box, 0);
  scanner.finish();
}

JOSTLE_KERNEL void search_box(const FloatBox& box, const Grid& grid, const PairSink& sink) {
  if (grid.flat) {
    find_pairs_with_box<2>(box, grid, sink);
  } else {
    find_pairs_with_box<3>(box, grid, sink);
  }
}

}  // namespace jostle::JOSTLE_ISA
