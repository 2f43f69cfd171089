#include <algorithm>
#include <utility>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

TEST(World, StartsEmptyAndCanStepSo) {
  World world({.start_time = -2});
  world.move_all(std::span<const Vec3>{});
  EXPECT_EQ(world.neighbors(1).size(), 0U);
  EXPECT_TRUE(step_gives(world, {}));
  EXPECT_EQ(world.time(), -1);
  EXPECT_TRUE(world.contacts().empty() && world.touching().empty() && world.crossings().empty());
  EXPECT_FALSE(world.raycast({}, {1}));
}

TEST(World, OnePairCanHaveThreeEventsInAStep) {
  World world({.start_time = 10});
  world.add(ball(1));
  const BodyId id = world.add(ball(1, {0, 1}));
  world.step(1);
  world.teleport(id, {-4});
  world.move_to(id, {4});
  ASSERT_TRUE(step_gives(world, {ends_by_edit, begins(0.25), ends(0.75)}));
  EXPECT_EQ(world.events()[0].normal, (Vec3{0, 1, 0}));
  EXPECT_EQ(world.events()[1].normal, (Vec3{-1, 0, 0}));
  EXPECT_EQ(world.events()[2].point, (Vec3{1, 0, 0}));
  EXPECT_EQ(world.events()[2].time, 11.75);
}

TEST(World, AnIndexIsFreeAfterTheSecondStep) {
  World world;
  const BodyId old = world.add({.user_data = 42});
  world.remove(old);
  world.step(1);
  EXPECT_EQ(world.id_at(0), old);
  EXPECT_EQ(world.user_data(old), 42U);
  EXPECT_EQ(world.add({}).index, 1U);
  world.step(1);
  EXPECT_EQ(world.id_at(0), BodyId{});
  const BodyId reused = world.add({});
  EXPECT_TRUE(reused.index == 0 && world.contains(reused) && !world.contains(old));
}

TEST(World, ResultsStayInPlaceUntilTheNextStep) {
  World world;
  const std::vector<BodyId> ids = world.add_all(std::vector{ball(1), ball(1), ball(1, {9})});
  world.step(1);
  const std::span contacts = world.contacts();
  const std::span events = world.events();
  const std::span touching = world.touching();
  world.remove(ids[0]);
  world.add_all(std::vector(50000, ball(1)));
  EXPECT_EQ(contacts[0], (Contact{0, 1}));
  EXPECT_EQ(events[0].a, ids[0]);
  EXPECT_TRUE(std::ranges::equal(touching, std::vector{1, 1, 0}));
}

TEST(World, ACopyRollsBack) {
  World world;
  Scenario scenario(world, support::crowd_of(9000), 1);
  scenario.run(3);
  scenario.stir();
  const World saved = world;
  const Scenario saved_scenario = scenario;
  scenario.run(4);
  const std::uint64_t results = support::results_digest(world);
  const std::uint64_t state = support::state_digest(world);

  world = saved;
  ASSERT_NE(support::state_digest(world), state);
  Scenario(world, saved_scenario).run(4);
  EXPECT_EQ(support::results_digest(world), results);
  EXPECT_EQ(support::state_digest(world), state);
}

TEST(World, OneThatWasMovedFromThrowsUntilItIsAssigned) {
  std::vector<World> worlds(1);
  const BodyId id = worlds[0].add({});
  const World taken = std::move(worlds[0]);
  EXPECT_THROW(worlds[0].step(1), Error);
  EXPECT_THROW((void)worlds[0].contacts(), Error);
  worlds[0] = taken;
  worlds[0] = std::as_const(worlds)[0];
  EXPECT_TRUE(worlds[0].contains(id));
}

TEST(World, StatsAccountForTheStep) {
  World world;
  Scenario(world, support::crowd_of(9000), 1).run(2);
  const StepStats stats = world.stats();
  EXPECT_EQ(stats.bodies, world.body_count());
  EXPECT_TRUE(stats.awake_bodies > 0 && stats.awake_bodies <= stats.bodies);
  EXPECT_TRUE(stats.exact_tests > 0 && stats.exact_tests <= stats.candidates);
  EXPECT_GE(stats.candidates, stats.contacts);
  double total = 0;
  for (const double seconds :
       {stats.binning_seconds, stats.sorting_seconds, stats.search_seconds,
        stats.narrow_phase_seconds, stats.impact_seconds, stats.report_seconds}) {
    EXPECT_GT(seconds, 0);
    total += seconds;
  }
  EXPECT_NEAR(stats.total_seconds, total, 1e-9);
  EXPECT_TRUE(stats.serial_seconds >= 0 && stats.serial_seconds <= stats.total_seconds);
}

TEST(World, UsesTheInstructionSetAndThreadsThatItIsGiven) {
  const std::vector<InstructionSet> supported = supported_instruction_sets();
  EXPECT_EQ(supported.at(0), InstructionSet::scalar);
  EXPECT_EQ(World().instruction_set(), supported.back());
  for (const WorldDef& def : support::every_configuration()) {
    const World world(def);
    EXPECT_EQ(world.instruction_set(), def.instruction_set);
    EXPECT_EQ(world.thread_count(), def.threads);
  }
  int number = 0;
  for (const char* name : {"automatic", "scalar", "sse2", "avx2", "avx512", "neon"}) {
    const auto set = InstructionSet(number++);
    EXPECT_STREQ(to_string(set), name);
    if (set == InstructionSet::automatic || std::ranges::count(supported, set) > 0) continue;
    EXPECT_REJECTED(World({.instruction_set = set}), name);
  }
}

TEST(Library, KnowsItsVersion) { EXPECT_STREQ(version(), JOSTLE_PROJECT_VERSION); }

}  // namespace
}  // namespace jostle::test
