#include <cmath>
#include <limits>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

TEST(BadInput, ToAWorldIsNamedAndChangesNothing) {
  CheckedWorld world({WorldDef{}});
  Scenario scenario(world, support::crowd_of(9000), 1);
  const support::Victims victims{.movable = world.add(ball(1)),
                                 .fixed = world.add(as_fixed(cube(1))),
                                 .removed = world.add(ball(1)),
                                 .expired = world.add(ball(1)),
                                 .removed_gate = scenario.gates[0]};
  world.remove(victims.expired);
  world.step(1);
  world.step(1);
  world.remove(victims.removed);
  world.remove_gate(victims.removed_gate);
  world.move_all(scenario.destinations());

  EXPECT_NO_THROW(support::make_bad_calls(world.worlds[0], victims));
  EXPECT_NO_THROW(world.check_state());
  EXPECT_NO_THROW(world.step(1));
}

TEST(BadInput, InAWorldDef) {
  EXPECT_REJECTED(World({.threads = -3}), "threads", "-3");
  EXPECT_REJECTED(World({.start_time = std::nan("")}), "start_time", "nan");
  EXPECT_REJECTED(World({.start_time = HUGE_VAL}), "start_time", "inf");
  EXPECT_REJECTED(World({.instruction_set = InstructionSet(99)}));
}

TEST(BadInput, AStepThatOverflowsTheClock) {
  constexpr double largest = std::numeric_limits<double>::max();
  World world({.start_time = largest});
  EXPECT_REJECTED(world.step(largest));
  EXPECT_EQ(world.time(), largest);
}

TEST(BadInput, InAShapeOrAWall) {
  std::vector<support::BadNumber> sizes{{-0.5, "-0.5"}};
  for (const support::BadNumber& bad : support::bad_numbers()) sizes.push_back(bad);
  for (const support::BadNumber& bad : sizes) {
    EXPECT_REJECTED(Shape::sphere(bad.value), "radius", bad.text);
    EXPECT_REJECTED(Shape::box({bad.value, 1, 1}), bad.text);
    EXPECT_REJECTED(Shape::box({1, 1, bad.value}, eighth_turn), bad.text);
    EXPECT_REJECTED(wall({}, {1, 1}, bad.value, 1), "thickness", bad.text);
    EXPECT_REJECTED(wall({}, {1, 1}, 1, bad.value), "height", bad.text);
  }
  EXPECT_REJECTED(Shape::box({1, 1, 1}, {0, 0, 0, 0}), "orientation");
  EXPECT_REJECTED(Shape::box({1, 1, 1}, {0, std::nan(""), 0, 1}), "nan");
  EXPECT_REJECTED(Shape::box({1, 1, 1}, {0, 0, 0, HUGE_VAL}), "inf");
  EXPECT_REJECTED(wall({1, 1}, {1, 1}, 1, 1));
  EXPECT_REJECTED(wall({}, {1, 1, 1}, 1, 1), "(1, 1, 1)");
}

TEST(BadInput, InAnyPointGivenToAFreeFunction) {
  // Each takes up to four points, and is valid with the ones below.
  using Points = std::array<Vec3, 4>;
  const Points valid{{{1, 0, 0}, {0, 2, 0}, {3, 3, 0}, {4, 0, 0}}};
  using P = const Points&;
  struct Function {
    const char* name;
    int points;
    void (*call)(P);
  };
  const Function functions[] = {
      {"bounds", 1, [](P p) { (void)bounds({}, p[0]); }},
      {"overlap", 2, [](P p) { (void)overlap({}, p[0], {}, p[1]); }},
      {"signed_distance", 2, [](P p) { (void)signed_distance({}, p[0], {}, p[1]); }},
      {"closest_point", 2, [](P p) { (void)closest_point({}, p[0], p[1]); }},
      {"sweep", 4,
       [](P p) {
         (void)sweep({}, {p[0], p[1]}, {}, {p[2], p[3]});
       }},
      {"perpendicular_foot", 3, [](P p) { (void)perpendicular_foot(p[0], p[1], p[2]); }},
      {"inverse_lerp", 3, [](P p) { (void)inverse_lerp(p[0], p[1], p[2]); }},
      {"passing_time", 3,
       [](P p) {
         (void)passing_time({}, {0, p[0]}, {1, p[1]}, {}, p[2]);
       }},
      {"collision_time", 2,
       [](P p) {
         (void)collision_time({}, {0, p[0]}, {1}, p[1], {1});
       }},
      {"wall", 2, [](P p) { (void)wall(p[0], p[1], 1, 1); }},
      {"GateTracker", 4,
       [](P p) {
         GateTracker({p[0], p[1]}).advance(p[2], p[3]);
       }},
  };
  for (const Function& function : functions) {
    function.call(valid);
    for (const support::BadNumber& bad : support::bad_numbers()) {
      for (int i = 0; i < function.points; ++i) {
        Points points = valid;
        points[i].y = bad.value;
        EXPECT_REJECTED(function.call(points), bad.text) << function.name << ", point " << i;
      }
    }
  }
}

TEST(BadInput, InALineOrATime) {
  const double nan = std::nan("");
  EXPECT_REJECTED(perpendicular_foot({1}, {1}, {}));
  EXPECT_REJECTED(inverse_lerp({1}, {1}, {}));
  EXPECT_REJECTED(GateTracker({{1, 1, 0}, {1, 1, 5}}));
  EXPECT_REJECTED(passing_time({}, {nan, {}}, {1, {}}, {}, {}), "nan");
  EXPECT_REJECTED(passing_time({}, {0, {}}, {HUGE_VAL, {}}, {}, {}), "inf");
  EXPECT_REJECTED(passing_time({}, {2.5, {}}, {1.5, {}}, {}, {}), "after.time");
  EXPECT_REJECTED(collision_time({}, {nan, {}}, {1}, {1}, {1}), "nan");
  EXPECT_REJECTED(collision_time({}, {}, {nan}, {1}, {1}), "velocity", "nan");
  EXPECT_REJECTED(collision_time({}, {}, {1}, {1}, {nan}), "normal", "nan");
  EXPECT_REJECTED(collision_time({}, {}, {1}, {1}, {}), "normal");
  EXPECT_REJECTED(NeighborLists()[3], "3");
}

}  // namespace
}  // namespace jostle::test
