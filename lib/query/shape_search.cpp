#include "query/shape_search.hpp"

#include <jostle/limits.hpp>

#include "broad_phase/proxy.hpp"
#include "geometry/contact.hpp"

namespace jostle::detail {
namespace {

// A path goes through a grid in strides about this many cells of a row long, so that the box around
// each stride holds about one batch and an early hit spares the rest.
constexpr double cells_per_stride = 6;
// A stray can make a grid's hull vast, with nothing in it.
constexpr double max_strides = 256;

/// The fraction of `travel` to take at a time.
double stride_in(const Grid& grid, Vec3 travel) {
  double stride = infinity;
  for (int k = 0; k < 3; ++k) {
    if (grid.cells_per_length[k] == 0) continue;
    const double length = std::max<double>(
        (k == 0 ? cells_per_stride : 1) / grid.cells_per_length[k], 3 * grid.size[k]);
    stride =
        std::min(stride, length / std::max(std::abs(at(travel, grid.axis[k])), absolute_padding));
  }
  return stride;
}

Bounds grown_hull(const Grid& grid, Vec3 reach) {
  Bounds hull;
  for (int k = 0; k < 3; ++k) {
    at(hull.min, grid.axis[k]) = grid.hull.low[k];
    at(hull.max, grid.axis[k]) = grid.hull.high[k];
  }
  return {hull.min - reach, hull.max + reach};
}

/// A grid's bounds are floats, and rounding keeps order, so this loses no overlap.
FloatBox to_floats(const Bounds& box) {
  return {{Proxy::narrow(box.min.x), Proxy::narrow(box.min.y), Proxy::narrow(box.min.z)},
          {Proxy::narrow(box.max.x), Proxy::narrow(box.max.y), Proxy::narrow(box.max.z)}};
}

/// Sorts what was appended after `first`, and drops repeats.
template <class T, class Key>
void sort_unique(Buffer<T>& items, std::size_t first, const Key& key) {
  const std::span<T> added(items.begin() + first, items.end());
  std::ranges::sort(added, {}, key);
  items.resize(first + (std::unique(added.begin(), added.end()) - added.begin()));
}

}  // namespace

template <class Meet>
void ShapeSearch::traverse(const Solid& solid, const Path& path, BodyId ignore,
                           const Meet& meet) const {
  const Vec3 travel = path.to - path.from;
  const Vec3 half = solid.turned ? solid.reach() : solid.half;
  const double padding =
      (largest(abs(travel)) + largest(half) + solid.radius) * relative_padding + absolute_padding;
  const auto skips = [](BodyId id, std::uint32_t i) { return id.generation != 0 && id.index == i; };

  double limit = 1;
  Proxy probe{{}, {}, {}, {}, solid.radius};  // The stride in hand, relative to its tile.
  PairBatch batch;
  batch.count = 0;
  auto examine = [&] {
    if (batch.count == 0) return;
    // The tag sends even sure hits on to the exact test, which gives their fractions.
    Record record = probe.record(Vec3{}, 0, tag::edited);
    Extent extent = probe.extent(0);
    Verdicts verdicts;
    kernels_.classify({&record, &extent}, index_.pool(), batch, verdicts);
    batch.count = 0;
    const std::span<std::uint32_t> found(verdicts.doubtful.second, verdicts.doubtful.count);
    for (std::uint32_t& id : found) {
      id = index_.pool().records[id].index;
      if (!skips(ignore, id)) bodies_.prefetch_still(id);
    }
    for (const std::uint32_t i : found) {
      if (limit < 0 || skips(ignore, i) || skips(filter_.ignore, i)) continue;
      if (!filter_.triggers && bodies_.has(i, Bodies::trigger)) continue;
      const Settled body = bodies_.settled(i);
      if (selects(filter_.mask, body.filter)) limit = std::min(limit, meet(i, body));
    }
  };
  const PairSink sink{&batch, &examine,
                      [](void* self) { (*static_cast<decltype(examine)*>(self))(); }};

  // Bodies were binned by bounds that were rounded at their distance from the origin.
  const Vec3 tile_reach = half + splat(solid.radius + padding) + abs(path.from) * 0x1p-50;
  index_.partition().follow(
      path.from, travel, tile_reach, [&](std::uint32_t tile, Interval in_tile) {
        const Vec3 start = path.from - index_.partition().origin(tile);
        probe.half = half + splat(padding) + abs(start) * relative_padding;
        const Vec3 reach = probe.half + splat(solid.radius);
        for (const Grid& grid : index_.grids(tile)) {
          const Interval in_grid = box_interval(start, travel, grown_hull(grid, reach), in_tile);
          if (in_grid.empty()) continue;
          const double stride = std::max(
              {stride_in(grid, travel), (in_grid.last - in_grid.first) / max_strides, 0x1p-50});
          for (Interval part{0, in_grid.first}; part.last <= limit;) {
            part = {part.last, std::min({part.last + stride, in_grid.last, limit})};
            probe.from = start + travel * part.first;
            probe.to = start + travel * part.last;
            kernels_.search_box(
                to_floats({min(probe.from, probe.to) - reach, max(probe.from, probe.to) + reach}),
                0, grid, sink);
            examine();
            if (part.last >= std::min(in_grid.last, limit)) break;
          }
        }
        return limit;
      });
}

std::optional<RayHit> ShapeSearch::first_hit(const Solid& solid, const Path& path,
                                             BodyId ignore) const {
  std::pair<double, std::uint32_t> best{infinity, 0};
  traverse(solid, path, ignore, [&](std::uint32_t i, const Settled& body) {
    const std::optional<Touch> touch =
        sweep_solids(solid, body.solid, body.position - path.from, body.position - path.to);
    if (touch) best = std::min(best, {touch->enter, i});
    return best.first;
  });
  const auto [fraction, i] = best;
  if (fraction == infinity) return std::nullopt;

  const Settled body = bodies_.settled(i);
  const Manifold where =
      manifold_at(solid, body.solid, body.position - path.from, body.position - path.to, fraction);
  const Vec3 center = lerp(path.from, path.to, fraction);
  const bool is_ray = solid.is_ball() && solid.radius == 0;
  // A body without thickness has two normals at one place. Take the one that faces the path.
  const bool backward = fraction > 0 && dot(where.normal, path.to - path.from) < 0;
  return RayHit{bodies_.id(i), fraction, is_ray ? center : center + where.point,
                backward && solid.radius + body.solid.radius == 0 ? where.normal : -where.normal};
}

bool ShapeSearch::hits_anything(const Path& path, BodyId ignore) const {
  bool hit = false;
  traverse({}, path, ignore, [&](std::uint32_t /*i*/, const Settled& body) {
    hit = hit || sweep_solids({}, body.solid, body.position - path.from, body.position - path.to);
    return hit ? -1.0 : 1.0;
  });
  return hit;
}

void ShapeSearch::overlapping(const Solid& solid, Vec3 position, Buffer<std::uint32_t>& out) const {
  const std::size_t first = out.size();
  traverse(solid, {position, position}, {}, [&](std::uint32_t i, const Settled& body) {
    if (touches(solid, body.solid, body.position - position)) out.push_back(i);
    return 1.0;
  });
  sort_unique(out, first, std::identity{});
}

void ShapeSearch::obstacles(Vec3 center, double distance, Buffer<Obstacle>& out) const {
  const std::size_t first = out.size();
  const Solid ball{{}, std::min(distance, 8 * max_length), false, {}};
  traverse(ball, {center, center}, {}, [&](std::uint32_t i, const Settled& body) {
    const Vec3 offset = center - body.position;
    if (touches(body.solid, ball, offset)) {
      const double gap = std::clamp(separation(body.solid, {}, offset), 0.0, distance);
      out.push_back({i, gap, nearest_point(body.solid, body.position, center)});
    }
    return 1.0;
  });
  sort_unique(out, first, &Obstacle::index);
}

}  // namespace jostle::detail
