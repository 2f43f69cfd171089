// Rays, casts and overlaps.
#include "query/shape_search.hpp"
#include "support/checks.hpp"
#include "world/state.hpp"

namespace jostle {

using namespace detail;

namespace {

// A task should have whole tiles to itself, unless that leaves workers idle.
constexpr std::size_t least_rays_per_task = 128;
constexpr std::size_t most_rays_per_task = 16384;
constexpr std::size_t lookahead = 8;

bool can_ignore(const Bodies& bodies, BodyId id) {
  return id.generation == 0 || bodies.contains(id);
}

ShapeSearch search_in(const WorldState& world, const QueryFilter& filter) {
  if (!can_ignore(world.bodies, filter.ignore))
    world.bodies.throw_stale("QueryFilter::ignore", filter.ignore);
  return {world.indexes.all_shapes(world.query_source()), world.bodies, world.kernels, filter};
}

void check_rays(const std::string& name, const Bodies& bodies, std::span<const Ray> rays,
                Team& team) {
  const auto is_bad = [&](const Ray& ray) {
    return !in_range(ray.from) || !in_range(ray.to) || !can_ignore(bodies, ray.ignore);
  };
  std::atomic<bool> any_bad{false};
  team.for_ranges(rays.size(), most_rays_per_task, [&](std::size_t begin, std::size_t end) {
    if (std::any_of(rays.begin() + begin, rays.begin() + end, is_bad)) any_bad = true;
  });
  if (!any_bad) return;
  const std::size_t row = std::find_if(rays.begin(), rays.end(), is_bad) - rays.begin();
  if (!in_range(rays[row].from)) throw_bad_row(name + ": from", row, rays[row].from);
  if (!in_range(rays[row].to)) throw_bad_row(name + ": to", row, rays[row].to);
  bodies.throw_stale((name + ": ignore of row " + std::to_string(row)).c_str(), rays[row].ignore);
}

/// Sets each result to cast(search, ray, its first tile).
template <class Result, class Cast>
void cast_all(const std::string& name, const WorldState& world, std::span<const Ray> rays,
              std::span<Result> results, const QueryFilter& filter, const Cast& cast) {
  check_rows((name + ": the array of results").c_str(), results.size(), rays.size(), "rays.size()");
  check_batch(name, rays.size());
  Team team(world.executor);
  check_rays(name, world.bodies, rays, team);
  const ShapeSearch search = search_in(world, filter);
  const Buffer<Placed> order = in_tile_order(search.partition(), rays.size(), team,
                                             [&](std::size_t row) { return rays[row].from; });
  const std::size_t rays_per_task =
      std::clamp(rays.size() / 4 / team.size(), least_rays_per_task, most_rays_per_task);
  team.for_ranges(order.size(), rays_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t n = begin, tile_end = begin; n < end; ++n) {
      if (n == tile_end) {
        while (tile_end < end && order[tile_end].tile == order[n].tile) ++tile_end;
        search.warm_up(order[n].tile, tile_end - n);
      }
      if (n + lookahead < end) {
        prefetch(rays[order[n + lookahead].row]);
        prefetch(results[order[n + lookahead].row]);
      }
      results[order[n].row] = cast(search, rays[order[n].row], order[n].tile);
    }
  });
}

}  // namespace

std::optional<RayHit> World::raycast(Vec3 from, Vec3 to, const QueryFilter& filter) const {
  check_point("raycast: from", from);
  check_point("raycast: to", to);
  return search_in(state(), filter).first_hit({}, {from, to});
}

void World::raycast_all(std::span<const Ray> rays, std::span<std::optional<RayHit>> hits,
                        const QueryFilter& filter) const {
  cast_all("raycast_all", state(), rays, hits, filter,
           [](const ShapeSearch& search, const Ray& ray, std::uint32_t tile) {
             return search.first_hit({}, {ray.from, ray.to}, ray.ignore, tile);
           });
}

bool World::line_of_sight(Vec3 from, Vec3 to, const QueryFilter& filter) const {
  check_point("line_of_sight: from", from);
  check_point("line_of_sight: to", to);
  return !search_in(state(), filter).hits_anything({from, to});
}

void World::line_of_sight_all(std::span<const Ray> rays, std::span<std::uint8_t> clear,
                              const QueryFilter& filter) const {
  cast_all("line_of_sight_all", state(), rays, clear, filter,
           [](const ShapeSearch& search, const Ray& ray, std::uint32_t tile) {
             return static_cast<std::uint8_t>(
                 !search.hits_anything({ray.from, ray.to}, ray.ignore, tile));
           });
}

std::optional<RayHit> World::shape_cast(const Shape& shape, Vec3 from, Vec3 to,
                                        const QueryFilter& filter) const {
  check_point("shape_cast: from", from);
  check_point("shape_cast: to", to);
  return search_in(state(), filter).first_hit(solid_of(shape), {from, to});
}

std::vector<BodyId> World::overlapping(const Shape& shape, Vec3 position,
                                       const QueryFilter& filter) const {
  check_point("overlapping: position", position);
  Buffer<std::uint32_t> indices;
  search_in(state(), filter).overlapping(solid_of(shape), position, indices);
  std::vector<BodyId> ids;
  ids.reserve(indices.size());
  for (const std::uint32_t i : indices) ids.push_back(state().bodies.id(i));
  return ids;
}

}  // namespace jostle
