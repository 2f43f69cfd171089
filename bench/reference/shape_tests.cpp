#include "reference/shape_tests.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using scenes::Body;
using scenes::Vec;

double dot(const Vec& a, const Vec& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

double radius(const Body& body) { return body.box ? 0 : body.half[0]; }
double half(const Body& body, int axis) { return body.box ? body.half[axis] : 0; }

/// The shortest way from the bodies' summed boxes to the offset. They touch if it is no longer
/// than their summed radii.
Vec gap(const Body& a, const Body& b, const Vec& apart) {
  Vec result{};
  for (int axis = 0; axis < 3; ++axis) {
    const double reach = half(a, axis) + half(b, axis);
    result[axis] = apart[axis] - std::clamp(apart[axis], -reach, reach);
  }
  return result;
}

std::optional<double> sphere_entry(const Vec& start, const Vec& way, double sphere_radius) {
  const double excess = dot(start, start) - sphere_radius * sphere_radius;
  if (excess <= 0) return 0;
  const double approach = -dot(start, way);
  const double discriminant = approach * approach - dot(way, way) * excess;
  if (approach <= 0 || discriminant < 0) return std::nullopt;
  const double entry = excess / (approach + std::sqrt(discriminant));
  return entry <= 1 ? std::optional(entry) : std::nullopt;
}

std::optional<double> box_entry(const Vec& start, const Vec& way, const Vec& box_half) {
  double entry = 0, exit = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (way[axis] == 0) {
      if (std::abs(start[axis]) > box_half[axis]) return std::nullopt;
      continue;
    }
    const double far_face = std::copysign(box_half[axis], way[axis]);
    entry = std::max(entry, (-far_face - start[axis]) / way[axis]);
    exit = std::min(exit, (far_face - start[axis]) / way[axis]);
  }
  return entry <= exit ? std::optional(entry) : std::nullopt;
}

}  // namespace

Vec offset(jostle::Vec3 from, jostle::Vec3 to) {
  return {to.x - from.x, to.y - from.y, to.z - from.z};
}

double squared_distance(jostle::Vec3 a, jostle::Vec3 b) { return dot(offset(a, b), offset(a, b)); }

bool touch(const Body& a, const Body& b, const Vec& apart) {
  const Vec way = gap(a, b, apart);
  const double radii = radius(a) + radius(b);
  return dot(way, way) <= radii * radii;
}

bool touch_on_the_way(const Body& a, const Body& b, const Vec& start, const Vec& end) {
  const Vec motion{end[0] - start[0], end[1] - start[1], end[2] - start[2]};
  const auto closing_at = [&](const Vec& apart) { return dot(gap(a, b, apart), motion) < 0; };
  if (!closing_at(start)) return touch(a, b, start);
  if (closing_at(end)) return touch(a, b, end);

  // The gap is convex in time, so bisect for the instant at which it stops closing.
  double early = 0, late = 1;
  for (int halving = 0; halving < 52; ++halving) {
    const double t = (early + late) / 2;
    const Vec apart{start[0] + t * motion[0], start[1] + t * motion[1], start[2] + t * motion[2]};
    if (touch(a, b, apart)) return true;
    (closing_at(apart) ? early : late) = t;
  }
  return false;
}

std::optional<double> ray_entry(jostle::Vec3 from, jostle::Vec3 to, const Body& body,
                                jostle::Vec3 center) {
  const Vec start = offset(center, from), way = offset(from, to);
  return body.box ? box_entry(start, way, body.half) : sphere_entry(start, way, body.half[0]);
}

}  // namespace bench
