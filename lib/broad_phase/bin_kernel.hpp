// The fast path of binning: a body that lies wholly in the tile where it was last time. The lanes
// hold one body's x, y and z. It must compute exactly what proxy.hpp does.
#pragma once

#include "simd/record_lanes.hpp"

namespace jostle::JOSTLE_ISA {

inline constexpr std::uint32_t batches_per_point = (3 + double_lanes - 1) / double_lanes;

inline constexpr std::size_t bin_lookahead = 64;

template <bool Boxes>
bool bin_in_hinted_tile(const BinJob& job, std::size_t i) {
  const BodyColumns& bodies = job.bodies;
  const std::uint32_t tile = job.hints[i] < job.last_tile ? job.hints[i] : job.last_tile;
  const TileBox& box = job.tiles[tile];
  const unsigned flags = bodies.flags[i];
  __builtin_prefetch(bodies.from + 3 * (i + bin_lookahead));
  __builtin_prefetch(bodies.to + 3 * (i + bin_lookahead));

  Doubles center[batches_per_point];
  Doubles motion[batches_per_point];
  Doubles half[batches_per_point];
  unsigned inside = 0;
  for (std::uint32_t b = 0; b < batches_per_point; ++b) {
    const std::uint32_t k = b * double_lanes;
    const Doubles from = load(bodies.from + 3 * i + k);
    const Doubles to = load(bodies.to + 3 * i + k);
    motion[b] = (to - from) * Doubles(0.5);
    center[b] = (from - load(box.origin + k)) + motion[b];
    Doubles reach(bodies.radius[i]);
    if constexpr (Boxes) {
      half[b] = bodies.half != nullptr ? load(bodies.half + 3 * i + k) : Doubles(0.0);
      reach = reach + half[b];
    }
    reach =
        reach + ((reach + abs(motion[b])) * Doubles(relative_padding) + Doubles(absolute_padding));
    inside |= bits((min(from, to) - reach >= load(box.low + k)) &
                   (max(from, to) + reach < load(box.high + k)))
              << k;
  }
  if (__builtin_expect((inside & 7) != 7 || (Boxes && (flags & tag::turned) != 0), 0)) return false;

  std::uint32_t id = job.cursors[tile];
  if (__builtin_expect(id % records_per_page == 0, 0)) id = job.new_page(job.context, tile);
  job.cursors[tile] = id + 1;
  Record* record = job.pool.records + id;
  __builtin_prefetch(record + 4, 1);
  // A store of four lanes runs over into the next field, which is written after it.
  for (std::uint32_t b = 0; b < batches_per_point; ++b) {
    store_floats(reinterpret_cast<float*>(record) + b * double_lanes, center[b]);
    store_floats(reinterpret_cast<float*>(record) + 4 + b * double_lanes, motion[b]);
    if constexpr (Boxes)
      store_floats(reinterpret_cast<float*>(job.pool.extents + id) + b * double_lanes, half[b]);
  }
  const auto radius = static_cast<float>(bodies.radius[i] + least_radius);
  record->radius_and_tags =
      (__builtin_bit_cast(std::uint32_t, radius) & ~tag::all) | (flags & tag::all);
  record->index = static_cast<std::uint32_t>(i);
  if constexpr (Boxes) {
    job.pool.extents[id].piece = 0;
    __builtin_prefetch(job.pool.extents + id + 8, 1);
  }
  return true;
}

template <bool Boxes>
void bin_words(const BinJob job, std::size_t first_word, std::size_t end_word) {
  for (std::size_t w = first_word; w < end_word; ++w) {
    for (std::uint64_t word = job.members[w]; word != 0; word &= word - 1) {
      const std::size_t i = w * 64 + __builtin_ctzll(word);
      if (!bin_in_hinted_tile<Boxes>(job, i))
        job.bin_slowly(job.context, static_cast<std::uint32_t>(i));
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
