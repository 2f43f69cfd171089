// The tree of fixed bodies: walking it, and searching a grid with what the walk found.
#pragma once

#include "broad_phase/search_kernel.hpp"

namespace jostle::JOSTLE_ISA {

/// A bit for each child that meets the box. The bounds of both are narrowed in the same way, which
/// keeps their order, so this needs no margin.
inline unsigned children_meeting(const TreeNode& node, const DoubleBox& box) {
  Boxes local;
  for (int k = 0; k < 3; ++k) {
    local.low[k] = Floats(static_cast<float>(box.low[k] - node.origin[k]));
    local.high[k] = Floats(static_cast<float>(box.high[k] - node.origin[k]));
  }
  unsigned meeting = 0;
  for (std::uint32_t i = 0; i < tree_width; i += lanes) {
    const auto on = [&](int k) {
      return (load(node.low[k] + i) <= local.high[k]) & (load(node.high[k] + i) >= local.low[k]);
    };
    meeting |= bits(on(0) & on(1) & on(2)) << i;
  }
  return meeting;
}

inline void list_entries(const TreeNode& leaf, std::uint32_t first, unsigned chosen,
                         const double* origin, BoxList& out) {
  for (std::uint32_t i = 0; i < tree_width; i += lanes) {
    const unsigned these = chosen >> i & first_lanes(lanes);
    for (int k = 0; k < 3; ++k) {
      const Floats shift(static_cast<float>(leaf.origin[k] - origin[k]));
      const Floats low = load(leaf.low[k] + i);
      const Floats high = load(leaf.high[k] + i);
      const auto error = [&](Floats bound) {
        return (abs(bound) + abs(shift)) * Floats(length_error) + Floats(least_error);
      };
      pack(out.low[k] + out.count, low + shift - error(low), these);
      pack(out.high[k] + out.count, high + shift + error(high), these);
    }
    out.count += pack_numbers(out.entries + out.count, first + i, these);
  }
}

JOSTLE_KERNEL bool collect(const TreeLevels& tree, const DoubleBox& box, const double* origin,
                           std::uint32_t most, BoxList& list) {
  BoxList out = list;
  out.count = 0;
  // For each level down to the present one: a node, and its children that are still to be visited.
  std::uint32_t nodes[max_tree_height + 1];
  unsigned waiting[max_tree_height + 1];
  int level = tree.top + 1;
  nodes[level] = 0;
  waiting[level] = 1;
  while (level <= tree.top + 1 && out.count <= most) {
    if (waiting[level] == 0) {
      ++level;
      continue;
    }
    const std::uint32_t child = nodes[level] * tree_width + JOSTLE_LOWEST_BIT(waiting[level]);
    waiting[level] &= waiting[level] - 1;
    const TreeNode& node = tree.levels[level - 1][child];
    const unsigned meeting = children_meeting(node, box);
    if (level > 1) {
      nodes[--level] = child;
      waiting[level] = meeting;
      for (unsigned rest = level == 1 ? meeting : 0; rest != 0; rest &= rest - 1) {
        const TreeNode* leaf = tree.levels[0] + child * tree_width + JOSTLE_LOWEST_BIT(rest);
        for (std::size_t byte = 0; byte < sizeof(TreeNode); byte += 64)
          JOSTLE_PREFETCH(reinterpret_cast<const char*>(leaf) + byte);
      }
    } else if (meeting != 0) {
      list_entries(node, child * tree_width, meeting, origin, out);
    }
  }
  list.count = out.count;
  return out.count <= most;
}

JOSTLE_KERNEL unsigned cross_node(const TreeNode& node, const TreeProbe& probe, float* fractions) {
  Floats near[3], far[3];  // Where the probe's front and back start.
  for (int k = 0; k < 3; ++k) {
    const Floats from(static_cast<float>(probe.from[k] - node.origin[k]));
    const Floats reach = Floats(probe.reach[k]) + abs(from) * Floats(probe.error[k]);
    near[k] = from + reach;
    far[k] = from - reach;
  }
  unsigned crossed = 0;
  for (std::uint32_t i = 0; i < tree_width; i += lanes) {
    Floats enter(0.0F), leave(1.0F);
    for (int k = 0; k < 3; ++k) {
      const Floats rate(probe.rate[k]);
      const float* const faces[2] = {node.low[k], node.high[k]};
      enter = max(enter, (load(faces[probe.falling[k]] + i) - near[k]) * rate);
      leave = min(leave, (load(faces[1 - probe.falling[k]] + i) - far[k]) * rate);
    }
    store(fractions + i, enter);
    crossed |= bits(enter <= leave) << i;
  }
  return crossed;
}

template <int Axes>
std::uint32_t find_pairs_with_boxes(const BoxList list, const Grid grid, const PairSink& sink,
                                    std::uint32_t* wide) {
  constexpr int most_rows = 3;
  const float* low[3];
  const float* high[3];
  for (int k = 0; k < 3; ++k) {
    low[k] = list.low[grid.axis[k]];
    high[k] = list.high[grid.axis[k]];
  }
  // The runs of a round are listed first, in SIMD, so that their scans need not wait or branch.
  constexpr std::uint32_t round_size = 128;
  constexpr int most_runs = Axes == 2 ? most_rows : most_rows * most_rows;
  std::uint32_t first_cell[round_size], end_cell[round_size];
  std::uint32_t lookers[most_runs][round_size + max_lanes];
  Scanner<Axes> scanner(grid, sink);
  std::uint32_t wide_count = 0;
  for (std::uint32_t round = 0; round < list.count; round += round_size) {
    std::uint32_t looker_count[most_runs] = {};
    for (std::uint32_t n = 0; n < round_size && round + n < list.count; n += lanes) {
      const std::uint32_t i = round + n;
      const unsigned real = first_lanes(list.count - i);
      Floats from[3] = {Floats(0.0F), Floats(0.0F), Floats(0.0F)},
             rows[3] = {from[0], from[0], from[0]};
      for (int k = 0; k < Axes; ++k) {
        from[k] = cell_of(grid, k, load(low[k] + i) - Floats(grid.size[k]));
        rows[k] = cell_of(grid, k, load(high[k] + i)) - from[k];
      }
      const unsigned narrow =
          real & bits(max(rows[1], rows[2]) < Floats(static_cast<float>(most_rows)));
      wide_count += pack(wide + wide_count, load(list.entries + i), real & ~narrow);
      const Floats start = row_start(grid, from[1], from[2]) + from[0];
      store(first_cell + n, truncate(start));
      store(end_cell + n, truncate(start + rows[0]) + splat(1));
      for (int run = 0; run < most_runs; ++run) {
        const int step1 = run % most_rows, step2 = run / most_rows;
        const unsigned reaching = bits((rows[1] >= Floats(static_cast<float>(step1))) &
                                       (rows[2] >= Floats(static_cast<float>(step2))));
        looker_count[run] += pack_numbers(lookers[run] + looker_count[run], n, narrow & reaching);
      }
    }
    for (int run = 0; run < most_runs; ++run) {
      if (looker_count[run] == 0) continue;
      const std::uint32_t* starts = row_starts(grid, run % most_rows, run / most_rows);
      for (std::uint32_t j = 0; j < looker_count[run]; ++j) {
        const std::size_t n = lookers[run][j];
        Boxes box;
        for (int k = 0; k < Axes; ++k) {
          box.low[k] = Floats(low[k][round + n]);
          box.high[k] = Floats(high[k][round + n]);
        }
        scanner.scan(box, list.entries[round + n], starts[first_cell[n]], starts[end_cell[n]]);
      }
    }
  }
  scanner.finish();
  return wide_count;
}

JOSTLE_KERNEL std::uint32_t search_boxes(const BoxList& boxes, const Grid& grid,
                                         const PairSink& sink, std::uint32_t* wide) {
  return grid.flat ? find_pairs_with_boxes<2>(boxes, grid, sink, wide)
                   : find_pairs_with_boxes<3>(boxes, grid, sink, wide);
}

inline double lesser(double a, double b) { return a < b ? a : b; }
inline double greater(double a, double b) { return a > b ? a : b; }

/// What the bodies of one row can cover of a box, on grid axis k.
inline Range<double> row_range(const Grid& grid, int k, std::uint32_t row, const FloatBox& box) {
  Range<double> range{max(grid.hull.low[k], box.low[k]), min(grid.hull.high[k], box.high[k])};
  if (grid.cells_per_length[k] == 0) return range;
  const double width = 1.0 / grid.cells_per_length[k];
  const double error = (row + 1) * width * length_error;
  if (row > 0) range.low = greater(range.low, grid.origin[k] + row * width - error);
  if (row + 1 < grid.cells[k])
    range.high = lesser(range.high, grid.origin[k] + (row + 1) * width + error + grid.size[k]);
  return range;
}

/// Where the slabs let a row be, on grid axis 0.
inline Range<double> clip_row(const Slabs& slabs, const Grid& grid, Range<double> along,
                              const Range<double> (&across)[2]) {
  constexpr double least_slope = 0x1p-20;  // Dividing by less would magnify the rounding.
  for (int s = 0; s < 3; ++s) {
    Range<double> left{slabs.low[s], slabs.high[s]};
    for (int k = 1; k < 3; ++k) {
      const double slope = slabs.normal[s][grid.axis[k]];
      left.low -= greater(slope * across[k - 1].low, slope * across[k - 1].high);
      left.high -= lesser(slope * across[k - 1].low, slope * across[k - 1].high);
    }
    const double slope = slabs.normal[s][grid.axis[0]];
    if (JOSTLE_ABS(slope) < least_slope) continue;
    along.low = greater(along.low, (slope > 0 ? left.low : left.high) / slope);
    along.high = lesser(along.high, (slope > 0 ? left.high : left.low) / slope);
  }
  return along;
}

template <int Axes>
void find_pairs_with_slabs(const FloatBox& world_box, const Slabs& slabs, std::uint32_t id,
                           const Grid& grid, const PairSink& sink) {
  const FloatBox box = by_grid_axis(world_box, grid);
  Scanner<Axes> scanner(grid, sink);
  for_each_row<Axes>(grid, box, [&](std::uint32_t row1, std::uint32_t row2) {
    const Range<double> across[2] = {row_range(grid, 1, row1, box), row_range(grid, 2, row2, box)};
    const Range<double> along = clip_row(slabs, grid, {box.low[0], box.high[0]}, across);
    if (along.low > along.high) return;
    FloatBox clipped = box;
    clipped.low[0] = static_cast<float>(along.low);
    clipped.high[0] = static_cast<float>(along.high);
    scan_row(scanner, grid, clipped, id, row1, row2);
  });
  scanner.finish();
}

JOSTLE_KERNEL void search_slanted(const FloatBox& box, const Slabs& slabs, std::uint32_t id,
                                  const Grid& grid, const PairSink& sink) {
  if (grid.flat) {
    find_pairs_with_slabs<2>(box, slabs, id, grid, sink);
  } else {
    find_pairs_with_slabs<3>(box, slabs, id, grid, sink);
  }
}

}  // namespace jostle::JOSTLE_ISA
