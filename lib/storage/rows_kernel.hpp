#pragma once

#include "simd/lanes.hpp"
#include "storage/kernels.hpp"

namespace jostle::JOSTLE_ISA {

JOSTLE_KERNEL bool copy_in_range(const double* from, double* to, std::size_t count, double limit) {
  constexpr unsigned all_lanes = (1U << double_lanes) - 1;
  unsigned good = all_lanes;
  std::size_t i = 0;
  for (; i + double_lanes <= count; i += double_lanes) {
    const Doubles values = load(from + i);
    good &= bits(abs(values) <= Doubles(limit));
    store(to + i, values);
  }
  for (; i < count; ++i) {
    if (!(JOSTLE_ABS(from[i]) <= limit)) good = 0;
    to[i] = from[i];
  }
  return good == all_lanes;
}

JOSTLE_KERNEL Wrapped copy_wrapped(const double* from, double* to, std::size_t count, double limit,
                                   const Wrapping& wrapping) {
  constexpr unsigned all_lanes = (1U << wide_lanes) - 1;
  const Wides rounder(0x1.8p52), most_laps(0x1p25);  // Adding the first drops the fraction.
  unsigned in_range = all_lanes, inexact = 0;
  for (std::size_t first = 0; first < count; first += Wrapping::length) {
    for (std::size_t k = 0; k < Wrapping::length; k += wide_lanes) {
      const Wides given = load_wide(from + first + k);
      const Wides laps = (given * load_wide(wrapping.inverse + k) + rounder) - rounder;
      const Wides wrapped =
          (given - laps * load_wide(wrapping.high + k)) - laps * load_wide(wrapping.low + k);
      store_wide(to + first + k, wrapped);
      in_range &= bits(abs(given) <= Wides(limit));
      inexact |= bits((abs(wrapped) >= load_wide(wrapping.limit + k)) | (abs(laps) > most_laps));
    }
  }
  return {in_range == all_lanes, inexact == 0};
}

inline constexpr std::size_t block_size = 64;

/// Also calls visit(batch number, coordinates) for each member.
template <class Visit>
void bound_members(const double* points, std::uint64_t members, DoubleBox& out,
                   const Visit& visit) {
  Doubles low[batches_per_point], high[batches_per_point];
  for (std::uint32_t b = 0; b < batches_per_point; ++b) {
    low[b] = Doubles(double_infinity);
    high[b] = Doubles(-double_infinity);
  }
  for (; members != 0; members &= members - 1) {
    const double* point = points + 3 * JOSTLE_LOWEST_BIT(members);
    JOSTLE_PREFETCH(point + 3 * 2 * block_size);
    for (std::uint32_t b = 0; b < batches_per_point; ++b) {
      const Doubles coordinates = load(point + b * double_lanes);
      low[b] = min(low[b], coordinates);
      high[b] = max(high[b], coordinates);
      visit(b, coordinates);
    }
  }
  for (std::uint32_t b = 0; b < batches_per_point; ++b) {
    store(out.low + b * double_lanes, low[b]);
    store(out.high + b * double_lanes, high[b]);
  }
  out.low[3] = out.high[3] = 0;
}

JOSTLE_KERNEL void bound_block(const double* points, std::uint64_t members, DoubleBox& out) {
  bound_members(points, members, out, [](std::uint32_t /*b*/, Doubles /*coordinates*/) {});
}

}  // namespace jostle::JOSTLE_ISA
