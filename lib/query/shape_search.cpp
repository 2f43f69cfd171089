#include "query/shape_search.hpp"

#include <jostle/limits.hpp>

#include "geometry/contact.hpp"
#include "query/path_walk.hpp"

namespace jostle::detail {
namespace {

// Loading this many bodies in a stream takes as long as one query waits for those it needs.
constexpr std::size_t bodies_per_query = 8;

/// Sorts what was appended after `first`, and drops repeats.
template <class T, class Key>
void sort_unique(Buffer<T>& items, std::size_t first, const Key& key) {
  const std::span<T> added(items.begin() + first, items.end());
  std::ranges::sort(added, {}, key);
  items.resize(first + (std::unique(added.begin(), added.end()) - added.begin()));
}

}  // namespace

template <class Meet>
void ShapeSearch::traverse(const Solid& solid, const Path& path, BodyId ignore, std::uint32_t guess,
                           const Meet& meet) const {
  const auto skips = [](BodyId id, std::uint32_t i) { return id.generation != 0 && id.index == i; };
  PathWalk(index_, kernels_, solid, path).run(guess, [&](std::uint32_t i) {
    if (skips(ignore, i) || skips(filter_.ignore, i)) return PathWalk::everything;
    if (!filter_.triggers && bodies_.has(i, Bodies::trigger)) return PathWalk::everything;
    const Settled body = bodies_.settled(i);
    return selects(filter_.mask, body.filter) ? meet(i, body) : PathWalk::everything;
  });
}

void ShapeSearch::warm_up(std::uint32_t tile, std::size_t queries) const {
  for (const Grid& grid : index_.grids(tile)) {
    if (queries < grid.count / bodies_per_query) continue;
    for (const Record& record : std::span(grid.records.records, grid.count))
      bodies_.pull_in(record.index);
  }
}

std::optional<RayHit> ShapeSearch::first_hit(const Solid& solid, const Path& path, BodyId ignore,
                                             std::uint32_t tile) const {
  Rank best{infinity, 0};
  traverse(solid, path, ignore, tile, [&](std::uint32_t i, const Settled& body) {
    const std::optional<Touch> touch =
        sweep_solids(solid, body.solid, body.position - path.from, body.position - path.to);
    if (touch) best = std::min(best, {touch->enter, i});
    return best;
  });
  const auto [fraction, i] = best;
  if (fraction == infinity) return std::nullopt;

  const Settled body = bodies_.settled(i);
  const Manifold where =
      manifold_at(solid, body.solid, body.position - path.from, body.position - path.to, fraction);
  const Vec3 center = lerp(path.from, path.to, fraction);
  const bool is_ray = solid.is_ball() && solid.radius == 0;
  // Where neither has any thickness there are two normals. Take the one that faces the path.
  const auto thickness = [&](const Solid& s) {
    return s.radius + dot(abs(s.frame().to_local(where.normal)), s.half);
  };
  const bool backward = fraction > 0 && dot(where.normal, path.to - path.from) < 0 &&
                        thickness(solid) + thickness(body.solid) <=
                            largest(solid.half + body.solid.half) * relative_padding;
  return RayHit{bodies_.id(i), fraction, is_ray ? center : center + where.point,
                backward ? where.normal : -where.normal};
}

bool ShapeSearch::hits_anything(const Path& path, BodyId ignore, std::uint32_t tile) const {
  bool hit = false;
  traverse({}, path, ignore, tile, [&](std::uint32_t /*i*/, const Settled& body) {
    hit = hit || sweep_solids({}, body.solid, body.position - path.from, body.position - path.to);
    return hit ? PathWalk::nothing : PathWalk::everything;
  });
  return hit;
}

void ShapeSearch::overlapping(const Solid& solid, Vec3 position, Buffer<std::uint32_t>& out) const {
  const std::size_t first = out.size();
  traverse(solid, {position, position}, {}, 0, [&](std::uint32_t i, const Settled& body) {
    if (touches(solid, body.solid, body.position - position)) out.push_back(i);
    return PathWalk::everything;
  });
  sort_unique(out, first, std::identity{});
}

void ShapeSearch::obstacles(Vec3 center, std::uint32_t tile, double distance,
                            Buffer<Obstacle>& out) const {
  const std::size_t first = out.size();
  const Solid ball{{}, std::min(distance, 8 * max_length), false, {}};
  traverse(ball, {center, center}, {}, tile, [&](std::uint32_t i, const Settled& body) {
    const Vec3 offset = center - body.position;
    if (touches(body.solid, ball, offset)) {
      const double gap = std::clamp(separation(body.solid, {}, offset), 0.0, distance);
      out.push_back({i, gap, nearest_point(body.solid, body.position, center)});
    }
    return PathWalk::everything;
  });
  sort_unique(out, first, &Obstacle::index);
}

}  // namespace jostle::detail
