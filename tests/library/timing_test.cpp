#include <cmath>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

TEST(Timing, BothFunctionsRecoverTheTimeFromALateCallback) {
  constexpr double dt = 0.02;
  const Shape barrier = Shape::box({0.1, 50, 50});
  const Vec3 barrier_position{100.05};
  support::Random random(1);
  for (const Shape& mover : {Shape::sphere(0.25), Shape::box({0.5, 1, 2}),
                             Shape::box({std::sqrt(0.125), std::sqrt(0.125), 1}, eighth_turn)}) {
    for (int trial = 0; trial < 100; ++trial) {
      // Each of these shapes reaches 0.25 ahead of its center.
      const Vec3 velocity{random.uniform(5, 60), random.uniform(-1, 1), random.uniform(-1, 1)};
      const double true_time = 99.75 / velocity.x;
      const auto sample = [&](int step) {
        return TimedPosition{step * dt, support::scaled(velocity, step * dt)};
      };
      // The engine sees the overlap after one step, and calls back after the next.
      const int callback = int(true_time / dt) + 2;
      const TimedPosition before = sample(callback - 2);
      const Vec3 contact{100, before.position.y, before.position.z};

      const double passed =
          passing_time(mover, before, sample(callback), barrier, barrier_position).value();
      ASSERT_NEAR(passed, true_time, 1e-12);
      ASSERT_NEAR(collision_time(mover, before, velocity, contact, {-1}).value(), passed, 1e-12);
      ASSERT_NEAR(
          passing_time(mover, sample(0), sample(callback + 7), barrier, barrier_position).value(),
          true_time, 1e-12);
      ASSERT_FALSE(
          passing_time(mover, sample(callback - 1), sample(callback), barrier, barrier_position));
    }
  }
}

TEST(Timing, BothFunctionsAgreeWithTheWorldOnASlantedHit) {
  World world({.start_time = 3});
  const BodyDef mover = ball(0.5, {-4, 0.6, 0.2}), target = ball(1);
  world.add(target);
  world.move_to(world.add(mover), {4, 1, 0});
  world.step(2);
  const Event hit = world.events()[0];
  const TimedPosition before{3, mover.position};
  EXPECT_NEAR(passing_time(mover.shape, before, {5, {4, 1, 0}}, target.shape, {}).value(), hit.time,
              1e-12);
  for (const double length : {1.0, -1.0, 1e-3, -250.0}) {
    const Vec3 normal = support::scaled(hit.normal, length);
    EXPECT_NEAR(collision_time(mover.shape, before, {4, 0.2, -0.1}, hit.point, normal).value(),
                hit.time, 1e-12);
  }
}

TEST(Timing, PassingTimeIsEmptyUnlessAContactBegins) {
  const Shape sphere = Shape::sphere(0.5);
  EXPECT_FALSE(passing_time(sphere, {0, {-5, 2}}, {1, {5, 2}}, sphere, {}));
  EXPECT_FALSE(passing_time(sphere, {0, {-5}}, {1, {-2}}, sphere, {}));
  EXPECT_FALSE(passing_time(sphere, {0, {-1}}, {1, {5}}, sphere, {}));
  EXPECT_EQ(passing_time(sphere, {0, {-5}}, {1, {-1}}, sphere, {}), 1);
}

TEST(Timing, CollisionTimeIsEmptyUnlessThePathReachesThePlane) {
  const Shape sphere = Shape::sphere(0.5);
  EXPECT_EQ(collision_time(sphere, {1, {-2.5}}, {4}, {}, {1}), 1.5);
  EXPECT_FALSE(collision_time(sphere, {1, {-2.5}}, {-4}, {}, {1}));
  EXPECT_FALSE(collision_time(sphere, {1, {-2.5}}, {0, 4}, {}, {1}));
  EXPECT_FALSE(collision_time(sphere, {1, {-2.5}}, {}, {}, {1}));
  EXPECT_FALSE(collision_time(sphere, {1, {-0.25}}, {4}, {}, {1}));
}

}  // namespace
}  // namespace jostle::test
