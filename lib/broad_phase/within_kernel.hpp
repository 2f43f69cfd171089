// Finds the overlapping bounds within one grid.
#pragma once

#include "broad_phase/scanner.hpp"

namespace jostle::JOSTLE_ISA {

/// Few tests find a pair, so they only note bits here. The pairs are written out later, in full
/// batches.
struct Hits {
  static constexpr std::uint32_t room = 256;

  /// Bit d of a row stands for the pair of `first` and `start` + d.
  alignas(64) std::uint32_t first[room + max_lanes], start[room + max_lanes],
      found[room + max_lanes];
};

/// Each round takes one bit from each row, and keeps the rows that have more.
template <int Axes>
void write_out(Hits& hits, std::uint32_t rows, Scanner<Axes>& scanner) {
  const Ints zero = splat(0);
  while (rows > 0) {
    store(hits.found + rows, zero);
    std::uint32_t kept = 0;
    for (std::size_t n = 0; n < rows; n += lanes) {
      const Ints first = load(hits.first + n), start = load(hits.start + n);
      const Ints found = load(hits.found + n), rest = found & (found - splat(1));
      // The exponent of a power of two is the number of its bit.
      const Ints lowest = (as_ints(to_floats(found - rest)) >> 23) - splat(127);
      const unsigned more = bits(zero < rest);
      pack(hits.first + kept, first, more);
      pack(hits.start + kept, start, more);
      kept += pack(hits.found + kept, rest, more);
      scanner.add(first, start + lowest, bits(zero < found));
    }
    rows = kept;
  }
}

/// Where the entries lie along their rows, in cells, and counted from the grid's first.
struct Stretches {
  float *low, *high;
  std::uint32_t* first_cell;  // Whose bodies can reach the entry.
  std::uint32_t* end_cell;    // Just past the last that it reaches.
};

inline constexpr std::uint32_t look_ahead_span = 10;

/// Tests the entries from `i` on, lane by lane, against those from `j`, j + 1... on. Their
/// stretches tell that a pair is in one row, and nearly that it overlaps along it.
template <int FirstAxis, int Axes>
Ints hits_ahead(const Stretches& along, const Scanner<Axes>& scanner, std::size_t i,
                std::size_t j) {
  Boxes boxes = scanner.entries(i);
  const Floats high = load(along.high + i);
  Ints found = splat(0);
  for (std::uint32_t d = 0; d < look_ahead_span; ++d) {
    const auto near = load(along.low + j + d) <= high;
    if (lanes == 1 && bits(near) == 0) continue;
    found =
        found | where(near & scanner.template overlapping<FirstAxis>(boxes, j + d), splat(1U << d));
  }
  return found;
}

/// Tests each entry against those that follow it in its row. Runs this short would leave most lanes
/// idle, so here a lane is an entry, and all look 1, 2, 3... places ahead together.
template <int Axes>
void look_ahead(std::uint32_t count, const Stretches& along, Hits& hits, Scanner<Axes>& scanner) {
  std::uint32_t rows = 0;
  for (std::uint32_t first = 0; first < count; first += max_lanes) {
    unsigned in_reach = 1;
    for (std::uint32_t ahead = 1; in_reach != 0; ahead += look_ahead_span) {
      in_reach = 0;
      for (std::uint32_t i = first; i < first + max_lanes; i += lanes, rows += lanes) {
        const std::uint32_t j = i + ahead;
        // A low end may have been rounded up to the start of the next cell.
        in_reach |=
            bits(load(along.low + j + look_ahead_span) <= to_floats(load(along.end_cell + i)));
        store(hits.first + rows, counting(i));
        store(hits.start + rows, counting(j));
        // A long run may be a knot within one cell, where stretches tell little.
        store(hits.found + rows, ahead == 1 ? hits_ahead<1>(along, scanner, i, j)
                                            : hits_ahead<0>(along, scanner, i, j));
      }
      if (rows < Hits::room) continue;
      write_out(hits, rows, scanner);
      rows = 0;
    }
  }
  write_out(hits, rows, scanner);
}

/// Tests each of the `lookers` against the cells from its first to its last in another row, whose
/// `starts` these are.
template <int Axes>
void look_across(const std::uint32_t* lookers, std::uint32_t count, const Stretches& along,
                 const std::uint32_t* starts, Hits& hits, Scanner<Axes>& scanner) {
  std::uint32_t rows = 0;
  for (std::size_t n = 0; n < count; ++n) {
    const std::uint32_t i = lookers[n], end = starts[along.end_cell[i]];
    Boxes box = scanner.entry(i);
    std::uint32_t j = starts[along.first_cell[i]];
    do {
      const std::uint32_t length = end - j < max_lanes ? end - j : max_lanes;
      unsigned found = 0;
      for (std::uint32_t d = 0; d < (lanes == 1 ? length : max_lanes); d += lanes)
        found |= bits(scanner.overlapping(box, std::size_t{j} + d)) << d;
      hits.first[rows] = i;
      hits.start[rows] = j;
      hits.found[rows] = found & ((1U << length) - 1);
      if (++rows == Hits::room) {
        write_out(hits, rows, scanner);
        rows = 0;
      }
      j += max_lanes;
    } while (j < end);
  }
  write_out(hits, rows, scanner);
}

/// The sides of its row, on grid axes 1 and 2, beyond which an entry may have partners.
namespace side {
inline constexpr std::uint32_t after_1 = 1, after_2 = 2, before_1 = 4;
}  // namespace side

/// Each entry looks ahead in its own row. The few that stick out of their row also look in these.
struct RowAhead {
  int step1, step2;
  std::uint32_t sides;
};
inline constexpr RowAhead rows_ahead[4] = {{1, 0, side::after_1},
                                           {0, 1, side::after_2},
                                           {1, 1, side::after_1 | side::after_2},
                                           {-1, 1, side::before_1 | side::after_2}};

template <int Axes>
void find_pairs_within(const Grid grid, const GridScratch scratch, const PairSink& sink) {
  constexpr int directions = Axes == 2 ? 1 : 4;
  Stretches along{scratch.low[0], scratch.low[1], scratch.words[0], scratch.words[1]};
  std::uint32_t* const sides = scratch.words[2];
  std::uint32_t* const lookers = scratch.words[3];

  for (std::size_t i = 0; i < grid.count; i += lanes) {
    const auto low = [&](int k) { return load(grid.low[k] + i); };
    const auto high_place = [&](int k) { return place_on(grid, k, load(grid.high[k] + i)); };
    const auto back_cell = [&](int k) { return cell_of(grid, k, low(k) - Floats(grid.size[k])); };
    const Floats row1 = cell_of(grid, 1, low(1));
    const Floats row2 = Axes == 3 ? cell_of(grid, 2, low(2)) : Floats(0.0F);
    const Floats start = row_start(grid, row1, row2), high = start + high_place(0);
    store(along.low + i, start + place_on(grid, 0, low(0)));
    store(along.high + i, high);
    store(along.first_cell + i, truncate(start + back_cell(0)));
    store(along.end_cell + i, truncate(high) + splat(1));
    Ints out = where(high_place(1) >= row1 + Floats(1.0F), splat(side::after_1));
    if constexpr (Axes == 3) {
      out = out | where(high_place(2) >= row2 + Floats(1.0F), splat(side::after_2)) |
            where(back_cell(1) < row1, splat(side::before_1));
    }
    store(sides + i, out);
  }

  // Past the end, nothing is in reach and nothing reaches.
  for (std::uint32_t i = grid.count; i < grid.count + 2 * max_lanes; i += lanes) {
    store(along.low + i, Floats(float_infinity));
    store(along.high + i, Floats(-1.0F));
    store(along.end_cell + i, Ints(-1));
    store(sides + i, splat(0));
  }

  Scanner<Axes> scanner(grid, sink);
  Hits hits;
  look_ahead(grid.count, along, hits, scanner);
  for (int direction = 0; direction < directions; ++direction) {
    const auto [step1, step2, needed] = rows_ahead[direction];
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < grid.count; i += lanes)
      count += pack_numbers(lookers + count, i,
                            bits((load(sides + i) & splat(needed)) == splat(needed)));
    look_across(lookers, count, along,
                grid.starts + (step2 * grid.cells[1] + step1) * grid.cells[0], hits, scanner);
  }
  scanner.finish();
}

JOSTLE_KERNEL void search_within(const Grid& grid, const GridScratch& scratch,
                                 const PairSink& sink) {
  if (grid.flat) {
    find_pairs_within<2>(grid, scratch, sink);
  } else {
    find_pairs_within<3>(grid, scratch, sink);
  }
}

}  // namespace jostle::JOSTLE_ISA
