// The queries. The records match the dtypes in _records.py.
#include <nanobind/stl/pair.h>

#include <limits>
#include <optional>
#include <vector>

#include "shared_world.hpp"

namespace jostle::python {
namespace {

constexpr std::int64_t no_body = -1;

struct HitRecord {
  std::int64_t body;
  double fraction;
  Vec3 point, normal;
};

struct ObstacleRecord {
  std::int64_t index;
  double distance;
  Vec3 point;
};

/// Offsets and values.
using PackedLists = std::pair<Packed, Packed>;

PackedLists share(NeighborLists lists) {
  const auto kept = std::make_shared<NeighborLists>(std::move(lists));
  return {{kept, std::as_bytes(kept->offsets())}, {kept, std::as_bytes(kept->values())}};
}

std::vector<Vec3> points_of(const Array& rows) {
  std::vector<Vec3> points(rows.size());
  for (std::size_t row = 0; row < points.size(); ++row) points[row] = rows.point(row);
  return points;
}

PackedLists neighbors(const World& world, double radius, std::uint64_t mask) {
  return share(world.neighbors(radius, mask));
}

PackedLists neighbors_at(const World& world, const Array& points, double radius,
                         std::uint64_t mask) {
  return share(world.neighbors_at(points_of(points), radius, mask));
}

PackedLists nearest(const World& world, int k, double radius, std::uint64_t mask) {
  return share(world.nearest(k, radius, mask));
}

PackedLists nearest_at(const World& world, const Array& points, int k, double radius,
                       std::uint64_t mask) {
  return share(world.nearest_at(points_of(points), k, radius, mask));
}

PackedLists obstacles(const World& world, double distance, std::uint64_t mask) {
  const ObstacleLists lists = world.obstacles(distance, mask);
  const auto record = [all = lists.values()](std::size_t row) {
    return ObstacleRecord{all[row].index, all[row].distance, all[row].point};
  };
  return {pack(lists.offsets()), pack(lists.values().size(), record)};
}

BodyId ignored(const IndexedWorld& world, std::int64_t index) {
  return index == no_body ? BodyId{} : world.live_id(index);
}

std::vector<Ray> rays_of(const IndexedWorld& world, const Array& starts, const Array& ends,
                         const Array& ignore) {
  std::vector<Ray> rays(starts.size());
  for_each_row("ignore", rays.size(), [&](std::size_t row) {
    rays[row] = {starts.point(row), ends.point(row), ignored(world, ignore.at<std::int64_t>(row))};
  });
  return rays;
}

Packed pack_hits(std::span<const std::optional<RayHit>> hits) {
  return pack(hits.size(), [hits](std::size_t row) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const std::optional<RayHit>& hit = hits[row];
    return hit ? HitRecord{hit->body.index, hit->fraction, hit->point, hit->normal}
               : HitRecord{no_body, none, {none, none, none}, {none, none, none}};
  });
}

Packed raycast_all(const IndexedWorld& world, const Array& starts, const Array& ends,
                   const Array& ignore, std::uint64_t mask, bool triggers) {
  std::vector<std::optional<RayHit>> hits(starts.size());
  world.raycast_all(rays_of(world, starts, ends, ignore), hits, {mask, {}, triggers});
  return pack_hits(hits);
}

Packed line_of_sight_all(const IndexedWorld& world, const Array& starts, const Array& ends,
                         const Array& ignore, std::uint64_t mask, bool triggers) {
  std::vector<std::uint8_t> clear(starts.size());
  world.line_of_sight_all(rays_of(world, starts, ends, ignore), clear, {mask, {}, triggers});
  return pack<std::uint8_t>(clear);
}

Packed shape_cast(const IndexedWorld& world, const Shape& shape, const Array& start,
                  const Array& end, std::int64_t ignore, std::uint64_t mask, bool triggers) {
  const QueryFilter filter{mask, ignored(world, ignore), triggers};
  const std::optional<RayHit> hit = world.shape_cast(shape, start.point(0), end.point(0), filter);
  return pack_hits({&hit, 1});
}

Packed overlapping(const IndexedWorld& world, const Shape& shape, const Array& position,
                   std::int64_t ignore, std::uint64_t mask, bool triggers) {
  const QueryFilter filter{mask, ignored(world, ignore), triggers};
  const std::vector<BodyId> ids = world.overlapping(shape, position.point(0), filter);
  return pack(ids.size(), [&](std::size_t row) { return ids[row].index; });
}

}  // namespace

void bind_queries(WorldClass& world_class) {
  world_class.def("neighbors", method(neighbors))
      .def("neighbors_at", method(neighbors_at))
      .def("nearest", method(nearest))
      .def("nearest_at", method(nearest_at))
      .def("obstacles", method(obstacles))
      .def("raycast_all", method(raycast_all))
      .def("line_of_sight_all", method(line_of_sight_all))
      .def("shape_cast", method(shape_cast))
      .def("overlapping", method(overlapping));
}

}  // namespace jostle::python
