// When few bodies change for a few steps, the rest move to a kept index. These runs enter that
// state, churn in it and leave it.
#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

std::vector<WorldDef> two_configurations() {
  const std::vector<WorldDef> all = support::every_configuration();
  return {all.back(), all.front()};
}

void play_phase(Scenario<CheckedWorld>& scenario, double moving, double edited, int steps) {
  scenario.recipe.moving = moving;
  scenario.recipe.edited = edited;
  scenario.run(steps);
}

TEST(Resting, LongRunsOfChangingActivityAgreeWithTheOracle) {
  for (int seed = 1; seed <= 3; ++seed) {
    CheckedWorld world(two_configurations());
    Recipe recipe = support::crowd_of(2600);
    recipe.fast = 0.02;
    recipe.grid = seed == 2 ? 0.125 : 0;
    recipe.turned = seed == 3 ? 0.3 : 0;
    recipe.long_boxes = 0.01;
    Scenario scenario(world, recipe, seed);
    for (const double moving : {0.005, 0.0, 0.03, 1.0, 0.001, 0.12, 0.01}) {
      ASSERT_NO_THROW({
        play_phase(scenario, moving, moving < 0.1 ? moving / 2 : 0.002, moving == 1 ? 2 : 16);
        world.check_queries(scenario.probe(10));
      }) << "seed "
         << seed << ", moving " << moving;
    }
    EXPECT_GT(world.tally.resting_steps, 20U);
    EXPECT_LT(world.tally.resting_steps, world.tally.steps - 2);
  }
}

TEST(Resting, ManyTilesAgreeWithTheOracle) {
  CheckedWorld world(support::every_configuration());
  Scenario scenario(world, support::crowd_of(13000), 1);
  scenario.recipe.fast = 0.05;
  ASSERT_NO_THROW(play_phase(scenario, 0.005, 0.002, 16));
  ASSERT_NO_THROW(world.check_queries(scenario.probe(20)));
  ASSERT_NO_THROW(play_phase(scenario, 0.5, 0.002, 2));
  EXPECT_GT(world.tally.resting_steps, 5U);
}

TEST(Resting, TheSameFewMoversWalkThroughSleepers) {
  CheckedWorld world(two_configurations());
  Scenario scenario(world, support::crowd_of(3000), 1);
  std::vector<BodyId> movers(30);
  for (BodyId& id : movers) id = world.add(ball(0.3, scenario.recipe.position(scenario.random)));
  for (int step = 0; step < 80; ++step) {
    for (const BodyId id : movers) {
      world.move_to(id, support::sum(world.body(id).position, {0.15, step < 40 ? 0.1 : -0.1}));
    }
    ASSERT_NO_THROW(world.step(0.02));
  }
  EXPECT_GT(world.tally.resting_steps, 60U);
  EXPECT_GT(world.tally.motion_events, 500U);
}

TEST(Resting, BulkEditsAndCopiesReachSleepers) {
  CheckedWorld world(two_configurations());
  Scenario scenario(world, support::crowd_of(3000), 1);
  for (const double teleported : {0.0, 0.01, 1.0}) {
    ASSERT_NO_THROW(play_phase(scenario, 0.002, 0, 12));
    scenario.recipe.moving = teleported;
    world.teleport_all(scenario.destinations());
    world.worlds[0] = World(world.worlds[0]);
    ASSERT_NO_THROW(world.step(1));
  }
  EXPECT_GT(world.tally.resting_steps, 6U);
}

TEST(Resting, SleepersCountTowardMaxPairs) {
  CheckedWorld world({WorldDef{.max_pairs = 1500}});
  for (int i = 0; i < 3000; ++i) world.add(ball(0.5, {2.0 * i - i % 2}));
  for (int i = 0; i < 12; ++i) world.step(1);
  ASSERT_GT(world.tally.resting_steps, 0U);
  const BodyId extra = world.add(ball(0.5, {0, 1}));
  ASSERT_NO_THROW(world.step(1));
  EXPECT_EQ(world.tally.refusals, 1U);
  world.teleport(extra, {0, 5});
  world.remove(world.id_at(7));
  ASSERT_NO_THROW(world.step(1));
  EXPECT_EQ(world.worlds[0].contacts().size(), 1499U);
}

}  // namespace
}  // namespace jostle::test
