// The queries that give a list for each body or point.
#include "query/neighbor_search.hpp"
#include "query/shape_search.hpp"
#include "support/checks.hpp"
#include "world/state.hpp"

namespace jostle {

using namespace detail;

namespace {

using Query = NeighborSearch::Query;

/// Fills `out` with a list for each of `points`, or without them for each slot. make_search() is
/// called once for each task, and gives a function that appends one query's list.
template <class T, class MakeSearch>
void build_lists(const char* name, const WorldState& world, const std::span<const Vec3>* points,
                 const PointIndex& index, Lists<T>& out, const MakeSearch& make_search) {
  constexpr std::size_t lookahead = 8;
  Team team(world.executor);
  Buffer<Placed> sorted_points;
  if (points != nullptr) {
    for (const Vec3& point : *points) {
      if (!in_range(point))
        throw_bad_row(std::string(name) + ": point", &point - points->data(), point);
    }
    sorted_points = in_tile_order(index.partition(), points->size(), team,
                                  [&](std::size_t row) { return (*points)[row]; });
  }
  const auto center_of = [&](const Placed& query) -> const Vec3& {
    return points != nullptr ? (*points)[query.row]
                             : world.bodies.settled_position(static_cast<std::uint32_t>(query.row));
  };
  std::unique_ptr<ListBuilder> builder = world.indexes.borrow_builder();
  builder->build(
      points != nullptr ? points->size() : world.bodies.slots(),
      points != nullptr ? sorted_points : index.in_order(), team, out,
      [&](std::span<const Placed> queries) {
        return [&, queries, search = make_search()](std::size_t n, Buffer<T>& list) mutable {
          if (n + lookahead < queries.size()) prefetch(center_of(queries[n + lookahead]));
          const std::uint32_t self = points != nullptr ? NeighborSearch::nobody
                                                       : static_cast<std::uint32_t>(queries[n].row);
          search(Query{center_of(queries[n]), queries[n].tile, self}, list);
        };
      });
  world.indexes.give_back(std::move(builder));
}

/// All neighbors within the radius, or with `k` the nearest.
void find_neighbors(const char* name, const WorldState& world, const std::span<const Vec3>* points,
                    std::optional<int> k, double radius, std::uint64_t mask, NeighborLists& out) {
  if (k) check_reach((std::string(name) + ": k").c_str(), *k);
  check_reach((std::string(name) + ": radius").c_str(), radius);
  const auto listed = world.indexes.centers(world.query_source(), mask);
  const auto asking =
      points != nullptr ? listed : world.indexes.centers(world.query_source(), all_layers);
  build_lists(name, world, points, *asking, out, [&] {
    return [&, search = NeighborSearch(*listed, world.bodies, world.kernels)](
               const Query& query, Buffer<std::uint32_t>& list) mutable {
      if (k) {
        search.nearest(query, *k, radius, list);
      } else {
        search.within(query, radius, list);
      }
    };
  });
}

}  // namespace

void World::neighbors(double radius, NeighborLists& out, std::uint64_t mask) const {
  find_neighbors("neighbors", state(), nullptr, std::nullopt, radius, mask, out);
}

void World::neighbors_at(std::span<const Vec3> points, double radius, NeighborLists& out,
                         std::uint64_t mask) const {
  find_neighbors("neighbors_at", state(), &points, std::nullopt, radius, mask, out);
}

void World::nearest(int k, double radius, NeighborLists& out, std::uint64_t mask) const {
  find_neighbors("nearest", state(), nullptr, k, radius, mask, out);
}

void World::nearest_at(std::span<const Vec3> points, int k, double radius, NeighborLists& out,
                       std::uint64_t mask) const {
  find_neighbors("nearest_at", state(), &points, k, radius, mask, out);
}

void World::obstacles(double distance, ObstacleLists& out, std::uint64_t mask) const {
  check_reach("obstacles: distance", distance);
  const WorldState& world = state();
  const ShapeSearch search(world.indexes.obstacles(world.query_source()), world.bodies,
                           world.kernels, {.mask = mask});
  build_lists("obstacles", world, nullptr, *world.indexes.centers(world.query_source(), all_layers),
              out, [&] {
                return [&](const Query& query, Buffer<Obstacle>& list) {
                  search.obstacles(query.center, distance, list);
                };
              });
}

NeighborLists World::neighbors(double radius, std::uint64_t mask) const {
  NeighborLists lists;
  neighbors(radius, lists, mask);
  return lists;
}

NeighborLists World::neighbors_at(std::span<const Vec3> points, double radius,
                                  std::uint64_t mask) const {
  NeighborLists lists;
  neighbors_at(points, radius, lists, mask);
  return lists;
}

NeighborLists World::nearest(int k, double radius, std::uint64_t mask) const {
  NeighborLists lists;
  nearest(k, radius, lists, mask);
  return lists;
}

NeighborLists World::nearest_at(std::span<const Vec3> points, int k, double radius,
                                std::uint64_t mask) const {
  NeighborLists lists;
  nearest_at(points, k, radius, lists, mask);
  return lists;
}

ObstacleLists World::obstacles(double distance, std::uint64_t mask) const {
  ObstacleLists lists;
  obstacles(distance, lists, mask);
  return lists;
}

}  // namespace jostle
