// Bins bodies one by one.
#pragma once

#include "broad_phase/body_sweep.hpp"
#include "broad_phase/tile_tree.hpp"

namespace jostle::JOSTLE_ISA {

// The hardware prefetcher loses the columns among the writes to all the tiles.
inline constexpr std::size_t bin_lookahead = 64;

template <bool Boxes>
void append(const BinJob& job, const BodySweep<Boxes>& sweep, std::uint32_t tile,
            unsigned starts_outside) {
  std::uint32_t id = job.cursors[tile];
  if ((id & job.page_mask) == 0) [[unlikely]]
    id = job.new_page(job.context, tile);
  job.cursors[tile] = id + 1;
  JOSTLE_PREFETCH_TO_WRITE(job.pool.records + id + 4);
  if (Boxes) JOSTLE_PREFETCH_TO_WRITE(job.pool.extents + id + 8);
  sweep.write(job.pool, id, job.tree.tiles[tile], starts_outside);
}

/// Not inlined, so that the loop over the bodies keeps its counters in registers.
template <bool Boxes>
JOSTLE_NOINLINE JOSTLE_FLATTEN void bin_across(const BinJob& job, std::size_t i,
                                               std::uint32_t guess, unsigned crossed) {
  const BodySweep<Boxes> sweep(job.bodies, i);
  const DoubleBox bounds = sweep.bounds();
  for_each_tile(job.tree, bounds.low, bounds.high, guess, crossed, [&](std::uint32_t tile) {
    append(job, sweep, tile, sweep.starts_before(job.tree.tiles[tile].low));
    job.hints[i] = static_cast<std::uint16_t>(tile);
  });
}

template <bool Boxes>
void bin_body(const BinJob& job, std::size_t i) {
  const BodySweep<Boxes> sweep(job.bodies, i);
  if (job.cell != nullptr && sweep.may_leave(*job.cell))
    return job.bin_at_seam(job.context, static_cast<std::uint32_t>(i));
  if (sweep.turned() && sweep.reaches_beyond(job.grain))
    return job.bin_long(job.context, static_cast<std::uint32_t>(i));

  const std::uint32_t hint = job.hints[i] < job.last_tile ? job.hints[i] : job.last_tile;
  const TileBox& guess = job.tree.tiles[hint];
  const unsigned crossed = sweep.starts_before(guess.low) | sweep.reaches(guess.high) << 3;
  if (crossed == 0) [[likely]]
    return append(job, sweep, hint, 0);
  bin_across<Boxes>(job, i, hint, crossed);
}

template <bool Boxes>
void prefetch_body(const BodyColumns& bodies, std::size_t i) {
  JOSTLE_PREFETCH(bodies.from + 3 * i);
  JOSTLE_PREFETCH(bodies.to + 3 * i);
  if (Boxes && bodies.half != nullptr) JOSTLE_PREFETCH(bodies.half + 3 * i);
  JOSTLE_SIDE_EFFECT();
}

template <bool Boxes>
void bin_words(const BinJob job, std::size_t first_word, std::size_t end_word) {
  for (std::size_t w = first_word; w < end_word; ++w) {
    for (std::uint64_t word = job.members[w]; word != 0; word &= word - 1) {
      const std::size_t i = w * 64 + JOSTLE_LOWEST_BIT(word);
      prefetch_body<Boxes>(job.bodies, i + bin_lookahead);
      bin_body<Boxes>(job, i);
    }
  }
}

JOSTLE_KERNEL void bin(const BinJob& job, std::size_t first_word, std::size_t end_word) {
  if (job.pool.extents != nullptr) {
    bin_words<true>(job, first_word, end_word);
  } else {
    bin_words<false>(job, first_word, end_word);
  }
}

}  // namespace jostle::JOSTLE_ISA
