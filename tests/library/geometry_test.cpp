#include <cmath>

#include "library/fixtures.hpp"
#include "oracle/solid_pair.hpp"

namespace jostle::test {
namespace {

TEST(Shape, KeepsWhatItWasGiven) {
  EXPECT_EQ(Shape{}, Shape::sphere(0));
  const Shape sphere = Shape::sphere(1.5), box = Shape::box({1, 2, 3}, {0, 0, 2, 5});
  EXPECT_TRUE(sphere.kind() == ShapeKind::sphere && sphere.radius() == 1.5);
  EXPECT_EQ(sphere.size(), (Vec3{3, 3, 3}));
  EXPECT_TRUE(box.kind() == ShapeKind::box && box.radius() == 0);
  EXPECT_EQ(box.size(), (Vec3{1, 2, 3}));
  EXPECT_EQ(box.orientation(), (Quat{0, 0, 2, 5}));
  EXPECT_EQ(Shape::box({1, 2, 3}).orientation(), Quat{});
}

TEST(Shape, AQuaternionMayHaveAnyLength) {
  for (const double k : {1e-200, -1.0, 1e200}) {
    const Shape box = Shape::box({2, 2, 2}, {0, 0, eighth_turn.z * k, k});
    EXPECT_TRUE(near(bounds(box, {}).max, {std::sqrt(2), std::sqrt(2), 1})) << k;
  }
}

TEST(Geometry, ExactTouchingCounts) {
  const Shape sphere = Shape::sphere(2.5), box = Shape::box({2, 2, 2});
  EXPECT_TRUE(overlap(sphere, {}, sphere, {3, 4, 0}));
  EXPECT_TRUE(overlap(box, {}, box, {2, 2, -2}));
  EXPECT_TRUE(overlap(box, {}, sphere, {2.5, 3, 0}));
  EXPECT_TRUE(overlap({}, {7, 8, 9}, {}, {7, 8, 9}));
  EXPECT_FALSE(overlap(box, {}, box, {std::nextafter(2, 3), 0, 0}));
  EXPECT_EQ(signed_distance(box, {}, sphere, {2.5, 3, 0}), 0);
}

TEST(Geometry, ASweepIsClampedToTheStep) {
  const Shape sphere = Shape::sphere(1);
  const Sweep leaving = sweep(sphere, {}, sphere, {{1}, {5}}).value();
  EXPECT_TRUE(leaving.enter == 0 && leaving.exit == 0.25);
  const Sweep arriving = sweep(sphere, {{-1}, {0}}, sphere, {{4}, {1}}).value();
  EXPECT_TRUE(arriving.enter == 0.75 && arriving.exit == 1);
  EXPECT_FALSE(sweep(sphere, {}, sphere, {{9}, {3}}));
}

struct Placed {
  Shape shape;
  Path path;
};

/// Spheres, points, boxes, flat boxes and turned boxes, close enough to meet often.
Placed random_placed(support::Random& random) {
  const Recipe recipe{
      .half_extent = {1, 1, 1}, .largest = -1, .boxes = 0.7, .turned = 0.6, .points = 0.1};
  return {recipe.shape(random), {recipe.position(random), recipe.position(random)}};
}

TEST(Geometry, BoundsAndClosestPointsAgreeWithTheOracle) {
  support::Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const auto [shape, path] = random_placed(random);
    const oracle::Solid solid(shape);
    const oracle::Vector center = path.from, reach(solid.reach({1, 0, 0}), solid.reach({0, 1, 0}),
                                                   solid.reach({0, 0, 1}));
    const Bounds box = bounds(shape, path.from);
    ASSERT_TRUE(near(box.min, (center - reach).rounded())) << i;
    ASSERT_TRUE(near(box.max, (center + reach).rounded())) << i;

    const Vec3 closest = closest_point(shape, path.from, path.to);
    ASSERT_TRUE(near(closest, (center + solid.closest_point(path.to - center)).rounded())) << i;
    ASSERT_TRUE(solid.signed_distance(path.to - center) > 0 || closest == path.to) << i;
  }
}

TEST(Geometry, OverlapsDistancesAndSweepsAgreeWithTheOracle) {
  support::Random random(2);
  int touches = 0;
  for (int i = 0; i < 6000; ++i) {
    const auto [a, path_a] = random_placed(random);
    const auto [b, path_b] = random_placed(random);
    const oracle::Solid solid_a(a), solid_b(b);
    const oracle::SolidPair pair(solid_a, solid_b);
    const oracle::Vector from = oracle::Vector(path_b.from) - path_a.from;
    ASSERT_EQ(overlap(a, path_a.from, b, path_b.from), pair.touching(from)) << i;
    ASSERT_NEAR(signed_distance(a, path_a.from, b, path_b.from), double(pair.signed_distance(from)),
                1e-12)
        << i;

    const auto expected = pair.sweep(from, oracle::Vector(path_b.to) - path_a.to);
    const std::optional<Sweep> found = sweep(a, path_a, b, path_b);
    ASSERT_EQ(found.has_value(), expected.has_value()) << i;
    if (!found) continue;
    ++touches;
    ASSERT_NEAR(found->enter, double(expected->enter), double(expected->tolerance())) << i;
    ASSERT_NEAR(found->exit, double(expected->exit), double(expected->tolerance())) << i;
  }
  EXPECT_GT(touches, 1000);
}

// Such a pair touches for one instant, so the separating axes must agree on it despite rounding.
TEST(Geometry, FlatBoxesDoNotTunnelThroughFlatTurnedBoxes) {
  support::Random random(3);
  int misses = 0;
  for (int i = 0; i < 200; ++i) {
    const Shape tile = Shape::box({2, 2, 0}, {0, 0, random.uniform(-1, 1), 1});
    const Shape falling = Shape::box({i % 2 * 0.5, 0.8, 0});
    const Path fall{{0.1, 0.2, random.uniform(0.1, 1)}, {-0.2, 0.1, random.uniform(-1, -0.1)}};
    misses += sweep(falling, fall, tile, {}) ? 0 : 1;
  }
  EXPECT_EQ(misses, 0);
}

TEST(Geometry, ALineGoesOnBeyondItsEnds) {
  const Vec3 from{1, 1, 5}, to{3, 3, 5};
  EXPECT_EQ(inverse_lerp(from, to, from), 0);
  EXPECT_EQ(inverse_lerp(from, to, to), 1);
  EXPECT_EQ(inverse_lerp(from, to, {1, 3, -4}), 0.5);
  EXPECT_EQ(inverse_lerp(from, to, {-2, 0, 0}), -1);
  EXPECT_EQ(inverse_lerp(from, to, {6, 6, 5}), 2.5);
  EXPECT_EQ(perpendicular_foot(from, to, {1, 3, -4}), (Vec3{2, 2, 5}));
  EXPECT_EQ(perpendicular_foot(from, to, {-2, 0, 0}), (Vec3{-1, -1, 5}));
}

TEST(Wall, RunsFromEndToEndWhicheverAxisIsUp) {
  for (const Axis up : {Axis::x, Axis::y, Axis::z}) {
    // The wall runs 5 along (0.6, 0.8) from (1, 2), at height 7.
    const auto at = [up](double along, double across, double height) {
      const double u = 1 + 0.6 * along - 0.8 * across, v = 2 + 0.8 * along + 0.6 * across;
      const double w = 7 + height;
      return up == Axis::x ? Vec3{w, u, v} : up == Axis::y ? Vec3{v, w, u} : Vec3{u, v, w};
    };
    const BodyDef def = wall(at(0, 0, 0), at(5, 0, 0), 0.5, 3, up);
    EXPECT_TRUE(def.fixed && !def.trigger);
    EXPECT_TRUE(near(closest_point(def.shape, def.position, at(9, 9, 9)), at(5, 0.25, 1.5)));
    EXPECT_TRUE(near(closest_point(def.shape, def.position, at(-9, -9, -9)), at(0, -0.25, -1.5)));
  }
}

TEST(Wall, AlongAnAxisKeepsExactTouches) {
  for (const Vec3& end : {Vec3{4, 0}, Vec3{-4, 0}, Vec3{0, 4}, Vec3{0, -4}}) {
    const BodyDef def = wall({}, end, 1, 2);
    const Vec3 beside{end.x / 2 + end.y / 4, end.y / 2 + end.x / 4, 0};
    EXPECT_EQ(signed_distance(def.shape, def.position, Shape::sphere(0.5), beside), 0) << end;
  }
}

}  // namespace
}  // namespace jostle::test
