// What the kernels are written in. A lanes_<isa>.hpp comes first. It names its namespace
// JOSTLE_ISA, and defines there:
//
//   Floats, Ints           batches of `lanes` lanes
//   Wides                  `wide_lanes` doubles, as many as a register holds
//   Doubles                at most 4 doubles, for one body's x, y and z
//   bits(mask)             a comparison as one bit for each lane
//   pack(out, v, bits)     stores the chosen lanes side by side, and may write all `lanes`
//   lanes_in(bits)         the numbers of the chosen lanes, side by side
//   count_of(bits)         how many are chosen
//   Quads, gather(...)     four floats from each of `lanes` records, as four batches
//   store_floats(out, d)   narrows Doubles or Wides, and load_floats widens Doubles
//   load_every_third(d)    Doubles from one axis of consecutive points
//   offsets(doubles, c)    `lanes` doubles less c, narrowed
//   where(mask, v)         v in the lanes that a comparison of Floats chose, and 0 in the others
//   wrapping_add(a, b)     for Ints that may overflow, which the scalar + must not
//   divide, square_root    correctly rounded
//
// Every operation that the kernels use rounds alike on every instruction set, and they keep their
// output in one order whatever the width. So all builds give the same results.
#pragma once

#include <jostle/detail/compiler.hpp>

#include "simd/width.hpp"

// A kernel inlines all that it calls, so no copy of a shared function is emitted for its CPU.
#define JOSTLE_KERNEL JOSTLE_FLATTEN inline

namespace jostle::JOSTLE_ISA {

using namespace detail;

inline Ints splat(std::uint32_t value) { return Ints(static_cast<std::int32_t>(value)); }

/// A bit for each of the first `count` lanes.
inline unsigned first_lanes(std::uint32_t count) {
  return (1U << (count < lanes ? count : lanes)) - 1;
}

inline constexpr std::uint32_t lane_numbers[max_lanes] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                          8, 9, 10, 11, 12, 13, 14, 15};

/// from, from + 1, from + 2...
inline Ints counting(std::uint32_t from) { return load(lane_numbers) + splat(from); }

/// pack(out, counting(from), chosen), without a shuffle.
inline std::uint32_t pack_numbers(std::uint32_t* out, std::uint32_t from, unsigned chosen) {
  store(out, lanes_in(chosen) + splat(from));
  return count_of(chosen);
}

inline std::uint32_t pack(float* out, Floats v, unsigned chosen) {
  return pack(reinterpret_cast<std::uint32_t*>(out), as_ints(v), chosen);
}

/// Repeats the last id, so that the final batch loads only real records.
inline void pad(std::uint32_t* ids, std::uint32_t count) {
  store(ids + count, splat(ids[count - 1]));
}

inline Floats dot(const Floats (&a)[3], const Floats (&b)[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline float least_lane(Floats v) {
  float values[lanes];
  store(values, v);
  for (std::uint32_t width = lanes / 2; width > 0; width /= 2) {
    for (std::uint32_t i = 0; i < width; ++i)
      values[i] = values[i + width] < values[i] ? values[i + width] : values[i];
  }
  return values[0];
}

inline float greatest_lane(Floats v) { return -least_lane(Floats(0.0F) - v); }

/// One body's x, y and z take this many Doubles.
inline constexpr std::uint32_t batches_per_point = (3 + double_lanes - 1) / double_lanes;

/// A bit for each of x, y and z, given compare(number of the batch).
template <class Compare>
unsigned on_axes(const Compare& compare) {
  unsigned axes = 0;
  for (std::uint32_t b = 0; b < batches_per_point; ++b)
    axes |= bits(compare(b)) << b * double_lanes;
  return axes & 7;
}

}  // namespace jostle::JOSTLE_ISA
