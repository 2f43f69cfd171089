// From blocks of 64 consecutive bodies to their records in a tile.
#pragma once

#include "broad_phase/body_sweep.hpp"
#include "storage/rows_kernel.hpp"

namespace jostle::JOSTLE_ISA {

/// A block's members, as one tile sees them.
struct Sifted {
  std::uint64_t sure;      // They meet it, and start within it.
  std::uint64_t possible;  // The others do not meet it.
};

/// Tests the ends of the first `rows` bodies against one face. With the block's reach in place of
/// each body's own, that leaves few in doubt.
template <bool LowFace>
void sift_at_face(const double* from, const double* to, std::size_t rows, double block_reach,
                  double place, Sifted& out) {
  constexpr std::size_t group = 4;  // Whatever the lanes, so that the same bodies stay in doubt.
  const Doubles reach(block_reach), face(place);
  std::uint64_t sure = 0, outside = 0;
  for (std::size_t i = rows / group * group; i > 0;) {
    i -= double_lanes;
    const Doubles start = load_every_third(from + 3 * i), end = load_every_third(to + 3 * i);
    const Doubles low = min(start, end);
    sure = sure << double_lanes | bits(LowFace ? low - reach >= face : low < face);
    outside = outside << double_lanes |
              bits(LowFace ? max(start, end) + reach < face : low - reach >= face);
  }
  out = {out.sure & sure, out.possible & ~outside};
}

inline Sifted sift(const BodyColumns& bodies, std::size_t first, const Block& block,
                   const TileBox& tile) {
  Sifted sifted{block.members, block.members};
  for (std::size_t k = 0; k < 3; ++k) {
    const double* from = bodies.from + 3 * first + k;
    const double* to = bodies.to + 3 * first + k;
    if (starts_before(block.low[k], tile.low[k]))
      sift_at_face<true>(from, to, block.rows, block.reach, tile.low[k], sifted);
    if (reaches(block.high[k], tile.high[k]))
      sift_at_face<false>(from, to, block.rows, block.reach, tile.high[k], sifted);
  }
  return sifted;
}

template <bool Boxes>
void prefetch_rows(const BodyColumns& bodies, std::size_t first) {
  for (std::size_t line = 0; line < 3; ++line) {
    JOSTLE_PREFETCH(bodies.from + 3 * first + 8 * line);
    JOSTLE_PREFETCH(bodies.to + 3 * first + 8 * line);
    if (Boxes && bodies.half != nullptr) JOSTLE_PREFETCH(bodies.half + 3 * first + 8 * line);
  }
  JOSTLE_PREFETCH(bodies.radius + first);
  JOSTLE_PREFETCH(bodies.flags + first);
  JOSTLE_SIDE_EFFECT();
}

template <bool Boxes>
std::uint32_t load_bodies(const BodyColumns bodies, const TileBox& box, const Block* blocks,
                          const std::uint32_t* words, std::size_t word_count, Records out) {
  constexpr std::size_t blocks_ahead = 2, rows_at_once = 8;
  TileBox tile = box;
  std::size_t count = 0;
  for (std::size_t n = 0; n < word_count; ++n) {
    const Block& block = blocks[words[n]];
    const std::size_t first = words[n] * block_size;
    const std::size_t later = words[n + blocks_ahead < word_count ? n + blocks_ahead : n];
    JOSTLE_PREFETCH(blocks + later);
    std::uint32_t radii[block_size];
    for (std::size_t i = 0, rows = block.rows; i < rows; ++i)
      radii[i] = tagged_radius(bodies.radius[first + i], bodies.flags[first + i]);
    const auto [sure, possible] = sift(bodies, first, block, tile);
    const auto take = [&](std::size_t i) {
      BodySweep<Boxes>(bodies, first + i, radii[i]).write(out, count++, tile, 0);
    };
    std::uint64_t left = sure;
    for (std::size_t i = 0; i < block_size; i += rows_at_once) {
      prefetch_rows<Boxes>(bodies, later * block_size + i);
      if ((~sure >> i & 0xff) != 0) continue;
      for (std::size_t row = 0; row < rows_at_once; ++row) take(i + row);
      left ^= std::uint64_t{0xff} << i;
    }
    for (; left != 0; left &= left - 1) take(JOSTLE_LOWEST_BIT(left));
    for (left = possible & ~sure; left != 0; left &= left - 1) {
      const BodySweep<Boxes> sweep(bodies, first + JOSTLE_LOWEST_BIT(left));
      sweep.write(out, count, tile, sweep.starts_before(tile.low));
      count += (sweep.starts_before(tile.high) & sweep.reaches(tile.low)) == 7 ? 1 : 0;
    }
  }
  return static_cast<std::uint32_t>(count);
}

JOSTLE_KERNEL std::uint32_t load_blocks(const BodyColumns& bodies, const TileBox& tile,
                                        const Block* blocks, const std::uint32_t* words,
                                        std::size_t count, Records out) {
  return out.extents != nullptr ? load_bodies<true>(bodies, tile, blocks, words, count, out)
                                : load_bodies<false>(bodies, tile, blocks, words, count, out);
}

}  // namespace jostle::JOSTLE_ISA
