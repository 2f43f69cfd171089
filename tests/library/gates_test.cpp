#include <string>

#include "library/fixtures.hpp"
#include "oracle/gate.hpp"

namespace jostle::test {
namespace {

/// Seen from above, left of it is +y.
constexpr GateDef door{.from = {-1, 0}, .to = {1, 0}};

/// Walks a path through the door, and gives a character for each leg: + or - for a crossing.
std::string walk_through_door(const std::vector<Vec3>& path) {
  World world;
  world.add_gate(door);
  const BodyId walker = world.add(ball(0.25, path[0]));
  GateTracker tracker(door);
  std::string legs;
  for (std::size_t i = 1; i < path.size(); ++i) {
    world.move_to(walker, path[i]);
    world.step(1);
    const auto passage = tracker.advance(path[i - 1], path[i]);
    EXPECT_EQ(world.crossings().size(), passage ? 1U : 0U) << "leg " << i;
    legs += world.crossings().empty() ? '.' : world.crossings()[0].direction > 0 ? '+' : '-';
  }
  return legs;
}

TEST(Gates, ACrossingHasItsTimePointAndDirection) {
  World world({.start_time = 10});
  const GateId gate = world.add_gate(door);
  const BodyId id = world.add(ball(5, {0, -1, 8}));
  world.move_to(id, {2, 3, 12});
  world.step(2);
  ASSERT_EQ(world.crossings().size(), 1U);
  EXPECT_EQ(world.crossings()[0], (Crossing{10.5, 0.25, gate, id, {0.5, 0, 9}, 1}));
  EXPECT_TRUE(world.events().empty());
}

TEST(Gates, OnlyTheLineBetweenThePostsCounts) {
  EXPECT_EQ(walk_through_door({{0, -1}, {0, 1}, {0, -1}}), "+-");
  EXPECT_EQ(walk_through_door({{1.5, -1}, {1.5, 1}, {-1, 1}, {-1, -1}}), "..-");
  EXPECT_EQ(walk_through_door({{-3, -1}, {3, 1}, {3, -1}}), "+.");
}

TEST(Gates, ACenterOnTheLineCrossesWhenItLeavesToTheOtherSide) {
  EXPECT_EQ(walk_through_door({{0, -1}, {0, 0}, {0, 0}, {0.5, 0}, {0, 1}}), "...+");
  EXPECT_EQ(walk_through_door({{0, -1}, {0, 0}, {0, -1}}), "..");
  EXPECT_EQ(walk_through_door({{0, -1}, {0, 0}, {2, 0}, {0, 0}, {0, 1}}), "...+");
}

TEST(Gates, ACenterThatStartsOnTheLineOrMeetsItBeyondThePostsHasNoSide) {
  EXPECT_EQ(walk_through_door({{0, 0}, {0, 1}}), ".");
  EXPECT_EQ(walk_through_door({{2, -1}, {2, 0}, {0, 0}, {0, 1}}), "...");
  EXPECT_EQ(walk_through_door({{0, -1}, {0, 0}, {2, 0}, {2, 1}}), "...");
}

TEST(Gates, ATeleportCrossesNothingAndForgetsTheSide) {
  World world;
  world.add_gate(door);
  const BodyId id = world.add({.position = {0, 1}});
  world.step(1);
  world.teleport(id, {0, -1});
  world.move_to(id, {0, 0});
  world.step(1);
  EXPECT_TRUE(world.crossings().empty());

  World undisturbed = world;
  world.teleport(id, {0.5, 0});
  for (World* each : {&world, &undisturbed}) {
    each->move_to(id, {0, 1});
    each->step(1);
  }
  EXPECT_TRUE(world.crossings().empty());
  ASSERT_EQ(undisturbed.crossings().size(), 1U);
  EXPECT_EQ(undisturbed.crossings()[0].time, 2);
}

TEST(Gates, LeftFollowsTheRightHandWhicheverAxisIsUp) {
  const auto direction = [](const GateDef& gate, const Vec3& toward) {
    return GateTracker(gate).advance(support::scaled(toward, -1), toward).value().direction;
  };
  EXPECT_EQ(direction({{0, -1, 0}, {0, 1, 0}, Axis::x}, {0, 0, 1}), 1);
  EXPECT_EQ(direction({{-1, 0, 0}, {1, 0, 0}, Axis::y}, {0, 0, 1}), -1);
  EXPECT_EQ(direction({{-1, 0, 0}, {1, 0, 0}, Axis::z}, {0, 1, 0}), 1);
}

TEST(Gates, ATrackerAgreesWithTheOracleOnAGrid) {
  const Recipe recipe{.half_extent = {1, 1, 1}, .speed = 0.6, .grid = 0.5, .fast = 0.3};
  support::Random random(1);
  int crossings = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const GateDef gate = recipe.gate(random);
    GateTracker tracker(gate);
    int side = 0;
    Vec3 from = recipe.position(random);
    for (int leg = 0; leg < 50; ++leg) {
      const Vec3 to = recipe.destination(random, from);
      const auto expected = oracle::pass_gate(gate, from, to, side);
      const auto found = tracker.advance(from, to);
      ASSERT_EQ(found.has_value(), expected.has_value()) << "trial " << trial << ", leg " << leg;
      from = to;
      if (!found) continue;
      ++crossings;
      ASSERT_EQ(found->direction, expected->direction);
      ASSERT_NEAR(found->fraction, double(expected->fraction), 1e-15);
    }
  }
  EXPECT_GT(crossings, 2000);
}

}  // namespace
}  // namespace jostle::test
