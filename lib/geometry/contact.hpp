// The double-precision routines that decide every close call. They see only the offset from a's
// center to b's, so their accuracy does not depend on where in the world the pair is.
#pragma once

#include <optional>

#include "geometry/rounded_box.hpp"
#include "geometry/solid.hpp"

namespace jostle::detail {

std::optional<Touch> sweep_turned(const Solid& a, const Solid& b, Vec3 start, Vec3 end);
Manifold manifold_turned(const Solid& a, const Solid& b, Vec3 offset, Vec3 noise);

/// How a pair touches while its offset goes from `start` to `end`. Whether it touches at an end
/// depends on that offset alone, so one step's end and the next one's start always agree.
inline std::optional<Touch> sweep_solids(const Solid& a, const Solid& b, Vec3 start, Vec3 end) {
  if (a.turned || b.turned) return sweep_turned(a, b, start, end);
  return RoundedBox{a.half + b.half, a.radius + b.radius}.sweep(start, end);
}

inline bool touches(const Solid& a, const Solid& b, Vec3 offset) {
  if (a.turned || b.turned) return sweep_turned(a, b, offset, offset).has_value();
  return RoundedBox{a.half + b.half, a.radius + b.radius}.contains(offset);
}

/// For a pair that touches, or nearly. `noise` bounds the rounding error of the offset: faces that
/// are flush to within it count as flush.
inline Manifold manifold(const Solid& a, const Solid& b, Vec3 offset, Vec3 noise = {}) {
  if (a.turned || b.turned) return manifold_turned(a, b, offset, noise);
  return manifold_aligned(a, b, offset, noise);
}

/// The manifold at a fraction of a sweep.
inline Manifold manifold_at(const Solid& a, const Solid& b, Vec3 start, Vec3 end, double fraction) {
  const double noise = fraction == 0 || fraction == 1 ? 0 : 0x1p-50;
  return manifold(a, b, lerp(start, end, fraction), (abs(start) + abs(end)) * noise);
}

/// Negative if the pair overlaps.
double separation(const Solid& a, const Solid& b, Vec3 offset);

/// The point of a solid at the origin that is nearest to `point`.
Vec3 nearest_point(const Solid& solid, Vec3 point);

/// The same for a solid at `position`. A point inside is returned exactly.
inline Vec3 nearest_point(const Solid& solid, Vec3 position, Vec3 point) {
  const Vec3 offset = point - position;
  return touches(solid, Solid{}, offset) ? point : position + nearest_point(solid, offset);
}

}  // namespace jostle::detail
