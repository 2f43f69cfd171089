#include "convert.hpp"

#include <string>

namespace jostle::c {
namespace {

[[noreturn]] void refuse_choice(const char* name, std::int64_t value, const char* choices) {
  throw InvalidInput(std::string(name) + " is " + std::to_string(value) + ", but it must be " +
                     choices);
}

template <class T>
Positions strided(const JostlePositions& view) {
  return Positions::strided(static_cast<const T*>(view.x), static_cast<const T*>(view.y),
                            static_cast<const T*>(view.z), view.rows, view.stride);
}

}  // namespace

Shape to_cpp(const JostleShape& shape) {
  const auto [x, y, z, w] = shape.orientation;
  const Quat turn = Quat{x, y, z, w} == Quat{0, 0, 0, 0} ? Quat{} : Quat{x, y, z, w};
  if (shape.kind == JOSTLE_BOX) {
    if (shape.radius != 0) throw InvalidInput("the shape is a JOSTLE_BOX, but has a radius");
    return Shape::box(to_cpp(shape.size), turn);
  }
  if (shape.kind != JOSTLE_SPHERE) {
    refuse_choice("the shape's kind", shape.kind, "JOSTLE_SPHERE or JOSTLE_BOX");
  }
  if (to_cpp(shape.size) != Vec3{} || turn != Quat{}) {
    throw InvalidInput("the shape is a JOSTLE_SPHERE, but has a box's size or orientation");
  }
  return Shape::sphere(shape.radius);
}

Positions to_cpp(const JostlePositions& positions) {
  if (positions.type == JOSTLE_FLOAT64) return strided<double>(positions);
  if (positions.type == JOSTLE_FLOAT32) return strided<float>(positions);
  refuse_choice("positions.type", positions.type, "JOSTLE_FLOAT64 or JOSTLE_FLOAT32");
}

Axis to_axis(std::int32_t up) {
  if (up < JOSTLE_AXIS_X || up > JOSTLE_AXIS_Z) refuse_choice("up", up, "a JOSTLE_AXIS_ value");
  return static_cast<Axis>(up);
}

std::span<const Vec3> to_points(const char* name, const JostleVec3* points, std::size_t count) {
  static_assert(sizeof(Vec3) == sizeof(JostleVec3));
  return need(name, reinterpret_cast<const Vec3*>(points), count);
}

WorldDef read_world_def(const void* def) {
  if (def == nullptr) return {};
  const auto world = read_definition("def", def, JostleWorldDef JOSTLE_WORLD_DEF_INIT);
  return {.threads = world.threads, .start_time = world.start_time, .max_pairs = world.max_pairs};
}

BodyDef read_body_def(const void* def) {
  const auto body = read_definition("def", def, JostleBodyDef JOSTLE_BODY_DEF_INIT);
  return {.shape = to_cpp(body.shape),
          .position = to_cpp(body.position),
          .fixed = body.fixed != 0,
          .trigger = body.trigger != 0,
          .layers = body.layers,
          .mask = body.mask,
          .user_data = body.user_data};
}

GateDef read_gate_def(const void* def) {
  const auto gate = read_definition("def", def, JostleGateDef JOSTLE_GATE_DEF_INIT);
  return {to_cpp(gate.from), to_cpp(gate.to), to_axis(gate.up), gate.mask};
}

QueryFilter read_filter(const void* filter) {
  if (filter == nullptr) return {};
  const auto query = read_definition("filter", filter, JostleQueryFilter JOSTLE_QUERY_FILTER_INIT);
  return {query.mask, to_cpp(query.ignore), query.triggers != 0};
}

JostleEvent to_c(const Event& event) {
  static_assert(static_cast<int>(EventKind::end) == JOSTLE_END);
  static_assert(static_cast<int>(Cause::edit) == JOSTLE_EDIT);
  return {.time = event.time,
          .fraction = event.fraction,
          .a = to_c(event.a),
          .b = to_c(event.b),
          .point = to_c(event.point),
          .normal = to_c(event.normal),
          .kind = static_cast<std::uint16_t>(event.kind),
          .cause = static_cast<std::uint16_t>(event.cause),
          .trigger = event.trigger};
}

JostleContactDetail to_c(const ContactDetail& detail) {
  return {detail.depth, to_c(detail.point), to_c(detail.normal)};
}

JostleCrossing to_c(const Crossing& crossing) {
  return {crossing.time,       crossing.fraction,    to_c(crossing.gate),
          to_c(crossing.body), to_c(crossing.point), crossing.direction};
}

JostleRayHit to_c(const std::optional<RayHit>& hit) {
  if (!hit) return {};
  return {to_c(hit->body), hit->fraction, to_c(hit->point), to_c(hit->normal)};
}

JostleObstacle to_c(const Obstacle& obstacle) {
  return {obstacle.distance, to_c(obstacle.point), obstacle.index};
}

}  // namespace jostle::c
