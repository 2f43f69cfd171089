// From blocks of 64 consecutive bodies to their records in a tile.
#pragma once

#include "broad_phase/body_sweep.hpp"
#include "broad_phase/survey_kernel.hpp"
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

/// Of eight bodies.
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
std::uint32_t load_bodies(const BlockJob& given, const GridScratch& scratch, Survey& survey) {
  constexpr std::size_t blocks_ahead = 2, rows_at_once = 8;
  constexpr std::size_t lag = 16;  // Records, lest the survey wait for their stores.
  BlockJob job = given;
  const BodyColumns& bodies = job.bodies;
  const Records out = job.out;
  std::size_t count = job.held, surveyed = 0;
  Surveyor<Boxes> surveyor(scratch);
  const auto survey_batch = [&](const std::uint32_t* ids) {
    surveyor.add({out.records + surveyed, Boxes ? out.extents + surveyed : nullptr}, ids, surveyed);
    surveyed += lanes;
  };
  for (std::size_t n = 0; n < job.word_count; ++n) {
    const Block& block = job.blocks[job.words[n]];
    const std::size_t first = job.words[n] * block_size;
    const std::size_t later = job.words[n + blocks_ahead < job.word_count ? n + blocks_ahead : n];
    JOSTLE_PREFETCH(job.blocks + later);
    std::uint32_t radii[block_size];
    for (std::size_t i = 0, rows = block.rows; i < rows; ++i)
      radii[i] = tagged_radius(bodies.radius[first + i], bodies.flags[first + i]);
    const auto [sure, possible] = sift(bodies, first, block, job.tile);
    const auto take = [&](std::size_t i) {
      BodySweep<Boxes>(bodies, first + i, radii[i]).write(out, count++, job.tile, 0);
    };
    // First the whole groups, which need no search for their bits.
    std::uint64_t left = sure;
    for (std::size_t i = 0; i < block_size; i += rows_at_once) {
      prefetch_rows<Boxes>(bodies, later * block_size + i);
      // The survey gives the memory time to keep up.
      for (std::size_t row = 0; row < rows_at_once && surveyed + lanes + lag <= count; row += lanes)
        survey_batch(lane_numbers);
      if ((~sure >> i & 0xff) != 0) continue;
      for (std::size_t row = 0; row < rows_at_once; ++row) take(i + row);
      left ^= std::uint64_t{0xff} << i;
    }
    for (; left != 0; left &= left - 1) take(JOSTLE_LOWEST_BIT(left));
    for (left = possible & ~sure; left != 0; left &= left - 1) {
      const BodySweep<Boxes> sweep(bodies, first + JOSTLE_LOWEST_BIT(left));
      sweep.write(out, count, job.tile, sweep.starts_before(job.tile.low));
      count += (sweep.starts_before(job.tile.high) & sweep.reaches(job.tile.low)) == 7 ? 1 : 0;
    }
  }
  while (surveyed < count) {
    std::uint32_t ids[lanes];
    store(ids, min(counting(0), splat(static_cast<std::uint32_t>(count - surveyed - 1))));
    survey_batch(ids);
  }
  surveyor.finish(survey);
  return static_cast<std::uint32_t>(count);
}

JOSTLE_KERNEL std::uint32_t load_blocks(const BlockJob& job, const GridScratch& scratch,
                                        Survey& survey) {
  return job.out.extents != nullptr ? load_bodies<true>(job, scratch, survey)
                                    : load_bodies<false>(job, scratch, survey);
}

}  // namespace jostle::JOSTLE_ISA
