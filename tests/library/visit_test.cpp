// World::visit, and what a NearQuery asks of it and of the lists.
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

std::vector<BodyDef> points_along_x(std::initializer_list<double> places) {
  std::vector<BodyDef> defs;
  for (const double x : places) defs.push_back({.position = {x}});
  return defs;
}

/// Points a meter apart, in rows of 100.
std::vector<BodyDef> square_lattice(int count) {
  std::vector<BodyDef> defs(count);
  for (int n = 0; n < count; ++n) defs[n].position = {n % 100 * 1.0, std::floor(n / 100.)};
  return defs;
}

std::vector<Indices> all_neighbors(const World& world, const NearQuery& query) {
  NeighborLists lists;
  world.neighbors(query, lists);
  std::vector<Indices> rows;
  for (std::size_t row = 0; row < lists.size(); ++row) rows.push_back(listed(lists[row]));
  return rows;
}

TEST(Visit, DeliversOffsetsDistancesAndColumns) {
  struct Person {
    double mass;
    std::int32_t team;
  };
  const std::vector<Person> people{{70, 1}, {80.5, 2}, {NAN, 0}, {NAN, 0}};
  const World world =
      stepped(std::array{ball(0.2, {5e6, 0, 1}), ball(0.2, {5e6 + 3, 4, 1}),
                         as_fixed(cube(2, {5e6 - 3, 0, 1})), as_trigger(cube(2e7))});
  const std::vector<support::Visited> rows = support::record_visit(
      world, {.radius = 5,
              .obstacle_distance = 2,
              .columns = {{people, &Person::mass}, {people, &Person::team}, 0.25}});
  EXPECT_EQ(rows[0].neighbors, (std::vector<Near>{{1, 3, 4, 0, 5}}));
  EXPECT_EQ(rows[0].columns, (std::vector<float>{80.5, 2, 0.25}));
  EXPECT_EQ(rows[0].obstacles, (std::vector<Near>{{2, -2, 0, 0, 2}}));
  EXPECT_EQ(rows[1].neighbors, (std::vector<Near>{{0, -3, -4, 0, 5}}));
  EXPECT_TRUE(rows[1].obstacles.empty());
  EXPECT_EQ(rows[2].calls + rows[3].calls, 0);
}

TEST(Visit, SeesNobodyBeforeTheFirstStep) {
  World world;
  const NearQuery query{.radius = HUGE_VAL, .k = 3, .obstacle_distance = HUGE_VAL};
  EXPECT_TRUE(support::record_visit(world, query).empty());
  world.add_all(points_along_x({0, 1}));
  EXPECT_EQ(support::record_visit(world, query)[0].calls, 0);
  EXPECT_EQ(all_neighbors(world, query), (std::vector<Indices>{{}, {}}));
}

TEST(Visit, AnExceptionComesOutAndEndsIt) {
  support::allow_eight_threads();
  for (const int threads : {1, 8}) {
    const World world = stepped(square_lattice(20000), {.threads = threads});
    for (const NearQuery& query : {NearQuery{.radius = 1}, NearQuery{.obstacle_distance = 1}}) {
      std::atomic<int> calls = 0;
      const auto fail = [&](const Nearby& /*nearby*/) {
        if (++calls > 100) throw std::domain_error("the caller's own");
      };
      EXPECT_THROW(world.visit(query, fail), std::domain_error);
      EXPECT_LE(calls, 100 + threads);
    }
    std::atomic<std::size_t> neighbors = 0;
    world.visit({.radius = 1}, [&](const Nearby& nearby) { neighbors += nearby.neighbors.size(); });
    EXPECT_EQ(neighbors, 2 * (99 * 200 + 100 * 199));
  }
}

// More masks than the world keeps an index for, so the one that the visit reads is pushed out.
TEST(Visit, TheCallbackMayMakeConstCalls) {
  support::allow_eight_threads();
  for (const int threads : {1, 8}) {
    const World world = stepped(square_lattice(9000), {.threads = threads});
    const std::vector<Indices> expected = all_neighbors(World(world), {.radius = 1});
    world.visit({.radius = 1, .mask = 1}, [&](const Nearby& nearby) {
      if (nearby.index % 700 != 0) return;
      const BodyId id = world.id_at(nearby.index);
      const Vec3 at = world.position(id);
      EXPECT_EQ(world.raycast(at, {200, at.y}, {.ignore = id})->body.index, nearby.index + 1);
      EXPECT_EQ(listed(world.nearest_at({&at, 1}, 1, 1, 2 * nearby.index + 1)[0]),
                Indices{id.index});
      std::atomic<int> calls = 0;
      world.visit({.radius = 0}, [&](const Nearby& /*inner*/) { ++calls; });
      EXPECT_EQ(calls, 9000);
      EXPECT_TRUE(std::ranges::equal(nearby.neighbors, expected[nearby.index], {}, &Near::index));
    });
  }
}

TEST(Visit, SumDropsWhatItComputesForOtherBodies) {
  constexpr int count = 70;
  const World world = stepped(square_lattice(count));
  // Lists of every length from 0 on, so that each number of surplus lanes occurs.
  std::vector<std::int32_t> k(count);
  std::iota(k.begin(), k.end(), 0);
  const NearQuery query{.radius = HUGE_VAL, .k = k, .columns = {k}};
  std::atomic<int> calls = 0;
  world.visit(query, [&](const Nearby& nearby) {
    ++calls;
    const auto own = float(nearby.index);
    std::array<float, 3> expected{};
    for (const auto& neighbor : nearby.neighbors) {
      expected = {expected[0] + 1, expected[1] + neighbor.dx, expected[2] + neighbor.column(0)};
    }
    EXPECT_EQ(expected[0], own);
    EXPECT_EQ(nearby.neighbors.sum([&](const NearSpan::Entry& entry) {
      EXPECT_LT(entry.index, count);
      const bool is_own = entry.dx == float(entry.index) - own;
      return is_own ? std::array{1.0F, entry.dx, entry.column(0)} : std::array{NAN, INFINITY, 1e9F};
    }),
              expected);
    EXPECT_EQ(nearby.neighbors.sum([](const Near& entry) { return entry.dx; }), expected[1]);
    EXPECT_EQ(nearby.obstacles.sum([](const Near& /*entry*/) { return NAN; }), 0);
  });
  EXPECT_EQ(calls, count);
}

TEST(NearQueries, EachBodyHasItsOwnRadiusAndK) {
  const World world = stepped(points_along_x({0, 1, 2, 4}));
  const std::vector<float> radius{4, 1, 0, 2};
  const std::vector<std::int32_t> k{2, 1, 5, 0};
  EXPECT_EQ(all_neighbors(world, {.radius = radius}),
            (std::vector<Indices>{{1, 2, 3}, {0, 2}, {}, {2}}));
  EXPECT_EQ(all_neighbors(world, {.radius = radius, .k = k}),
            (std::vector<Indices>{{1, 2}, {0}, {}, {}}));
  EXPECT_EQ(all_neighbors(world, {.radius = radius, .pairs_once = true}),
            (std::vector<Indices>{{1, 2, 3}, {2}, {}, {2}}));
  EXPECT_EQ(all_neighbors(world, {.radius = 9, .k = 1, .pairs_once = true}),
            (std::vector<Indices>{{1}, {}, {1}, {2}}));
}

TEST(NearQueries, TheNearestVisibleMayBeFartherThanTheHidden) {
  std::vector<BodyDef> defs = points_along_x({0, 1, -3});
  defs.push_back(wall({0.5, -1, -1}, {0.5, 1, -1}, 0, 2));
  defs.push_back(as_fixed(as_trigger(cube(1, {-1}))));
  const World world = stepped(defs);
  NearQuery query{.radius = 5, .k = 1, .visible_only = true};
  EXPECT_EQ(all_neighbors(world, query), (std::vector<Indices>{{2}, {}, {0}, {}, {}}));
  query.obstacle_mask = 2;
  EXPECT_EQ(all_neighbors(world, query), (std::vector<Indices>{{1}, {0}, {0}, {}, {}}));
}

TEST(NearQueries, MaxListedIsExactAndSparesAVisit) {
  std::vector<BodyDef> defs = square_lattice(9000);
  defs.insert(defs.end(), 2, as_fixed(cube(1000)));
  const NearQuery query{.radius = 2, .k = 2, .obstacle_distance = 1};
  const std::vector<Vec3> points(9000);
  NeighborLists indices;
  NearLists entries;
  ObstacleLists obstacles;
  const std::function<void(const World&)> calls[] = {
      [&](const World& world) { world.nearest(2, 2, indices); },
      [&](const World& world) { world.neighbors(query, entries); },
      [&](const World& world) { world.neighbors_at(points, query, indices); },
      [&](const World& world) { world.obstacles(query, entries); },
      [&](const World& world) { world.obstacles(1, obstacles); }};
  const World roomy = stepped(defs, {.max_listed = 18000});
  World tight;
  tight = stepped(defs, {.max_listed = 17999});
  const auto lists = [&] { return support::Digest()(indices, entries, obstacles).value(); };
  for (const auto& call : calls) {
    call(roomy);
    const std::uint64_t before = lists();
    try {
      call(World(tight));
      ADD_FAILURE() << "the lists were not refused";
    } catch (const LimitExceeded& error) {
      EXPECT_TRUE(std::string(error.what()).find("max_listed") != std::string::npos);
    }
    EXPECT_EQ(lists(), before);
  }
  EXPECT_EQ(obstacles.values().size(), 18000U);
  EXPECT_EQ(support::record_visit(tight, query)[8999].obstacles.size(), 2U);
  EXPECT_EQ(tight.nearest(1, 2).values().size(), 9000U);
}

TEST(NearQueries, BodiesParkedOnOneSpotListTheLowestIndices) {
  constexpr std::uint32_t walkers = 10000, parked = 30000;
  std::vector<BodyDef> defs = square_lattice(walkers);
  defs.insert(defs.end(), parked,
              {.shape = Shape::sphere(0.2), .position = {50.25, 50}, .mask = 0});
  const NeighborLists lists = stepped(defs).nearest(3, 2);
  EXPECT_EQ(listed(lists[0]), (Indices{1, 100, 101}));
  EXPECT_EQ(listed(lists[5051]), (Indices{walkers, walkers + 1, walkers + 2}));
  EXPECT_EQ(listed(lists[walkers + 1]), (Indices{walkers, walkers + 2, walkers + 3}));
  EXPECT_EQ(listed(lists[walkers + parked - 1]), (Indices{walkers, walkers + 1, walkers + 2}));
  EXPECT_EQ(lists.values().size(), 3 * defs.size());
}

}  // namespace
}  // namespace jostle::test
