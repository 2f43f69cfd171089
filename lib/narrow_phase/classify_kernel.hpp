// The narrow phase. In floats, with a margin for every rounding, it settles the pairs that surely
// touch throughout the step and those that surely never do. It never decides a close call.
//
// With d the offset between the centers, a pair touches when
//   sum(max(|d| - half_a - half_b, 0)^2) <= (radius_a + radius_b)^2.
// Time runs from -1 to 1 here.
#pragma once

#include "simd/record_lanes.hpp"

namespace jostle::JOSTLE_ISA {

inline Floats dot(const Floats (&a)[3], const Floats (&b)[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// b's sweep as a sees it.
struct Relative {
  Relative(const Sweeps& a, const Sweeps& b) : radius(a.radius + b.radius) {
    for (int k = 0; k < 3; ++k) {
      offset[k] = b.center[k] - a.center[k];
      motion[k] = b.motion[k] - a.motion[k];
      magnitude[k] = (abs(a.center[k]) + abs(b.center[k])) + (abs(a.motion[k]) + abs(b.motion[k]));
    }
    const Floats speed = dot(motion, motion) + Floats(least_error * least_error);
    const Floats since_closest =
        min(max(divide(dot(offset, motion), speed), Floats(-1.0F)), Floats(1.0F));
    for (int k = 0; k < 3; ++k) closest[k] = offset[k] - motion[k] * since_closest;
  }

  Floats offset[3], motion[3], radius;
  Floats closest[3];    // The offset when the centers are closest.
  Floats magnitude[3];  // Of what went into the offset and the motion.
};

inline Floats error_of(Floats magnitude) {
  return magnitude * Floats(length_error) + Floats(least_error);
}

/// A bit for each lane. The distance is convex in time, so a pair that touches at both ends of the
/// step touches in between.
struct Certainty {
  unsigned touching, apart;
};

inline Certainty judge_spheres(const Relative& pair) {
  const Floats error = error_of(pair.magnitude[0] + pair.magnitude[1] + pair.magnitude[2]);
  const Floats inner = pair.radius * Floats(1 - radius_error) - error;
  const Floats outer = pair.radius * Floats(1 + radius_error) + error;
  const Floats at_farther_end = dot(pair.offset, pair.offset) + dot(pair.motion, pair.motion) +
                                abs(dot(pair.offset, pair.motion)) * Floats(2.0F);
  return {bits(at_farther_end <= inner * abs(inner)),
          bits(dot(pair.closest, pair.closest) > outer * outer)};
}

/// To be apart, they need a plane between them at both ends, and so throughout. Any plane is a
/// proof; the one tried is across the gap when the centers are closest.
inline Certainty judge_boxes(const Relative& pair, const Sweeps& a, const Sweeps& b) {
  const Floats zero(0.0F);
  Floats start_gap[3], end_gap[3], normal[3];
  Floats reach = zero;
  for (int k = 0; k < 3; ++k) {
    const Floats half = a.half[k] + b.half[k];
    const Floats error = error_of(pair.magnitude[k] + half);
    start_gap[k] = max(abs(pair.offset[k] - pair.motion[k]) + error - half, zero);
    end_gap[k] = max(abs(pair.offset[k] + pair.motion[k]) + error - half, zero);
    normal[k] = pair.closest[k] - min(max(pair.closest[k], zero - half), half);
    reach = reach + abs(normal[k]) * (half + error);
  }
  const Floats inner = pair.radius * Floats(1 - radius_error);
  const Floats clearance = dot(normal, pair.offset) - abs(dot(normal, pair.motion)) - reach;
  const Floats normal_length = square_root(dot(normal, normal)) + Floats(least_error);
  return {bits(max(dot(start_gap, start_gap), dot(end_gap, end_gap)) <= inner * inner),
          bits(clearance > pair.radius * Floats(1 + radius_error) * normal_length)};
}

inline unsigned lacks(Ints tags, unsigned wanted) {
  return bits((tags & splat(wanted)) == splat(0));
}

/// 0 in the lanes that are not chosen, and `sure_mark` or a multiple in the others.
inline Ints marks(unsigned chosen) {
  static constexpr std::uint32_t powers[max_lanes] = {
      0x10000,   0x20000,   0x40000,   0x80000,   0x100000,   0x200000,   0x400000,   0x800000,
      0x1000000, 0x2000000, 0x4000000, 0x8000000, 0x10000000, 0x20000000, 0x40000000, 0x80000000};
  return splat(chosen * sure_mark) & load(powers);
}

template <bool Boxes>
void classify_pairs(Records first, Records second, const PairBatch& pairs, Verdicts& out) {
  std::uint32_t touching_count = 0;
  std::uint32_t doubtful_count = 0;
  const std::uint32_t count = pairs.count;
  for (std::uint32_t i = 0; i < count; i += lanes) {
    const Sweeps a = load_sweeps<Boxes>(first, pairs.first + i);
    const Sweeps b = load_sweeps<Boxes>(second, pairs.second + i);
    const Relative pair(a, b);
    const Certainty sure = Boxes ? judge_boxes(pair, a, b) : judge_spheres(pair);
    const unsigned ours = lacks(a.tags & b.tags, tag::starts_outside) & first_lanes(count - i);
    const unsigned true_shapes = Boxes ? lacks(a.tags | b.tags, tag::turned) : ~0U;
    const unsigned touching = ours & true_shapes & sure.touching;
    const unsigned settled = touching & lacks(a.tags | b.tags, tag::edited | tag::filtered);
    pack(out.touching.first + touching_count, min(a.index, b.index), settled);
    touching_count += pack(out.touching.second + touching_count, max(a.index, b.index), settled);
    doubtful_count += pack(out.doubtful + doubtful_count, counting(i) | marks(touching),
                           ours & ~settled & ~(true_shapes & sure.apart));
  }
  out.touching.count = touching_count;
  out.doubtful_count = doubtful_count;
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
