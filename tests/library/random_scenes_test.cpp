// Seeded scenes with edits, against the oracle, on every instruction set at 1, 2 and 8 threads.
#include <algorithm>
#include <cmath>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

using support::crowd_of;

struct RandomScene {
  const char* name;
  Recipe recipe;
  int seeds = 1, steps = 4;
};

std::ostream& operator<<(std::ostream& out, const RandomScene& scene) { return out << scene.name; }

// The scenes of 9,000 bodies and more span several tiles.
std::vector<RandomScene> random_scenes() {
  return {
      {"Mixed", {}, 6, 10},
      {"FewBodies", {.bodies = 9, .half_extent = {1, 1, 0.3}, .edited = 0.2}, 40, 10},
      {"TurnedBoxes", {.boxes = 0.7, .turned = 0.7, .long_boxes = 0.03}, 4, 6},
      {"ExactTouches", {.half_extent = {4, 4, 0.5}, .speed = 0.6, .grid = 0.25}, 6, 10},
      {"FarFromTheOrigin", {.center = {5e6, -3e9, 9e11}, .turned = 0.2}, 3, 6},
      {"Microscopic",
       {.half_extent = {6e-6, 6e-6, 1e-6}, .smallest = -23, .largest = -22, .speed = 3e-7},
       2},
      {"Astronomic",
       {.half_extent = {4e11, 4e11, 4e10}, .smallest = 33, .largest = 34, .speed = 2e10},
       2},
      {"EveryoneFast", {.bodies = 200, .fast = 1}, 3},
      {"EveryoneOnOneLine", {.bodies = 9000, .half_extent = {4000, 0, 0}, .fast = 0}},
      {"FlatWithXUp", {.bodies = 2000, .half_extent = {0, 16, 16}}},
      {"FlatWithYUp", {.bodies = 9000, .half_extent = {34, 0, 34}, .speed = 0.1, .fast = 0}},
      {"Crowd", crowd_of(30000), 1, 3},
      {"CrowdOfEqualSpheres",
       {.bodies = 12000,
        .half_extent = {40, 40, 0},
        .smallest = -2,
        .speed = 0.03,
        .boxes = 0,
        .points = 0,
        .fixed = 0,
        .triggers = 0,
        .filtered = 0,
        .moving = 1,
        .edited = 0,
        .fast = 0,
        .gates = 0}},
      {"Pileup",
       {.bodies = 250, .half_extent = {0.2, 0.2, 0.2}, .speed = 0.2, .edited = 0.1},
       1,
       2},
      {"Swarm", {.bodies = 14000, .half_extent = {12, 12, 12}, .speed = 0.1, .fast = 0.001}},
      {"ExactTouchesAcrossTiles",
       {.bodies = 10000, .half_extent = {40, 40, 0}, .grid = 0.25, .fast = 0},
       1,
       3},
      {"SlantedWalls",
       {.bodies = 9000,
        .half_extent = {50, 50, 0},
        .boxes = 0.1,
        .turned = 0.8,
        .long_boxes = 0.05,
        .fixed = 0.3,
        .fast = 0.001,
        .gates = 12},
       1,
       3},
      {"SizesOverFourOrdersOfMagnitude",
       {.bodies = 9000,
        .half_extent = {400, 400, 0},
        .smallest = -11,
        .largest = 2,
        .fast = 0.001}},
      {"KnotOfTinyBodies",
       {.bodies = 10000,
        .half_extent = {100, 100, 0},
        .smallest = -12,
        .largest = -6,
        .speed = 0.01,
        .fast = 0.0005,
        .clustered = 0.7}},
      {"RidingATrain",
       {.bodies = 9000,
        .half_extent = {34, 34, 0},
        .speed = 0.03,
        .drift = {2, 0.5, 0},
        .fixed = 0.02,
        .moving = 1,
        .fast = 0}},
  };
}

class AgreesWithTheOracle : public testing::TestWithParam<RandomScene> {};

TEST_P(AgreesWithTheOracle, InStepsAndQueries) {
  const RandomScene& scene = GetParam();
  CheckedWorld empty(support::every_configuration());
  for (int seed = 1; seed <= scene.seeds; ++seed) {
    CheckedWorld world = empty;
    Scenario scenario(world, scene.recipe, seed);
    ASSERT_NO_THROW({
      scenario.run(scene.steps);
      world.check_queries(scenario.probe(40));
      scenario.stir();
      world.check_queries(scenario.probe(40));
    }) << "seed "
       << seed;
    empty.tally = world.tally;
  }
  EXPECT_GT(empty.tally.contacts, 100U);
  EXPECT_GT(empty.tally.motion_events, 100U);
  EXPECT_GT(empty.tally.edit_events, 100U);
}

INSTANTIATE_TEST_SUITE_P(Scene, AgreesWithTheOracle, testing::ValuesIn(random_scenes()),
                         testing::PrintToStringParamName());

/// Draws the proportions themselves, to reach mixtures that nobody thought of.
Recipe any_recipe(support::Random& random) {
  const auto share = [&] { return random.chance(0.4) ? 0 : random.magnitude(-6, -1); };
  const double bodies = random.magnitude(5, 13);
  const bool flat = random.chance(0.5), on_grid = random.chance(0.3);
  const double side = flat ? std::sqrt(bodies) : std::cbrt(bodies);
  const Vec3 half{side * random.uniform(0.3, 1), side * random.uniform(0.3, 1),
                  flat ? 0 : side / 2};
  return {.bodies = std::size_t(bodies),
          .half_extent = half,
          .center = random.chance(0.5) ? Vec3{} : Vec3{0x1p22, -0x1p30, 0},
          .smallest = random.integer(-9, -2),
          .largest = random.integer(-2, -1),
          .speed = random.magnitude(-6, 0),
          .drift = {random.chance(0.2) ? 3.0 : 0, 0, 0},
          .grid = on_grid ? 0.25 : 0,
          .boxes = share(),
          .turned = on_grid ? 0 : share(),
          .long_boxes = share() * 30 / bodies,
          .points = share(),
          .fixed = share(),
          .triggers = share(),
          .filtered = share(),
          .moving = random.chance(0.5) ? 1 : share() / 4,
          .edited = share() / 16,
          .fast = share() * 100 / bodies,
          .gates = random.integer(0, 1) * 3};
}

TEST(RandomScenes, OfRandomProportions) {
  const std::vector<WorldDef> configurations = support::every_configuration();
  support::Tally tally;
  for (int seed = 1; seed <= seed_count(12); ++seed) {
    support::Random random(seed);
    CheckedWorld world({configurations.back(), configurations[seed % configurations.size()]});
    world.tally = tally;
    Scenario scenario(world, any_recipe(random), seed);
    ASSERT_NO_THROW({
      scenario.run(scenario.recipe.moving < 1 ? 7 : 3);
      scenario.stir();
      world.check_queries(scenario.probe(20));
    }) << "seed "
       << seed;
    tally = world.tally;
  }
  EXPECT_GT(std::min({tally.contacts, tally.motion_events, tally.edit_events}), 100U);
}

// Large enough to split every parallel loop, and to fill the neighbor lists in several blocks.
TEST(RandomScenes, AHundredAndFortyThousandBodies) {
  support::allow_eight_threads();
  CheckedWorld world({WorldDef{.threads = 8}});
  Scenario scenario(world,
                    {.bodies = 140000, .half_extent = {700, 40, 0}, .speed = 0.05, .fast = 0}, 1);
  ASSERT_NO_THROW(scenario.run(2));
  support::Probe probe = scenario.probe(10);
  probe.filter.mask = all_layers;
  probe.radius = 5.5;
  ASSERT_NO_THROW(world.check_queries(probe));
  EXPECT_GT(world.tally.contacts, 100000U);
}

TEST(RandomScenes, EveryoneFarFromEveryone) {
  CheckedWorld world(support::every_configuration());
  Scenario scenario(world, {.bodies = 9000, .half_extent = {9e11, 9e11, 9e11}}, 1);
  world.add(ball(1, {-7e11}));
  world.add(ball(1, {-7e11, 2}));
  ASSERT_NO_THROW(scenario.run(3));
  ASSERT_NO_THROW(world.check_queries(scenario.probe(40)));
  EXPECT_GT(world.tally.contacts, 0U);
}

TEST(RandomScenes, AGroundBoxUnderEveryone) {
  CheckedWorld world(support::every_configuration());
  world.add(as_fixed(block({2e6, 2e6, 2}, {0, 0, -1.1})));
  Scenario scenario(world, crowd_of(9000), 1);
  ASSERT_NO_THROW(scenario.run(3));
  ASSERT_NO_THROW(world.check_queries(scenario.probe(40)));
  EXPECT_GT(world.tally.contacts, 3 * 6000U);
}

// The tiles that fit one step are badly unbalanced in the next.
TEST(RandomScenes, ACrowdThatGrowsMigratesAndShrinks) {
  CheckedWorld world({WorldDef{.threads = 2}, WorldDef{.threads = 1}});
  Scenario scenario(world, crowd_of(3000), 1);
  ASSERT_NO_THROW(scenario.run(2));

  scenario.recipe.center = {50, 0, 0};
  scenario.recipe.half_extent = {40, 40, 0};
  scenario.add_bodies(12000);
  ASSERT_NO_THROW(scenario.run(2));

  scenario.recipe.drift = {-3000, 1000, 0};
  scenario.recipe.moving = 1;
  world.teleport_all(scenario.destinations());
  scenario.recipe.drift = {};
  scenario.recipe.fast = 0;
  ASSERT_NO_THROW(scenario.run(2));

  for (std::uint32_t index = 500; index < world.slot_count(); ++index) {
    if (world.contains(world.id_at(index))) world.remove(world.id_at(index));
  }
  ASSERT_NO_THROW(scenario.run(3));
  scenario.add_bodies(8000);
  ASSERT_NO_THROW(scenario.run(2));
  EXPECT_LT(world.slot_count(), 15500U);
}

}  // namespace
}  // namespace jostle::test
