// Layouts that random scenes do not reach: rare layers, distant groups, parked bodies, flat boxes.
#include <cmath>
#include <numeric>
#include <random>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

std::vector<BodyDef> walkers_in_square(int count, Vec3 corner, std::mt19937& random) {
  std::uniform_real_distribution<double> along(0, std::sqrt(count));
  std::vector<BodyDef> defs;
  defs.reserve(count);
  for (int i = 0; i < count; ++i) {
    defs.push_back(ball(0.25, {corner.x + along(random), corner.y + along(random), corner.z}));
  }
  return defs;
}

/// Of the bodies below `listed`, those within `radius` of body i, nearest first.
Indices nearest_by_trial(const std::vector<BodyDef>& defs, std::uint32_t listed, std::uint32_t i,
                         double radius) {
  const auto squared_distance = [&](std::uint32_t j) {
    const double x = defs[j].position.x - defs[i].position.x;
    const double y = defs[j].position.y - defs[i].position.y;
    return x * x + y * y;
  };
  Indices found(listed);
  std::iota(found.begin(), found.end(), 0);
  std::erase_if(found,
                [&](std::uint32_t j) { return j == i || squared_distance(j) > radius * radius; });
  std::ranges::stable_sort(found, {}, squared_distance);
  return found;
}

TEST(AwkwardLayouts, ARareLayerAmongManyTilesIsListedExactly) {
  constexpr std::uint32_t rare = 20;
  for (int seed = 0; seed < 8; ++seed) {
    std::mt19937 random(seed);
    std::vector<BodyDef> defs = walkers_in_square(20000, {}, random);
    for (std::uint32_t i = 0; i < rare; ++i) defs[i].layers = 2;
    World world = stepped(defs);
    const NeighborLists lists = world.neighbors(50, 2);
    ASSERT_LT(std::ranges::max(lists.values()), rare) << "seed " << seed;
    for (std::uint32_t i = 0; i < defs.size(); i += 17) {
      ASSERT_TRUE(std::ranges::is_permutation(lists[i], nearest_by_trial(defs, rare, i, 50)))
          << "seed " << seed << ", body " << i;
    }
  }
}

TEST(AwkwardLayouts, PointsAboveAFlatCrowdAreFartherFromIt) {
  World world;
  world.add_all(std::vector{ball(0.25), ball(0.25, {3}), ball(0.25, {0, 1})});
  world.step(0);
  EXPECT_EQ(world.neighbors_at(std::vector{Vec3{}}, 3)[0].size(), 3U);
  EXPECT_EQ(listed(world.nearest_at(std::vector{Vec3{0, 0, 2}}, 5, 3)[0]), (Indices{0, 2}));
}

TEST(AwkwardLayouts, ListsAreUnharmedByLaterQueriesAndOutliveTheirWorld) {
  std::mt19937 random(1);
  const std::vector<BodyDef> defs = walkers_in_square(500, {}, random);
  NeighborLists kept;
  {
    World world = stepped(defs);
    EXPECT_EQ(world.nearest(4, HUGE_VAL).values().size(), 2000U);
    kept = world.nearest(3, HUGE_VAL);  // In the memory of the lists just dropped.
    EXPECT_EQ(world.nearest(2, HUGE_VAL).values().size(), 1000U);
  }
  for (std::uint32_t i = 0; i < defs.size(); ++i) {
    Indices expected = nearest_by_trial(defs, 500, i, HUGE_VAL);
    expected.resize(3);
    ASSERT_EQ(listed(kept[i]), expected) << "body " << i;
  }
}

TEST(AwkwardLayouts, TheNearestOfADistantTeamAreFound) {
  constexpr std::uint32_t team = 4000;
  std::mt19937 random(1);
  std::vector<BodyDef> defs = walkers_in_square(team, {}, random);
  for (BodyDef& def : defs) def.layers = 2;
  std::ranges::copy(walkers_in_square(team, {300, 40}, random), std::back_inserter(defs));
  World world = stepped(defs);
  const NeighborLists lists = world.nearest(3, HUGE_VAL, 2);
  for (std::uint32_t i = 0; i < defs.size(); i += 97) {
    Indices expected = nearest_by_trial(defs, team, i, HUGE_VAL);
    expected.resize(3);
    ASSERT_EQ(listed(lists[i]), expected) << "body " << i;
  }
}

// The density varies a thousandfold. Half of the bodies stand on a grid, or a hair off it, so clear
// orders, ties and orders that only doubles can tell stand side by side.
TEST(AwkwardLayouts, TheNearestInAGatheringWithTiesAreExact) {
  constexpr std::uint32_t count = 3000;
  std::mt19937 random(1);
  std::normal_distribution<double> spread(0, 4);
  std::uniform_int_distribution<int> hair(-1, 1);
  std::vector<BodyDef> defs;
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto coordinate = [&] {
      const double drawn = spread(random);
      return i % 2 == 0 ? drawn : std::round(drawn * 4) / 4 + hair(random) * 0x1p-22;
    };
    defs.push_back(ball(0.01, {coordinate(), coordinate()}));
  }
  constexpr std::uint32_t stride = 7;
  std::vector<Indices> expected;
  for (std::uint32_t i = 0; i < count; i += stride)
    expected.push_back(nearest_by_trial(defs, count, i, 3));

  for (const WorldDef& def : support::every_configuration()) {
    const World world = stepped(defs, def);
    for (const std::size_t k : {1, 10, 40, 130}) {
      const NeighborLists lists = world.nearest(static_cast<int>(k), 3);
      for (std::uint32_t i = 0; i < count; i += stride) {
        Indices nearest = expected[i / stride];
        nearest.resize(std::min(k, nearest.size()));
        ASSERT_EQ(listed(lists[i]), nearest) << "body " << i << ", k " << k;
      }
    }
  }
}

TEST(AwkwardLayouts, SlantedWallsAndGatesMissNobodyNearTheLargestCoordinate) {
  constexpr double far = 9e11;
  constexpr std::size_t people = 500;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit(0.05, 0.95);
  for (int trial = 0; trial < 400; ++trial) {
    const Vec3 run{10 + 10 * unit(random), 10 + 10 * unit(random)};
    World world({.threads = 1});
    world.add(wall({far, far}, {far + run.x, far + run.y}, 0.2, 3));
    world.add_gate({{far, far}, {far + run.x, far + run.y}});
    for (std::size_t i = 0; i < people; ++i) {
      const double t = unit(random);
      const Vec3 on_line{far + t * run.x, far + t * run.y};
      BodyDef person = ball(0.25, {on_line.x + 0.02, on_line.y - 0.02});
      person.layers = 2;
      person.mask = 1;
      world.move_to(world.add(person), {on_line.x - 0.02, on_line.y + 0.02});
    }
    world.step(1);
    ASSERT_EQ(world.contacts().size(), people) << "trial " << trial;
    ASSERT_EQ(world.crossings().size(), people) << "trial " << trial;
  }
}

// Across these walls, their bounds are thinner than a float's spacing, or little thicker.
TEST(AwkwardLayouts, LongWallsWithoutThicknessMissNobody) {
  CheckedWorld world({WorldDef{}});
  Scenario scenario(world, {.bodies = 3000, .half_extent = {12, 40, 0}, .fixed = 0, .gates = 0}, 1);
  for (int n = 0; n < 120; ++n) {
    const double x = scenario.random.uniform(-12, 12), y = scenario.random.uniform(-40, 40);
    const double lean = n % 3 == 0 ? 0 : scenario.random.magnitude(-22, -12);
    world.add(n % 2 == 0 ? wall({-12, y, -1}, {12, y + lean, -1}, 0, 2)
                         : wall({x, -40, -1}, {x + lean, 40, -1}, 0, 2));
  }
  EXPECT_NO_THROW(scenario.run(2));
  EXPECT_GT(world.tally.contacts, 5000U);
}

TEST(AwkwardLayouts, AGroupAddedFarAwayGetsTilesOfItsOwn) {
  std::mt19937 random(1);
  std::vector<BodyDef> defs = walkers_in_square(30000, {}, random);
  World world;
  world.add_all(defs);
  world.step(1);
  const std::vector<BodyDef> group = walkers_in_square(1500, {1e9, 1e9}, random);
  world.add_all(group);
  defs.insert(defs.end(), group.begin(), group.end());
  std::vector<Vec3> positions;
  std::ranges::transform(defs, std::back_inserter(positions), &BodyDef::position);
  for (int step = 0; step < 2; ++step) {
    for (Vec3& position : positions) position.x += 0.01;
    world.move_all(positions);
    world.step(1);
  }
  EXPECT_LT(world.stats().exact_tests, group.size());
}

TEST(AwkwardLayouts, BodiesParkedWithAnEmptyMaskAreNotSearchedButStillTimed) {
  BodyDef parked = ball(1);
  parked.mask = 0;
  World world;
  const std::vector<BodyId> ids = world.add_all(std::vector(5000, parked));
  world.step(1);
  EXPECT_EQ(world.stats().candidates, 0U);
  world.add_gate({{3, -1}, {3, 1}});
  world.move_to(ids[7], {4});
  world.step(1);
  ASSERT_EQ(world.crossings().size(), 1U);
  EXPECT_EQ(world.crossings()[0].body, ids[7]);
}

TEST(AwkwardLayouts, FlatTurnedBoxesMeetWithANormalInTheirPlane) {
  for (const bool mover_first : {true, false}) {
    World world;
    if (!mover_first) world.add(block({1, 9, 0}, {5}));
    const BodyId mover = world.add({.shape = Shape::box({1, 1, 0}, eighth_turn)});
    if (mover_first) world.add(block({1, 9, 0}, {5}));
    world.move_to(mover, {4.4});
    world.step(1);
    ASSERT_EQ(world.events().size(), 1U);
    EXPECT_TRUE(near(world.events()[0].normal, {mover_first ? 1.0 : -1.0}));
  }
}

}  // namespace
}  // namespace jostle::test
