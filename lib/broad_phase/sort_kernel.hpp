// The counting sort of one tile's records into a grid.
#pragma once

#include <cstring>

#include "broad_phase/survey_kernel.hpp"

namespace jostle::JOSTLE_ISA {

/// The cell on grid axis k, of a float or of a batch, before it is truncated. It never decreases
/// with the coordinate, which is all that the search relies on; whatever lies outside the grid
/// falls in its edge cells.
template <class Number>
Number place_on(const Grid& grid, int k, Number coordinate) {
  const Number place = (coordinate - Number(grid.origin[k])) * Number(grid.cells_per_length[k]);
  return min(max(place, Number(0.0F)), Number(static_cast<float>(grid.cells[k] - 1)));
}

inline Floats cell_of(const Grid& grid, int k, Floats coordinate) {
  return to_floats(truncate(place_on(grid, k, coordinate)));
}

/// The number of a row's first cell. Exact, because a grid has fewer than 2^24 cells.
inline Floats row_start(const Grid& grid, Floats row1, Floats row2) {
  return (row2 * Floats(static_cast<float>(grid.cells[1])) + row1) *
         Floats(static_cast<float>(grid.cells[0]));
}

/// Sets grid.starts and copies the records in order of cell, given the lower corners by world axis.
template <bool HasBoxes>
void sort_records(Records pool, const std::uint32_t* ids, const GridScratch scratch,
                  const Grid grid) {
  std::uint32_t* cells = scratch.words[0];
  std::uint32_t* ranks = scratch.words[1];
  const auto cell = [&](int k, std::uint32_t i) {
    return cell_of(grid, k, load(scratch.low[grid.axis[k]] + i));
  };
  for (std::uint32_t i = 0; i < grid.count; i += lanes) {
    const Floats row2 = grid.flat ? Floats(0.0F) : cell(2, i);
    store(cells + i, truncate(row_start(grid, cell(1, i), row2) + cell(0, i)));
  }
  const std::size_t cell_count = grid.cells[0] * grid.cells[1] * grid.cells[2];
  std::memset(grid.starts, 0, (cell_count + 1) * sizeof(std::uint32_t));
  JOSTLE_UNROLL_4
  for (std::size_t i = 0; i < grid.count; ++i) ranks[i] = (grid.starts + 1)[cells[i]]++;
  std::uint32_t total = 0;
  JOSTLE_UNROLL_4
  for (std::size_t c = 1; c <= cell_count; ++c) grid.starts[c] = total += grid.starts[c];

  const auto copy = [&](std::size_t id, std::size_t place) {
    JOSTLE_COPY_32_BYTES(grid.records.records + place, pool.records + id);
    if constexpr (HasBoxes) grid.records.extents[place] = pool.extents[id];
  };
  // In one loop, each lookup would wait for the copies before it.
  JOSTLE_UNROLL_4
  for (std::size_t i = 0; i < grid.count; ++i) ranks[i] += grid.starts[cells[i]];
  JOSTLE_UNROLL_4
  for (std::size_t i = 0; i < grid.count; ++i) copy(ids[i], ranks[i]);
  // The last batch loads only real records.
  for (std::size_t i = grid.count; i % lanes != 0; ++i) copy(ids[0], i);
}

template <bool HasBoxes>
void fill_columns(const Grid grid) {
  float* low[3] = {};  // By world axis.
  float* high[3] = {};
  for (int k = 0; k < (grid.flat ? 2 : 3); ++k) {
    low[grid.axis[k]] = grid.low[k];
    high[grid.axis[k]] = grid.high[k];
  }
  for (std::size_t i = 0; i < grid.count; i += lanes) {
    const Records batch{grid.records.records + i, HasBoxes ? grid.records.extents + i : nullptr};
    Boxes bounds = swept_bounds<HasBoxes>(load_sweeps<HasBoxes>(batch, lane_numbers));
    for (int k = 0; k < 3; ++k) {
      if (low[k] == nullptr) continue;
      store(low[k] + i, bounds.low[k]);
      store(high[k] + i, bounds.high[k]);
    }
  }
}

JOSTLE_KERNEL void sort(Records pool, const std::uint32_t* ids, const GridScratch& scratch,
                        const Grid& grid) {
  if (pool.extents != nullptr) {
    sort_records<true>(pool, ids, scratch, grid);
    fill_columns<true>(grid);
  } else {
    sort_records<false>(pool, ids, scratch, grid);
    fill_columns<false>(grid);
  }
}

}  // namespace jostle::JOSTLE_ISA
