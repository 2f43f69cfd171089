// The queries that give a list for each body or point.
#include "query/neighbor_search.hpp"
#include "query/shape_search.hpp"
#include "support/checks.hpp"
#include "world/state.hpp"

namespace jostle {

using namespace detail;

namespace {

template <class T, class Search>
void build_lists(const WorldState& world, std::size_t rows, const PointIndex& asking, Team& team,
                 Lists<T>& out, const Search& search) {
  std::unique_ptr<ListBuilder> builder = world.indexes.borrow_builder();
  builder->build(rows, asking.in_order(), team, out, search);
  world.indexes.give_back(std::move(builder));
}

std::shared_ptr<const PointIndex> index_of_points(const std::string& name,
                                                  std::span<const Vec3> points,
                                                  const Partition& tiles, Team& team) {
  check_batch(name, points.size());
  for (const Vec3& point : points) {
    if (!in_range(point)) throw_bad_row(name + ": point", &point - points.data(), point);
  }
  const auto index = std::make_shared<PointIndex>();
  index->build(points, tiles, team);
  return index;
}

/// A list for each of `points`, or without them for each slot: all neighbors within the radius, or
/// with `k` the nearest.
void find_neighbors(const std::string& name, const WorldState& world,
                    const std::span<const Vec3>* points, std::optional<int> k, double radius,
                    std::uint64_t mask, NeighborLists& out) {
  if (k) check_reach((name + ": k").c_str(), *k);
  check_reach((name + ": radius").c_str(), radius);
  Team team(world.executor);
  const auto listed = world.indexes.centers(world.query_source(), mask);
  const auto asking = points != nullptr ? index_of_points(name, *points, listed->partition(), team)
                                        : world.indexes.centers(world.query_source(), all_layers);
  std::vector<NeighborSearch> searches(
      team.size(), NeighborSearch({*listed, *asking, points != nullptr ? points->data() : nullptr,
                                   world.bodies, world.kernels, radius, k}));
  build_lists(world, points != nullptr ? points->size() : world.bodies.slots(), *asking, team, out,
              [&](int worker, auto&&... run) { searches[worker].run(run...); });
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
  const auto asking = world.indexes.centers(world.query_source(), all_layers);
  const std::span<const Placed> order = asking->in_order();
  Team team(world.executor);
  build_lists(world, world.bodies.slots(), *asking, team, out,
              [&](int /*worker*/, std::size_t begin, std::size_t end, Buffer<Obstacle>& list,
                  std::uint32_t* sizes) {
                constexpr std::size_t lookahead = 8;
                for (std::size_t n = begin; n < end; ++n) {
                  if (n + lookahead < end)
                    prefetch(world.bodies.settled_position(order[n + lookahead].row));
                  const std::size_t before = list.size();
                  search.obstacles(world.bodies.settled_position(order[n].row), order[n].tile,
                                   distance, list);
                  *sizes++ = static_cast<std::uint32_t>(list.size() - before);
                }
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
