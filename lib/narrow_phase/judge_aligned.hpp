// PairTest::aligned in floats.
//
// With d the offset between the centers, a pair touches when
//   sum(max(|d| - half_a - half_b, 0)^2) <= (radius_a + radius_b)^2.
// Time runs from -1 to 1 here.
#pragma once

#include "broad_phase/record_lanes.hpp"

namespace jostle::JOSTLE_ISA {

/// b's sweep as a sees it.
struct Relative {
  Relative(const Sweeps& a, const Sweeps& b) : radius(a.radius + b.radius) {
    for (int k = 0; k < 3; ++k) {
      offset[k] = b.center[k] - a.center[k];
      motion[k] = b.motion[k] - a.motion[k];
      magnitude[k] = (abs(a.center[k]) + abs(b.center[k])) + (abs(a.motion[k]) + abs(b.motion[k]));
    }
  }

  /// The offset when the centers are closest.
  void find_closest(Floats (&out)[3]) const {
    const Floats speed = dot(motion, motion) + Floats(least_error * least_error);
    const Floats since_closest =
        min(max(divide(dot(offset, motion), speed), Floats(-1.0F)), Floats(1.0F));
    for (int k = 0; k < 3; ++k) out[k] = offset[k] - motion[k] * since_closest;
  }

  Floats offset[3], motion[3], radius;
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
  const Floats at_middle = dot(pair.offset, pair.offset), bend = dot(pair.motion, pair.motion);
  const Floats slope = abs(dot(pair.offset, pair.motion)) * Floats(2.0F);
  const unsigned touching = bits(at_middle + bend + slope <= inner * abs(inner));
  // The squared distance stays above its tangent at mid-step. For a slow pair that is nearly as
  // sharp as the closest approach, and needs no division.
  const unsigned fast = bits(bend * Floats(64.0F) > outer * outer);
  const unsigned apart = bits(at_middle - slope > outer * outer) & ~fast;
  if (fast == 0) [[likely]]
    return {touching, apart};
  Floats closest[3];
  pair.find_closest(closest);
  return {touching, apart | (bits(dot(closest, closest) > outer * outer) & fast)};
}

/// To be apart, they need a plane between them at both ends, and so throughout. Any plane is a
/// proof; the one tried is across the gap when the centers are closest.
inline Certainty judge_boxes(const Relative& pair, const Floats (&summed_half)[3]) {
  const Floats zero(0.0F);
  Floats start_gap[3], end_gap[3], closest[3], normal[3];
  pair.find_closest(closest);
  Floats reach = zero;
  for (int k = 0; k < 3; ++k) {
    const Floats half = summed_half[k];
    const Floats error = error_of(pair.magnitude[k] + half);
    start_gap[k] = max(abs(pair.offset[k] - pair.motion[k]) + error - half, zero);
    end_gap[k] = max(abs(pair.offset[k] + pair.motion[k]) + error - half, zero);
    normal[k] = closest[k] - min(max(closest[k], zero - half), half);
    reach = reach + abs(normal[k]) * (half + error);
  }
  const Floats inner = pair.radius * Floats(1 - radius_error);
  const Floats clearance = dot(normal, pair.offset) - abs(dot(normal, pair.motion)) - reach;
  const Floats normal_length = square_root(dot(normal, normal)) + Floats(least_error);
  return {bits(max(dot(start_gap, start_gap), dot(end_gap, end_gap)) <= inner * inner),
          bits(clearance > pair.radius * Floats(1 + radius_error) * normal_length)};
}

}  // namespace jostle::JOSTLE_ISA
