#pragma once

#include <span>

#include "simd/kernels.hpp"

namespace jostle::detail {

/// Gives the sink each pair of one tile's records whose bounds overlap, unless both are fixed.
inline void search_tile(std::span<const Grid> grids, const GridScratch& scratch,
                        const Kernels& kernels, const PairSink& sink) {
  for (const Grid& grid : grids) {
    if (!grid.fixed) kernels.search_within(grid, scratch, sink);
    for (const Grid& other : grids.first(&grid - grids.data())) {
      if (grid.fixed && other.fixed) continue;
      // The few look among the many.
      const bool fewer = grid.count < other.count;
      kernels.search_between(fewer ? grid : other, fewer ? other : grid, sink);
    }
  }
}

/// The same for pairs of an awake record, which comes first, and a resting one.
inline void search_resting(std::span<const Grid> awake, std::span<const Grid> resting,
                           const Kernels& kernels, const PairSink& sink) {
  for (const Grid& grid : awake) {
    for (const Grid& other : resting) {
      if (!grid.fixed || !other.fixed) kernels.search_between(grid, other, sink);
    }
  }
}

}  // namespace jostle::detail
