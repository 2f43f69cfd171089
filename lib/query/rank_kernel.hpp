// Short lists in order: of distance, or of any keys.
#pragma once

#include "query/neighbor_kernel.hpp"

namespace jostle::JOSTLE_ISA {

/// A key's place is the number of smaller keys, which takes no branches to count.
template <std::uint32_t Keys>
void place_some(const std::uint32_t* keys, std::uint32_t count, std::uint32_t first,
                std::uint32_t* places) {
  constexpr std::uint32_t batches = Keys / lanes;
  Ints own[batches], place[batches];
  for (std::uint32_t b = 0; b < batches; ++b) {
    own[b] = load(keys + first + b * lanes) & splat(0x7fffffff);
    place[b] = splat(0);
  }
  for (std::size_t j = 0; j < count; ++j) {
    for (std::uint32_t b = 0; b < batches; ++b)
      place[b] = place[b] - ((splat(keys[j]) - own[b]) >> 31);
  }
  for (std::uint32_t b = 0; b < batches; ++b) store(places + first + b * lanes, place[b]);
}

JOSTLE_KERNEL void rank_keys(const std::uint32_t* keys, std::uint32_t count, std::uint32_t* order) {
  std::uint32_t places[few_keys];
  std::uint32_t first = 0;
  for (; first + max_lanes < count; first += 2 * max_lanes)
    place_some<2 * max_lanes>(keys, count, first, places);
  if (first < count) place_some<max_lanes>(keys, count, first, places);
  for (std::uint32_t i = 0; i < count; ++i) order[places[i]] = i;
}

/// Squares, with numbers from `first` on in their low bits.
inline Ints keys_of(Floats squares, std::uint32_t first) {
  return (as_ints(squares) & splat(~(few_keys - 1))) | counting(first);
}

JOSTLE_KERNEL void rank_squares(const float* squares, std::uint32_t count, std::uint32_t* order) {
  std::uint32_t keys[few_keys];
  for (std::uint32_t first = 0; first < count; first += max_lanes) {
    for (std::uint32_t i = first; i < first + max_lanes; i += lanes)
      store(keys + i, keys_of(load(squares + i), i));
  }
  rank_keys(keys, count, order);
}

/// The keys of the neighbors of one asker for each lane. A key's low bits are its place in the
/// asker's window.
struct LaneKeys {
  static constexpr std::size_t stride = few_keys + max_lanes;

  float keys[lanes][stride];
  std::uint32_t counts[lanes];
  std::uint32_t longest;
};

template <int Axes, bool Exact>
void collect_keys(Sweeping sweeping, const Quota quota, LaneKeys& out, Ranking& ranking) {
  unsigned ranked = 0;
  store(out.counts, splat(0));
  out.longest = 0;
  for (std::uint32_t lane = 0; sweeping.asker < ranking.end; ++lane, ++sweeping.asker) {
    auto* const keys = reinterpret_cast<std::uint32_t*>(out.keys[lane]);
    std::uint32_t count = 0;
    const auto take = [&](std::size_t j, unsigned chosen, const Floats(&)[Axes], Floats squared,
                          Ints /*id*/) {
      const std::uint32_t place = static_cast<std::uint32_t>(j) - sweeping.window;
      count += pack(keys + count, keys_of(squared, place), chosen);
    };
    const bool sure = find_window(sweeping, few_keys) && scan_window<Axes, Exact>(sweeping, take);
    ranking.windows[lane] = sweeping.window;
    ranked |= (sure && count >= quota.least ? 1U : 0U) << lane;
    out.counts[lane] = count;
    out.longest = count > out.longest ? count : out.longest;
  }
  ranking.ranked = ranked;
}

/// Leaves the least `kept` keys of each lane in `rows`, in order. Each key sinks through all the
/// rows, trading places with any greater one, so nothing branches on it.
inline void keep_least(const LaneKeys& found, std::uint32_t kept, std::uint32_t* rows) {
  const Ints none = as_ints(Floats(float_infinity)), last = load(found.counts) - splat(1);
  for (std::size_t row = 0; row < kept; ++row) store(rows + row * lanes, none);
  for (std::uint32_t j = 0; j < found.longest; j += 4) {
    const Quads four = gather<LaneKeys::stride>(found.keys[0] + j, lane_numbers);
    Ints keys[4] = {as_ints(four.x), as_ints(four.y), as_ints(four.z), as_ints(four.w)};
    for (std::uint32_t n = 0; n < 4; ++n)  // Past a lane's last, there are none.
      keys[n] = max(keys[n], ((last - splat(j + n)) >> 31) & none);
    for (std::size_t row = 0; row < kept && row < j + 4; ++row) {
      Ints least = load(rows + row * lanes);
      for (Ints& key : keys) {
        const Ints greater = max(least, key);
        least = min(least, key);
        key = greater;
      }
      store(rows + row * lanes, least);
    }
  }
}

JOSTLE_KERNEL void rank_nearest(const Sweeping& sweeping, const Quota& quota, Ranking& out) {
  const std::uint32_t left = sweeping.asking.count - sweeping.asker;
  out.first = sweeping.asker;
  out.end = out.first + (left < lanes ? left : lanes);
  out.stride = lanes;
  LaneKeys found;
  specialized(sweeping, [&]<int Axes, bool Exact>() {
    collect_keys<Axes, Exact>(sweeping, quota, found, out);
  });
  // The first that is left out must be surely farther too.
  const std::uint32_t kept = quota.most < found.longest ? quota.most + 1 : found.longest;
  keep_least(found, kept, out.places);

  const Ints counts = load(found.counts), windows = load(out.windows);
  store(out.counts, counts);
  Floats before(0.0F);
  for (std::uint32_t row = 0; row < kept; ++row) {
    const Ints keys = load(out.places + row * lanes);
    const Floats square = JOSTLE_BIT_CAST(Floats, keys);
    if (row > 0) {
      out.ranked &=
          bits(surely_nearer(before, square, sweeping.slack)) | ~bits(counts > splat(row));
    }
    before = square;
    store(out.places + row * lanes, windows + (keys & splat(few_keys - 1)));
  }
}

}  // namespace jostle::JOSTLE_ISA
