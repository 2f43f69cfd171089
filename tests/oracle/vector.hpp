// The oracle is a slow, plain second implementation of the public headers. It shares no code with
// the library, and computes in extended precision so that its own rounding does not matter.
#pragma once

#include <algorithm>
#include <cmath>
#include <jostle/vec3.hpp>

namespace oracle {

using Real = long double;

struct Vector {
  Real x = 0, y = 0, z = 0;

  Vector() = default;
  Vector(Real east, Real north, Real up) : x(east), y(north), z(up) {}
  Vector(const jostle::Vec3& v) : x(v.x), y(v.y), z(v.z) {}

  [[nodiscard]] Real operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  [[nodiscard]] jostle::Vec3 rounded() const { return {double(x), double(y), double(z)}; }
};

inline Vector operator+(const Vector& a, const Vector& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vector operator-(const Vector& a, const Vector& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vector operator*(const Vector& a, Real k) { return {a.x * k, a.y * k, a.z * k}; }
inline Real dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector cross(const Vector& a, const Vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Real length(const Vector& a) { return std::sqrt(dot(a, a)); }
inline Real largest_coordinate(const Vector& a) {
  return std::max({std::abs(a.x), std::abs(a.y), std::abs(a.z)});
}
inline Vector unit_axis(int axis) { return {Real(axis == 0), Real(axis == 1), Real(axis == 2)}; }

/// Exact at both ends.
inline Vector between(const Vector& from, const Vector& to, Real fraction) {
  return fraction == 1 ? to : from + (to - from) * fraction;
}

}  // namespace oracle
