#pragma once

#include <span>

#include "simd/kernels.hpp"

namespace jostle::detail {

/// Calls search(first, second) for each pair of one tile's grids, and for each grid with itself,
/// unless both are fixed.
template <class Search>
void for_each_grid_pair(std::span<const Grid> grids, const Search& search) {
  for (const Grid& grid : grids) {
    if (!grid.fixed) search(grid, grid);
    for (const Grid& other : grids.first(&grid - grids.data())) {
      if (grid.fixed && other.fixed) continue;
      // The few look among the many.
      const bool fewer = grid.count < other.count;
      search(fewer ? grid : other, fewer ? other : grid);
    }
  }
}

/// The same for pairs of an awake grid, which comes first, and a resting one.
template <class Search>
void for_each_grid_pair(std::span<const Grid> awake, std::span<const Grid> resting,
                        const Search& search) {
  for (const Grid& grid : awake) {
    for (const Grid& other : resting) {
      if (!grid.fixed || !other.fixed) search(grid, other);
    }
  }
}

}  // namespace jostle::detail
