// The narrow phase. In floats, with a margin for every rounding, it settles the pairs that surely
// touch throughout the step and those that surely never do. It never decides a close call.
//
// With d the offset between the centers, a pair touches when
//   sum(max(|d| - half_a - half_b, 0)^2) <= (radius_a + radius_b)^2.
// Time runs from -1 to 1 here.
#pragma once

#include "simd/record_lanes.hpp"

namespace jostle::JOSTLE_ISA {

/// b's sweep as a sees it.
struct Relative {
  Floats offset[3], motion[3], half[3], error[3], radius;
};

template <bool Boxes>
Relative relate(const Sweeps& a, const Sweeps& b) {
  Relative pair;
  pair.radius = a.radius + b.radius;
  for (int k = 0; k < 3; ++k) {
    pair.offset[k] = b.center[k] - a.center[k];
    pair.motion[k] = b.motion[k] - a.motion[k];
    pair.half[k] = Boxes ? a.half[k] + b.half[k] : Floats(0.0F);
    Floats magnitude =
        (abs(a.center[k]) + abs(b.center[k])) + (abs(a.motion[k]) + abs(b.motion[k]));
    if constexpr (Boxes) magnitude = magnitude + pair.half[k];
    pair.error[k] = magnitude * Floats(length_error) + Floats(least_error);
  }
  return pair;
}

inline Floats dot(const Floats (&a)[3], const Floats (&b)[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// The distance is convex in time, so a pair that touches at both ends touches in between.
template <bool Boxes>
unsigned surely_touching(const Relative& pair) {
  const auto squared_gap = [&](const auto& offset_on) {
    Floats gap[3];
    for (int k = 0; k < 3; ++k) {
      gap[k] = abs(offset_on(k)) + pair.error[k];
      if constexpr (Boxes) gap[k] = max(gap[k] - pair.half[k], Floats(0.0F));
    }
    return dot(gap, gap);
  };
  const Floats at_start = squared_gap([&](int k) { return pair.offset[k] - pair.motion[k]; });
  const Floats at_end = squared_gap([&](int k) { return pair.offset[k] + pair.motion[k]; });
  const Floats radius = pair.radius * Floats(1 - radius_error);
  return bits(max(at_start, at_end) <= radius * radius);
}

/// Looks for a plane that lies between the two at both ends, and so throughout. Any plane is a
/// proof; the one tried is across the gap when the centers are closest.
template <bool Boxes>
unsigned surely_apart(const Relative& pair) {
  const Floats speed = dot(pair.motion, pair.motion) + Floats(least_error * least_error);
  const Floats since_closest =
      min(max(divide(dot(pair.offset, pair.motion), speed), Floats(-1.0F)), Floats(1.0F));
  Floats normal[3];
  Floats reach(0.0F);
  for (int k = 0; k < 3; ++k) {
    normal[k] = pair.offset[k] - pair.motion[k] * since_closest;
    if constexpr (Boxes)
      normal[k] = normal[k] - min(max(normal[k], Floats(0.0F) - pair.half[k]), pair.half[k]);
    reach = reach + abs(normal[k]) * (Boxes ? pair.half[k] + pair.error[k] : pair.error[k]);
  }
  const Floats clearance = dot(normal, pair.offset) - abs(dot(normal, pair.motion)) - reach;
  const Floats normal_length = square_root(dot(normal, normal)) + Floats(least_error);
  return bits(clearance > pair.radius * Floats(1 + radius_error) * normal_length);
}

inline unsigned lacks(Ints tags, unsigned wanted) {
  return bits((tags & splat(wanted)) == splat(0));
}

/// 1, 2, 4...
inline Ints lane_bits() {
  static constexpr std::uint32_t powers[max_lanes] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                      0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                      0x1000, 0x2000, 0x4000, 0x8000};
  return load(powers);
}

inline void append(PairBatch& batch, std::uint32_t& count, Ints first, Ints second,
                   unsigned chosen) {
  pack(batch.first + count, first, chosen);
  count += pack(batch.second + count, second, chosen);
}

template <bool Boxes>
void classify_pairs(Records first, Records second, const PairBatch& pairs, Verdicts& out) {
  std::uint32_t touching_count = 0;
  std::uint32_t doubtful_count = 0;
  const std::uint32_t count = pairs.count;
  for (std::uint32_t i = 0; i < count; i += lanes) {
    const Sweeps a = load_sweeps<Boxes>(first, pairs.first + i);
    const Sweeps b = load_sweeps<Boxes>(second, pairs.second + i);
    const Relative pair = relate<Boxes>(a, b);
    const unsigned ours = lacks(a.tags & b.tags, tag::starts_outside) & first_lanes(count - i);
    const unsigned true_shapes = Boxes ? lacks(a.tags | b.tags, tag::turned) : ~0U;
    const unsigned plain = lacks(a.tags | b.tags, tag::edited | tag::filtered);
    const unsigned touching = ours & true_shapes & surely_touching<Boxes>(pair);
    const unsigned apart = true_shapes & surely_apart<Boxes>(pair);
    const unsigned doubtful = ours & ~(touching & plain) & ~apart;
    pack(out.sure + doubtful_count, splat(touching) & lane_bits(), doubtful);
    append(out.touching, touching_count, min(a.index, b.index), max(a.index, b.index),
           touching & plain);
    append(out.doubtful, doubtful_count, load(pairs.first + i), load(pairs.second + i), doubtful);
  }
  out.touching.count = touching_count;
  out.doubtful.count = doubtful_count;
}

JOSTLE_KERNEL void classify(Records first, Records second, PairBatch& pairs, Verdicts& out) {
  pad(pairs.first, pairs.count);
  pad(pairs.second, pairs.count);
  if (first.extents != nullptr || second.extents != nullptr) {
    classify_pairs<true>(first, second, pairs, out);
  } else {
    classify_pairs<false>(first, second, pairs, out);
  }
}

}  // namespace jostle::JOSTLE_ISA
