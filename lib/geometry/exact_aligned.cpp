#include "geometry/exact_aligned.hpp"

#include <jostle/detail/compiler.hpp>

#include "geometry/dyadic.hpp"
#include "geometry/encounter.hpp"

namespace jostle::detail {
namespace {

using Triple = std::array<Dyadic, 3>;
/// On each axis, whether an offset is below the summed box (-1), within it (0) or above it (1).
using Sides = std::array<int, 3>;

Vec3 rounded_offset(const GivenCenters& centers) {
  const auto& [a, b, shift] = centers;
  return shift == Vec3{} ? offset_between(a, b) : offset_to_image(a, b, shift);
}
Dyadic exact_offset(const GivenCenters& centers, int k) {
  return offset_on_axis(Dyadic(at(centers.a, k)), Dyadic(at(centers.b, k))) + at(centers.shift, k);
}
Dyadic exact_half(const GivenPair& pair, int k) {
  return Dyadic(at(pair.a.half, k)) + at(pair.b.half, k);
}
Dyadic exact_radius(const GivenPair& pair) { return Dyadic(pair.a.radius) + pair.b.radius; }

JOSTLE_NOINLINE bool reaches_exactly(const GivenPair& pair, const GivenCenters& centers, int k,
                                     bool with_radii) {
  return abs(exact_offset(centers, k)) <=
         exact_half(pair, k) + (with_radii ? exact_radius(pair) : 0);
}

/// Whether the two reach each other along one axis. A lattice's ties need only doubles.
inline bool reaches(const GivenPair& pair, const GivenCenters& centers, int k, bool with_radii) {
  const double offset = at(rounded_offset(centers), k);
  if (offset == 0) return true;
  const double half = at(pair.a.half, k) + at(pair.b.half, k);
  const double radius = with_radii ? pair.a.radius + pair.b.radius : 0;
  const double reach = half + radius;
  const bool sure =
      std::abs(std::abs(offset) - reach) > reach * 0x1p-50 ||
      (at(centers.shift, k) == 0 && adds_exactly(at(centers.a, k), -at(centers.b, k)) &&
       adds_exactly(half, radius) && adds_exactly(at(pair.a.half, k), at(pair.b.half, k)) &&
       (!with_radii || adds_exactly(pair.a.radius, pair.b.radius)));
  return sure ? std::abs(offset) <= reach : reaches_exactly(pair, centers, k, with_radii);
}

inline Sides sides_of(const GivenPair& pair, const GivenCenters& centers) {
  const auto side = [&](int k) {
    return reaches(pair, centers, k, false) ? 0 : at(rounded_offset(centers), k) > 0 ? 1 : -1;
  };
  return {side(0), side(1), side(2)};
}

bool is_rounded(const GivenPair& pair) { return pair.a.radius + pair.b.radius > 0; }

JOSTLE_NOINLINE bool gap_is_within_radius(const GivenPair& pair, const GivenCenters& centers,
                                          const Sides& sides) {
  const Dyadic radius = exact_radius(pair);
  Dyadic room = radius * radius;
  for (int k = 0; k < 3; ++k) {
    if (sides[k] == 0) continue;
    const Dyadic gap = abs(exact_offset(centers, k)) - exact_half(pair, k);
    room = room - gap * gap;
  }
  return room.sign() >= 0;
}

inline bool touch_at(const GivenPair& pair, const GivenCenters& centers, const Sides& sides) {
  const int outside = std::abs(sides[0]) + std::abs(sides[1]) + std::abs(sides[2]);
  if (outside == 0 || !is_rounded(pair)) return outside == 0;
  if (outside > 1) return gap_is_within_radius(pair, centers, sides);
  return sides[0] != 0   ? reaches(pair, centers, 0, true)
         : sides[1] != 0 ? reaches(pair, centers, 1, true)
                         : reaches(pair, centers, 2, true);
}

/// A path whose ends are both outside the summed shape.
class Passage {
 public:
  Passage(const GivenPair& pair, const Sides& first, const Sides& last)
      : pair_(pair), first_(first), last_(last) {}

  [[nodiscard]] JOSTLE_NOINLINE bool touches() const {
    const int axes = int{matters(0)} + int{matters(1)} + int{matters(2)};
    if (axes == 1) return first_ != last_;
    return meets_box() || (is_rounded(pair_) && nears_an_edge());
  }

 private:
  /// Not if the path stays between the box's faces.
  [[nodiscard]] bool matters(int k) const { return first_[k] != 0 || last_[k] != 0; }
  [[nodiscard]] Dyadic start(int k) const { return exact_offset(pair_.start, k); }
  [[nodiscard]] Dyadic travel(int k) const { return exact_offset(pair_.end, k) - start(k); }

  /// By separating axes.
  [[nodiscard]] bool meets_box() const {
    for (int k = 0; k < 3; ++k) {
      if (first_[k] != 0 && first_[k] == last_[k]) return false;
    }
    for (int p = 0; p < 3; ++p) {
      const int q = (p + 1) % 3;
      if (matters(p) && matters(q) && !line_meets_rectangle(p, q)) return false;
    }
    return true;
  }

  [[nodiscard]] bool line_meets_rectangle(int p, int q) const {
    const Vec3 from = rounded_offset(pair_.start), to = rounded_offset(pair_.end);
    const Vec3 half = pair_.a.half + pair_.b.half, run = abs(to - from);
    const Vec3 size = abs(from) + abs(to) + half;
    const double clearance = std::abs(at(from, p) * at(to, q) - at(from, q) * at(to, p)) -
                             (at(half, p) * at(run, q) + at(half, q) * at(run, p));
    if (std::abs(clearance) > at(size, p) * at(size, q) * 0x1p-48 + least_length)
      return clearance < 0;
    const Dyadic along_p = travel(p), along_q = travel(q);
    return abs(start(p) * along_q - start(q) * along_p) <=
           exact_half(pair_, p) * abs(along_q) + exact_half(pair_, q) * abs(along_p);
  }

  /// A path that misses the box is closest to it at a corner or at an edge.
  [[nodiscard]] bool nears_an_edge() const {
    Triple from, run, half;
    for (int k = 0; k < 3; ++k) {
      if (!matters(k)) continue;
      from[k] = start(k);
      run[k] = travel(k);
      half[k] = exact_half(pair_, k);
    }
    for (int corner = 0; corner < 8; ++corner) {
      const auto is_low = [&](int k) { return (corner >> k & 1) != 0; };
      const auto repeats = [&](int k) { return is_low(k) && half[k].sign() == 0; };
      if (repeats(0) || repeats(1) || repeats(2)) continue;
      const auto gap_on = [&](int k) { return is_low(k) ? from[k] + half[k] : from[k] - half[k]; };
      const Triple gap{gap_on(0), gap_on(1), gap_on(2)};
      if (nears(gap, run, -1, {}, {})) return true;
      for (int k = 0; k < 3; ++k) {
        if (is_low(k) && nears(gap, run, k, from[k], half[k])) return true;
      }
    }
    return false;
  }

  /// Whether gap + t * run is shortest between the ends, and then within the radius. With an axis
  /// `edge`, that one is left out, and `from` must then have come within `half` on it.
  [[nodiscard]] bool nears(const Triple& gap, const Triple& run, int edge, const Dyadic& from,
                           const Dyadic& half) const {
    Dyadic speed, closing, square;
    for (int k = 0; k < 3; ++k) {
      if (k == edge) continue;
      speed = speed + run[k] * run[k];
      closing = closing - gap[k] * run[k];
      square = square + gap[k] * gap[k];
    }
    if (closing.sign() <= 0 || speed <= closing) return false;
    if (edge >= 0 && !(abs(from * speed + closing * run[edge]) <= half * speed)) return false;
    const Dyadic radius = exact_radius(pair_);
    return (square - radius * radius) * speed <= closing * closing;
  }

  const GivenPair& pair_;
  Sides first_, last_;
};

}  // namespace

bool touch_exactly(const GivenPair& pair) {
  return touch_at(pair, pair.start, sides_of(pair, pair.start));
}

JOSTLE_FLATTEN std::optional<Touch> sweep_exactly(const GivenPair& pair) {
  const Sides first = sides_of(pair, pair.start);
  const Sides last = sides_of(pair, pair.end);
  const bool at_start = touch_at(pair, pair.start, first);
  const bool at_end = touch_at(pair, pair.end, last);
  if (at_start && at_end) return Touch{0, 1, true, true};
  if (!at_start && !at_end && !Passage(pair, first, last).touches()) return std::nullopt;

  const RoundedBox box{pair.a.half + pair.b.half, pair.a.radius + pair.b.radius};
  const Vec3 start = rounded_offset(pair.start), end = rounded_offset(pair.end);
  if (at_start != at_end) return box.enter_or_leave(start, end, at_start);
  Interval during = box.interval(start, end - start);
  if (during.empty()) {
    // A graze that rounding hides. Were even this empty, the path would be too short to matter.
    const Interval roughly = box.grown(box.margin(start, end)).interval(start, end - start);
    during.first = during.last = roughly.empty() ? 0.5 : (roughly.first + roughly.last) / 2;
  }
  return reconcile(false, false, during);
}

}  // namespace jostle::detail
