#include "oracle/solid.hpp"

namespace oracle {
namespace {

/// Rodrigues' formula, from the quaternion's axis and angle.
Vector turn(const jostle::Quat& q, const Vector& v) {
  const Vector imaginary(q.x, q.y, q.z);
  const Real sine = length(imaginary);
  if (sine == 0) return v;
  const Vector axis = imaginary * (1 / sine);
  const Real angle = 2 * std::atan2(sine, Real(q.w));
  return v * std::cos(angle) + cross(axis, v) * std::sin(angle) +
         axis * (dot(axis, v) * (1 - std::cos(angle)));
}

}  // namespace

Solid::Solid(const jostle::Shape& shape)
    : is_box(shape.kind() == jostle::ShapeKind::box),
      is_turned(shape.orientation() != jostle::Quat{}),
      radius(shape.radius()),
      half(is_box ? Vector(shape.size()) * 0.5L : Vector()) {
  for (int i = 0; i < 3; ++i) axes[i] = turn(shape.orientation(), unit_axis(i));
}

Real Solid::reach(const Vector& direction) const {
  Real sum = radius;
  for (int i = 0; i < 3; ++i) sum += half[i] * std::abs(dot(axes[i], direction));
  return sum;
}

Real Solid::signed_distance(const Vector& point) const {
  if (!is_box) return length(point) - radius;
  Real squares = 0, deepest = -HUGE_VALL;
  for (int i = 0; i < 3; ++i) {
    const Real beyond = std::abs(dot(axes[i], point)) - half[i];
    if (beyond > 0) squares += beyond * beyond;
    deepest = std::max(deepest, beyond);
  }
  return squares > 0 ? std::sqrt(squares) : deepest;
}

Vector Solid::closest_point(const Vector& point) const {
  if (signed_distance(point) <= 0) return point;
  if (!is_box) return point * (radius / length(point));
  Vector closest;
  for (int i = 0; i < 3; ++i) {
    closest = closest + axes[i] * std::clamp(dot(axes[i], point), -half[i], half[i]);
  }
  return closest;
}

}  // namespace oracle
