// Searches along a fraction from 0 to 1. The library solves equations; the oracle only samples.
#pragma once

#include "oracle/vector.hpp"

namespace oracle {

/// Where a convex function is lowest, by golden-section search. It changes by at most `slope` per
/// unit, which lets the search stop as soon as the lowest value is known to be above `too_high`.
/// The search also stops at the first value below `low_enough`.
template <class Function>
Real lowest_point(const Function& f, Real slope, Real low_enough, Real too_high) {
  constexpr Real golden = 0.381966011250105151795L;
  constexpr int rounds = 92;  // 0.618^92 < 2^-63
  Real low = 0, high = 1, best = golden, lowest = f(best);
  for (int i = 0; i < rounds && lowest >= low_enough; ++i) {
    if (lowest - slope * (high - low) > too_high) return best;
    const bool right = high - best > best - low;
    const Real probe = best + golden * ((right ? high : low) - best), value = f(probe);
    if (value < lowest) {
      (right ? low : high) = best;
      best = probe;
      lowest = value;
    } else {
      (right ? high : low) = probe;
    }
  }
  return best;
}

/// The last fraction on the way from `inside` to `outside` at which `holds` is true, by bisection.
template <class Predicate>
Real boundary(const Predicate& holds, Real inside, Real outside) {
  constexpr int rounds = 44;  // 2^-44 is far below the 1e-9 that fractions are compared to.
  for (int i = 0; i < rounds; ++i) {
    const Real middle = (inside + outside) / 2;
    (holds(middle) ? inside : outside) = middle;
  }
  return inside;
}

}  // namespace oracle
