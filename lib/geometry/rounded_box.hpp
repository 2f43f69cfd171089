// Spheres, and boxes and capsules along the axes. One formula serves all their pairs: they touch
// when the offset between their centers lies in the box of their summed half extents, grown by
// their summed radii.
#pragma once

#include <optional>

#include "geometry/solid.hpp"

namespace jostle::detail {

/// A contact during a sweep. Convex shapes in straight motion have at most one.
struct Touch {
  double enter, exit;  // 0 <= enter <= exit <= 1
  bool at_start, at_end;
};

struct Manifold {
  double distance;  // Along the normal; negative is penetration.
  Vec3 point;       // Relative to a's center.
  Vec3 normal;
};

/// Below this, the squares in a length lose their precision.
inline constexpr double least_length = 0x1p-500;

/// Joins the verdicts at the two ends, which stand, to the computed interval, which may disagree
/// with them by a rounding error.
inline std::optional<Touch> reconcile(bool at_start, bool at_end, Interval during) {
  if (during.empty()) {
    if (!at_start && !at_end) return std::nullopt;
    during = at_start ? Interval{0, 0} : Interval{1, 1};
  }
  // Adding 0 turns -0 into 0.
  return Touch{at_start ? 0 : during.first + 0.0, at_end ? 1 : during.last + 0.0, at_start, at_end};
}

/// Where start + t * travel enters and leaves the ball of `radius` about the origin: it returns
/// found(one, other), in either order, or else `miss`.
template <class Result, class Found>
Result with_ball_roots(Vec3 start, Vec3 travel, double radius, Result miss, const Found& found) {
  const double a = dot(travel, travel);
  const double b = dot(start, travel);
  const double c = dot(start, start) - radius * radius;
  if (a == 0) return c <= 0 ? found(-infinity, infinity) : miss;
  // This equals b^2 - ac, but does not cancel when the sweep is long.
  const Vec3 moment = cross(start, travel);
  const double discriminant = a * (radius * radius) - dot(moment, moment);
  if (discriminant < 0) return miss;
  if (discriminant == 0) return found(-b / a, -b / a);
  const double q = -(b + std::copysign(std::sqrt(discriminant), b));
  return found(q / a, c / q);
}

/// When the path lies in that ball.
inline Interval ball_interval(Vec3 start, Vec3 travel, double radius) {
  return with_ball_roots(start, travel, radius, never, [](double one, double other) {
    return Interval{std::min(one, other), std::max(one, other)};
  });
}

/// A path that has just one end inside that ball.
struct BallCrossing {
  Vec3 start, travel;
  double radius;
  bool leaves;

  /// Which end is inside is as good as random, so arithmetic chooses and no branch does.
  [[nodiscard]] double fraction() const {
    const double enters = static_cast<double>(!leaves), sign = 1 - 2 * enters;
    return with_ball_roots(start, travel, radius, enters, [&](double one, double other) {
      if (std::max(one, other) < 0) return enters;
      return std::clamp(sign * std::max(sign * one, sign * other), 0.0, 1.0) + 0.0;
    });
  }
};

struct RoundedBox {
  Vec3 half;
  double radius;

  /// From the inner box to `point`.
  [[nodiscard]] Vec3 gap(Vec3 point) const {
    return half == Vec3{} ? point : point - clamp(point, half);
  }

  [[nodiscard]] bool is_ball() const { return radius > 0 && half == Vec3{}; }

  /// In square meters, and positive outside.
  [[nodiscard]] double excess(Vec3 point) const {
    const Vec3 g = gap(point);
    return dot(g, g) - radius * radius;
  }
  /// An `excess` that is farther than this from 0 has the sign that exact arithmetic would give it.
  [[nodiscard]] double doubt() const {
    const double error = (radius + largest(half)) * 0x1p-46 + 0x1p-200;
    return error * (2 * radius + error);
  }
  /// More than all the rounding in a sweep, as a distance, and in the range where nothing
  /// underflows.
  [[nodiscard]] double margin(Vec3 start, Vec3 end) const {
    return (radius + largest(half) + largest(max(abs(start), abs(end)))) * 0x1p-46 + 0x1p-200;
  }
  [[nodiscard]] RoundedBox grown(double margin) const {
    return radius > 0 ? RoundedBox{half, radius + margin} : RoundedBox{half + splat(margin), 0};
  }

  /// For ends that are both outside. The distance is convex in time, so a path that passes through
  /// first closes and then parts.
  [[nodiscard]] bool may_be_passed(Vec3 start, Vec3 end) const {
    return dot(gap(start), end - start) < 0 && dot(gap(end), end - start) > 0;
  }
  /// For a path that has just one end inside.
  [[nodiscard]] std::optional<Touch> enter_or_leave(Vec3 start, Vec3 end, bool leaves) const {
    if (!is_ball()) return reconcile(leaves, !leaves, interval(start, end - start));
    const double t = BallCrossing{start, end - start, radius, leaves}.fraction();
    return leaves ? Touch{0, t, true, false} : Touch{t, 1, false, true};
  }

  /// The part of the step for which start + t * travel lies inside.
  [[nodiscard]] Interval interval(Vec3 start, Vec3 travel) const {
    return is_ball() ? common(ball_interval(start, travel, radius), whole_step)
                     : interval_by_faces(start, travel);
  }
  [[nodiscard]] Interval interval_by_faces(Vec3 start, Vec3 travel) const;
};

inline RoundedBox summed(const Solid& a, const Solid& b) {
  return {a.half + b.half, a.radius + b.radius};
}

/// Where start + t * travel is closest to the box [-half, half], from 0 to 1. Of equally close
/// points it is the middle one.
double closest_fraction(Vec3 half, Vec3 start, Vec3 travel);

/// The least distance from the box [-half, half] to a segment.
double distance_to_segment(Vec3 half, Vec3 from, Vec3 to);

/// Ignores the solids' orientations. `distance` is the true signed distance.
Manifold manifold_by_axes(const Solid& a, const Solid& b, Vec3 offset, Vec3 noise);

/// The same, with a shortcut for two spheres. Between two points it would make a normal of noise.
inline Manifold manifold_aligned(const Solid& a, const Solid& b, Vec3 offset, Vec3 noise) {
  const bool spheres = a.kind == Kind::sphere && b.kind == Kind::sphere && a.radius + b.radius > 0;
  const double distance = spheres ? length(offset) : 0;
  if (distance <= least_length) return manifold_by_axes(a, b, offset, noise);
  const Vec3 normal = offset / distance + Vec3{};
  return {distance - (a.radius + b.radius), offset * 0.5 + normal * ((a.radius - b.radius) * 0.5),
          normal};
}

inline double gap_aligned(const Solid& a, const Solid& b, Vec3 offset) {
  return manifold_aligned(a, b, offset, {}).distance;
}

}  // namespace jostle::detail
