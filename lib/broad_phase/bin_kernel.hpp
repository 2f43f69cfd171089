// Binning of bodies that are not turned. The lanes hold one body's x, y and z.
#pragma once

#include "broad_phase/tile_tree.hpp"
#include "simd/record_lanes.hpp"

namespace jostle::JOSTLE_ISA {

inline constexpr std::uint32_t batches_per_point = (3 + double_lanes - 1) / double_lanes;
// The hardware prefetcher loses the columns among the writes to all the tiles.
inline constexpr std::size_t bin_lookahead = 64;

/// One body's sweep. It has the same swept bounds as its Proxy, to the bit.
template <bool Boxes>
class BodySweep {
 public:
  BodySweep(const BodyColumns& bodies, std::size_t i) : index_(static_cast<std::uint32_t>(i)) {
    const auto radius = static_cast<float>(bodies.radius[i] + least_radius);
    radius_and_tags_ =
        (__builtin_bit_cast(std::uint32_t, radius) & ~tag::all) | (bodies.flags[i] & tag::all);
    for (std::uint32_t b = 0; b < batches_per_point; ++b) {
      const std::size_t k = 3 * i + b * double_lanes;
      const Doubles to = load(bodies.to + k);
      from_[b] = load(bodies.from + k);
      motion_[b] = (to - from_[b]) * Doubles(0.5);
      Doubles reach(bodies.radius[i]);
      if constexpr (Boxes) {
        half_[b] = bodies.half != nullptr ? load(bodies.half + k) : Doubles(0.0);
        reach = reach + half_[b];
      }
      reach = reach +
              ((reach + abs(motion_[b])) * Doubles(relative_padding) + Doubles(absolute_padding));
      low_[b] = min(from_[b], to) - reach;
      high_[b] = max(from_[b], to) + reach;
    }
  }

  /// These give a bit for each axis.
  [[nodiscard]] unsigned starts_before(const TileBox& tile) const {
    return on_axes([&](std::uint32_t b) { return low_[b] < load(tile.low + b * double_lanes); });
  }
  [[nodiscard]] unsigned ends_after(const TileBox& tile) const {
    return on_axes([&](std::uint32_t b) { return high_[b] >= load(tile.high + b * double_lanes); });
  }

  void store_bounds(double* low, double* high) const {
    for (std::uint32_t b = 0; b < batches_per_point; ++b) {
      store(low + b * double_lanes, low_[b]);
      store(high + b * double_lanes, high_[b]);
    }
  }

  void append(const BinJob& job, std::uint32_t tile, std::uint32_t shelf,
              unsigned starts_outside) const {
    std::uint32_t id = job.cursors[shelf];
    if (__builtin_expect((id & job.page_mask) == 0, 0)) id = job.new_page(job.context, shelf);
    job.cursors[shelf] = id + 1;
    Record* record = job.pool.records + id;
    __builtin_prefetch(record + 4, 1);
    // A store of four lanes runs over into the next field, which is written after it.
    for (std::uint32_t b = 0; b < batches_per_point; ++b) {
      const std::uint32_t k = b * double_lanes;
      const Doubles center = (from_[b] - load(job.tree.tiles[tile].origin + k)) + motion_[b];
      store_floats(reinterpret_cast<float*>(record) + k, center);
      store_floats(reinterpret_cast<float*>(record) + 4 + k, motion_[b]);
      if constexpr (Boxes)
        store_floats(reinterpret_cast<float*>(job.pool.extents + id) + k, half_[b]);
    }
    record->radius_and_tags = radius_and_tags_ | starts_outside;
    record->index = index_;
    if constexpr (Boxes) {
      job.pool.extents[id].piece = 0;
      __builtin_prefetch(job.pool.extents + id + 8, 1);
    }
  }

 private:
  template <class Compare>
  static unsigned on_axes(const Compare& compare) {
    unsigned axes = 0;
    for (std::uint32_t b = 0; b < batches_per_point; ++b)
      axes |= bits(compare(b)) << b * double_lanes;
    return axes & 7;
  }

  Doubles from_[batches_per_point], motion_[batches_per_point], half_[batches_per_point];
  Doubles low_[batches_per_point], high_[batches_per_point];
  std::uint32_t index_, radius_and_tags_;
};

template <bool Boxes>
void bin_body(const BinJob& job, std::size_t i, std::uint32_t first_shelf) {
  const BodyColumns& bodies = job.bodies;
  if (Boxes && (bodies.flags[i] & tag::turned) != 0)
    return job.bin_turned(job.context, static_cast<std::uint32_t>(i));

  const BodySweep<Boxes> sweep(bodies, i);
  const std::uint32_t hint = job.hints[i] < job.last_tile ? job.hints[i] : job.last_tile;
  const unsigned crossed =
      sweep.starts_before(job.tree.tiles[hint]) | sweep.ends_after(job.tree.tiles[hint]) << 3;
  if (__builtin_expect(crossed == 0, 1)) return sweep.append(job, hint, first_shelf + hint, 0);

  double low[4];
  double high[4];
  sweep.store_bounds(low, high);
  for_each_tile(job.tree, low, high, hint, crossed, [&](std::uint32_t tile) {
    sweep.append(job, tile, first_shelf + tile, sweep.starts_before(job.tree.tiles[tile]));
    job.hints[i] = static_cast<std::uint16_t>(tile);
  });
}

/// `Boxes` is whether any of the moving bodies may be one.
template <bool Boxes>
void bin_words(const BinJob job, std::size_t first_word, std::size_t end_word) {
  const BodyColumns& bodies = job.bodies;
  for (std::size_t w = first_word; w < end_word; ++w) {
    for (std::uint64_t word = job.members[w] & ~bodies.fixed[w]; word != 0; word &= word - 1) {
      const std::size_t i = w * 64 + __builtin_ctzll(word);
      __builtin_prefetch(bodies.from + 3 * (i + bin_lookahead));
      __builtin_prefetch(bodies.to + 3 * (i + bin_lookahead));
      if (Boxes) __builtin_prefetch(bodies.half + 3 * (i + bin_lookahead));
      bin_body<Boxes>(job, i, 0);
    }
    for (std::uint64_t word = job.members[w] & bodies.fixed[w]; word != 0; word &= word - 1) {
      const std::size_t i = w * 64 + __builtin_ctzll(word);
      if (job.pool.extents != nullptr) {
        bin_body<true>(job, i, job.last_tile + 1);
      } else {
        bin_body<false>(job, i, job.last_tile + 1);
      }
    }
    // Fixed boxes among spheres are too far apart for the hardware to foresee.
    if (!Boxes && bodies.half != nullptr && w + 2 < end_word) {
      for (std::uint64_t word = bodies.fixed[w + 2]; word != 0; word &= word - 1)
        __builtin_prefetch(bodies.half + 3 * ((w + 2) * 64 + __builtin_ctzll(word)));
    }
  }
}

JOSTLE_KERNEL void bin(const BinJob& job, std::size_t first_word, std::size_t end_word) {
  if (job.moving_boxes) {
    bin_words<true>(job, first_word, end_word);
  } else {
    bin_words<false>(job, first_word, end_word);
  }
}

}  // namespace jostle::JOSTLE_ISA
