#include "geometry/gate_line.hpp"

#include "support/checks.hpp"

namespace jostle {
namespace detail {
namespace {

/// Twice the signed area of the triangle, seen from above: positive if c is left of a -> b.
double turn(Axis up, Vec3 a, Vec3 b, Vec3 c) {
  return at(cross(b - a, c - a), static_cast<int>(up));
}

int sign(double value) { return value > 0 ? 1 : value < 0 ? -1 : 0; }

Vec3 level(Axis up, Vec3 v) {
  at(v, static_cast<int>(up)) = 0;
  return v;
}

/// For a point on the gate's line.
bool between_posts(const GateDef& gate, Vec3 point) {
  const int k = largest_axis(abs(level(gate.up, gate.to - gate.from)));
  return std::min(at(gate.from, k), at(gate.to, k)) <= at(point, k) &&
         at(point, k) <= std::max(at(gate.from, k), at(gate.to, k));
}

}  // namespace

void check_gate(const char* caller, const GateDef& gate) {
  const std::string name = caller;
  if (!in_range(gate.from)) throw_bad_point(name + ": from", gate.from);
  if (!in_range(gate.to)) throw_bad_point(name + ": to", gate.to);
  check_axis((name + ": up").c_str(), gate.up);
  if (level(gate.up, gate.from) == level(gate.up, gate.to)) {
    throw InvalidInput(name + ": the posts are " + to_text(gate.from) + " and " + to_text(gate.to) +
                       ", but they must differ when seen from above");
  }
}

int side_of(const GateDef& gate, Vec3 point) {
  return sign(turn(gate.up, gate.from, gate.to, point));
}

std::optional<GateTracker::Passage> pass_gate(const GateDef& gate, Vec3 from, Vec3 to,
                                              int& came_from) {
  const double before = turn(gate.up, gate.from, gate.to, from);
  const double after = turn(gate.up, gate.from, gate.to, to);
  if (after == 0) {
    if (before != 0) came_from = between_posts(gate, to) ? sign(before) : 0;
    return std::nullopt;
  }
  const int origin = before != 0 ? sign(before) : came_from;
  came_from = 0;
  if (origin != -sign(after)) return std::nullopt;
  // Asking on which side of the leg each post lies needs no division, so a leg through a post
  // counts.
  const bool through =
      before == 0
          ? between_posts(gate, from)
          : sign(turn(gate.up, from, to, gate.from)) * sign(turn(gate.up, from, to, gate.to)) <= 0;
  if (!through) return std::nullopt;
  return GateTracker::Passage{std::abs(before / (before - after)), sign(after)};
}

}  // namespace detail

GateTracker::GateTracker(const GateDef& gate) : gate_(gate) {
  detail::check_gate("GateTracker", gate);
}

std::optional<GateTracker::Passage> GateTracker::advance(Vec3 from, Vec3 to) {
  detail::check_point("GateTracker::advance: from", from);
  detail::check_point("GateTracker::advance: to", to);
  return detail::pass_gate(gate_, from, to, came_from_);
}

}  // namespace jostle
