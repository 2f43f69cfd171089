// Each test stands for a kind of fault that users of other collision libraries have reported.
#include <algorithm>
#include <array>
#include <limits>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

/// The irrational answers below are written to eight places.
constexpr double eight_places = 1e-8;

class KnownFault : public testing::Test {
 protected:
  BodyId add_moving(const BodyDef& def, Vec3 to) {
    const BodyId id = world.add(def);
    world.move_to(id, to);
    return id;
  }

  World world;
};

TEST_F(KnownFault, RemovalEndsTheContactWithTheOldId) {
  const BodyId stays = world.add(ball(1)), goes = world.add(ball(1, {1}));
  ASSERT_TRUE(step_gives(world, {begins_by_edit}));
  world.remove(goes);
  ASSERT_TRUE(step_gives(world, {ends_by_edit}));
  EXPECT_EQ(world.events()[0].a, stays);
  EXPECT_EQ(world.events()[0].b, goes);
  EXPECT_TRUE(step_gives(world, {}));
}

TEST_F(KnownFault, RefilteringEndsTheContact) {
  world.add(ball(1));
  const BodyId id = world.add(ball(1, {1}));
  ASSERT_TRUE(step_gives(world, {begins_by_edit}));
  world.set_filter(id, 1, 0);
  ASSERT_TRUE(step_gives(world, {ends_by_edit}));
  EXPECT_EQ(world.events()[0].b, id);
}

TEST_F(KnownFault, ResizingFakesNoEvents) {
  world.add(ball(0.5));
  const BodyId zone = world.add(as_trigger(cube(4)));
  ASSERT_TRUE(step_gives(world, {begins_by_edit}));
  world.set_shape(zone, Shape::box({6, 6, 6}));
  EXPECT_TRUE(step_gives(world, {}));
}

TEST_F(KnownFault, WalkingInsideATriggerGivesOneBeginAndOneEnd) {
  world.add(as_trigger(cube(20)));
  const BodyId walker = add_moving(ball(0.5, {-5}), {-4});
  ASSERT_TRUE(step_gives(world, {begins_by_edit}));
  for (int x = -3; x <= 5; ++x) {
    world.move_to(walker, {double(x)});
    ASSERT_TRUE(step_gives(world, {})) << x;
  }
  world.teleport(walker, {100});
  EXPECT_TRUE(step_gives(world, {ends_by_edit}));
}

TEST_F(KnownFault, RestingContactDoesNotFlicker) {
  world.add(as_fixed(block({1000, 2, 1000}, {0, -1})));
  const BodyId slider = add_moving(cube(1, {0, 0.5}), {0.125, 0.5});
  ASSERT_TRUE(step_gives(world, {begins_by_edit}));
  for (int i = 2; i <= 1000; ++i) {
    world.move_to(slider, {0.125 * i, 0.5});
    ASSERT_TRUE(step_gives(world, {})) << i;
  }
  EXPECT_TRUE(world.is_touching(slider));
}

TEST_F(KnownFault, NothingTunnelsThroughAThinSlab) {
  world.add(as_trigger(block({0.2, 10, 10})));
  add_moving(ball(0.25, {-1}), {1});
  EXPECT_TRUE(step_gives(world, {begins(0.325), ends(0.675)}));
}

TEST_F(KnownFault, TwoFastBodiesMeet) {
  add_moving(ball(0.5, {-10, 0}), {10, 0});
  add_moving(ball(0.5, {0, -10}), {0, 10});
  EXPECT_TRUE(step_gives(world, {begins(0.46464466), ends(0.53535534)}, eight_places));
}

TEST_F(KnownFault, CrossingPathsAreNotAContact) {
  add_moving(ball(0.5, {-10, 0}), {10, 0});
  add_moving(ball(0.5, {0, -5}), {0, 15});
  EXPECT_TRUE(step_gives(world, {}));
}

TEST_F(KnownFault, ABoxGrownByASphereHasRoundEdges) {
  world.add(cube(2));
  const BodyId id = add_moving(ball(0.5, {1.4, 1.4, -5}), {1.4, 1.4, 5});
  EXPECT_TRUE(step_gives(world, {}));
  world.teleport(id, {1.25, 1.25, -5});
  world.move_to(id, {1.25, 1.25, 5});
  EXPECT_TRUE(step_gives(world, {begins(0.36464466), ends(0.63535534)}, eight_places));
}

TEST_F(KnownFault, ATeleportIsNotSwept) {
  world.add(cube(2));
  const BodyId id = world.add(ball(0.5, {-10}));
  ASSERT_TRUE(step_gives(world, {}));
  world.teleport(id, {10});
  EXPECT_TRUE(step_gives(world, {}));
  world.move_to(id, {-10});
  EXPECT_TRUE(step_gives(world, {begins(0.425), ends(0.575)}));
}

TEST_F(KnownFault, SpheresAtOnePointHaveAUnitNormal) {
  world.add(ball(1, {3, 4, 5}));
  world.add(ball(1, {3, 4, 5}));
  ASSERT_TRUE(step_gives(world, {begins_by_edit}));
  EXPECT_EQ(world.events()[0].normal, (Vec3{1, 0, 0}));
}

TEST_F(KnownFault, ACenterInsideABoxLeavesByTheNearestFace) {
  world.add(cube(2));
  world.add(ball(0.25, {0.5}));
  ASSERT_TRUE(step_gives(world, {begins_by_edit}));
  EXPECT_EQ(world.events()[0].normal, (Vec3{1, 0, 0}));
  EXPECT_EQ(world.contact_details().at(0).depth, 0.75);
}

TEST_F(KnownFault, NoRelativeMotionIsNoContact) {
  add_moving(cube(1), {100});
  add_moving(cube(1, {0, 1.25}), {100, 1.25});
  EXPECT_TRUE(step_gives(world, {}));
}

TEST_F(KnownFault, LeavingAnExactTouchEndsItAtZero) {
  for (const Shape& shape : {Shape::sphere(0.5), Shape::box({1, 1, 1})}) {
    world = World();
    world.add({shape, {0}});
    const BodyId id = world.add({shape, {1}});
    ASSERT_TRUE(step_gives(world, {begins_by_edit}));
    world.move_to(id, {2});
    EXPECT_TRUE(step_gives(world, {ends(0)}, 0));
  }
}

TEST_F(KnownFault, AGrazeBeginsAndThenEnds) {
  world.add(ball(0.5));
  add_moving(ball(0.5, {-1, 1}), {1, 1});
  EXPECT_TRUE(step_gives(world, {begins(0.5), ends(0.5)}, 0));
}

TEST_F(KnownFault, ARayInAFacesPlaneHits) {
  world.add(cube(1, {0.5, 0.5, 0.5}));
  world.step(0);
  EXPECT_EQ(world.raycast({-1, 0, 0.5}, {1, 0, 0.5}).value().fraction, 0.5);
}

// A grid that visited each cell under the floor or along the path would never finish.
TEST_F(KnownFault, HugeBodiesAndSweepsFinish) {
  world.add(as_fixed(block({2e6, 2e6, 2}, {0, 0, -1})));
  for (int i = 1; i < 1000; ++i) world.add(ball(0.25, {-double(i), 0, 0.25}));
  const BodyId rocket = world.add(ball(0.25, {0, 0, 0.25}));
  world.step(1);
  EXPECT_EQ(world.contacts().size(), 1000U);
  world.move_to(rocket, {1e5, 1e5, 1e5});
  EXPECT_TRUE(step_gives(world, {ends(0)}));
  EXPECT_EQ(world.contacts().size(), 999U);
}

TEST_F(KnownFault, OneBadRowIsNamedAndChangesNothing) {
  for (int i = 0; i < 100; ++i) world.add(ball(0.25, {double(i)}));
  std::vector<Vec3> rows(100);
  rows[37].y = std::numeric_limits<double>::quiet_NaN();
  EXPECT_REJECTED(world.move_all(rows), "37", "nan");
  rows[37].y = std::numeric_limits<double>::infinity();
  EXPECT_REJECTED(world.move_all(rows), "37", "inf");
  EXPECT_TRUE(step_gives(world, {}));
  EXPECT_EQ(world.position(world.id_at(36)), Vec3{36});
}

// These make 2^31 + 2^15 pairs, which overflows a signed 32-bit count.
TEST_F(KnownFault, TooManyPairsAreRefused) {
  world.add_all(std::vector(65537, ball(0.5)));
  const std::uint64_t before = support::state_digest(world);
  std::string message;
  try {
    world.step(1);
  } catch (const LimitExceeded& error) {
    message = error.what();
  }
  EXPECT_NE(message.find("max_pairs"), std::string::npos) << message;
  EXPECT_EQ(support::state_digest(world), before);
  EXPECT_TRUE(world.contacts().empty());
}

TEST_F(KnownFault, ADistantSweepKeepsItsPrecision) {
  world.add(ball(0.5));
  const BodyId point = add_moving({.position = {-12000, 0.25}}, {0, 0.25});
  EXPECT_TRUE(step_gives(world, {begins(0.9999639156)}, 1e-10));
  world.teleport(point, {-12000, 0.75});
  world.move_to(point, {0, 0.75});
  EXPECT_TRUE(step_gives(world, {ends_by_edit}));
}

TEST_F(KnownFault, DistanceFromTheOriginChangesNothing) {
  for (const double x : {0.0, 586507.0}) {
    world = World();
    world.add(ball(0.25, {x}));
    add_moving(ball(0.25, {x + 1}), {x + 0.25});
    EXPECT_TRUE(step_gives(world, {begins(2.0 / 3)}, 1e-15)) << x;
  }
}

TEST_F(KnownFault, EventsAreInTimeOrderWhateverTheOrderOfCreation) {
  const std::array defs{ball(0.125, {0.5}), as_trigger(cube(1, {0.5})), as_trigger(cube(1, {2}))};
  std::array order{0, 1, 2};
  do {
    world = World();
    std::array<BodyId, 3> ids;
    for (const int i : order) ids[i] = world.add(defs[i]);
    world.step(1);
    world.move_to(ids[0], {2});
    EXPECT_TRUE(step_gives(world, {ends(5.0 / 12), begins(7.0 / 12)}));
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_F(KnownFault, NeighborsAreFoundInNegativeCells) {
  for (const double shift : {0.0, 1000.0, -1000.0}) {
    world = World();
    for (const double x : {-0.25, 0.25, -1.25}) world.add({.position = {x + shift}});
    world.step(0);
    const NeighborLists lists = world.neighbors(1);
    EXPECT_TRUE(std::ranges::is_permutation(lists[0], Indices{1, 2})) << shift;
    EXPECT_EQ(listed(lists[1]), Indices{0}) << shift;
    EXPECT_EQ(listed(lists[2]), Indices{0}) << shift;
  }
}

}  // namespace
}  // namespace jostle::test
