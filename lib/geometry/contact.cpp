#include "geometry/contact.hpp"

#include "geometry/box_pair.hpp"

namespace jostle::detail {
namespace {

// A ball looks the same from every side, so in the box's frame such a pair is axis-aligned.
bool has_ball(const Solid& a, const Solid& b) { return a.is_ball() || b.is_ball(); }
Frame box_frame(const Solid& a, const Solid& b) { return a.turned ? a.frame() : b.frame(); }

}  // namespace

std::optional<Touch> sweep_turned(const Solid& a, const Solid& b, Vec3 start, Vec3 end) {
  if (!has_ball(a, b)) return BoxPair(a, b).sweep(start, end);
  const Frame frame = box_frame(a, b);
  return RoundedBox{a.half + b.half, a.radius + b.radius}.sweep(frame.to_local(start),
                                                                frame.to_local(end));
}

Manifold manifold_turned(const Solid& a, const Solid& b, Vec3 offset, Vec3 noise) {
  if (!has_ball(a, b)) return BoxPair(a, b).manifold(offset, noise);
  const Frame frame = box_frame(a, b);
  const Manifold local = manifold_aligned(a, b, frame.to_local(offset), splat(largest(noise)));
  return {local.distance, frame.to_world(local.point), frame.to_world(local.normal)};
}

double separation(const Solid& a, const Solid& b, Vec3 offset) {
  // The sign follows `touches`, even where a square root rounds the other way.
  if (touches(a, b, offset)) return std::min(manifold(a, b, offset).distance, 0.0);
  const bool turned_boxes = (a.turned || b.turned) && !has_ball(a, b);
  return std::max(turned_boxes ? BoxPair(a, b).distance(offset) : manifold(a, b, offset).distance,
                  std::numeric_limits<double>::min());
}

Vec3 nearest_point(const Solid& solid, Vec3 point) {
  if (solid.turned) {
    const Frame frame = solid.frame();
    return frame.to_world(clamp(frame.to_local(point), solid.half));
  }
  if (!solid.is_ball()) return clamp(point, solid.half);
  const double distance = length(point);
  return distance <= solid.radius ? point : point / distance * solid.radius;
}

}  // namespace jostle::detail
