#include <cmath>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

/// Balls a meter apart along x, added in a scattered order. Each one's user_data is its x.
std::vector<BodyId> add_scattered_row(World& world, int count) {
  std::vector<BodyId> ids;
  for (int n = 0; n < count; ++n) {
    BodyDef def = ball(0.25, {double(n * 37 % count)});
    def.user_data = n * 37 % count;
    ids.push_back(world.add(def));
  }
  return ids;
}

BodyId with_user_data(const World& world, std::uint64_t user_data) {
  for (std::uint32_t index = 0; index < world.slot_count(); ++index) {
    if (world.user_data(world.id_at(index)) == user_data) return world.id_at(index);
  }
  return {};
}

TEST(SortBodies, MakesNeighborsInSpaceNeighborsInTheArrays) {
  for (const Vec3 extent : {Vec3{70, 70, 0}, Vec3{0, 70, 70}, Vec3{14, 14, 14}}) {
    World world;
    const Scenario scenario(world, {.bodies = 20000, .half_extent = extent, .fixed = 0}, 1);
    world.sort_bodies();
    double path = 0;
    for (std::uint32_t index = 1; index < world.slot_count(); ++index) {
      path += double(length(oracle::Vector(world.position(world.id_at(index))) -
                            world.position(world.id_at(index - 1))));
    }
    // The bodies are about a meter apart. In the order of adding, the mean is 18 to 73 meters.
    EXPECT_LT(path / 20000, 4) << extent;
  }
}

TEST(SortBodies, AnIdWhoseIndexChangedIsStaleForGood) {
  World world;
  const std::vector<BodyId> ids = add_scattered_row(world, 500);
  const Indices old_index = world.sort_bodies();
  std::vector<BodyId> stale;
  for (std::uint32_t index = 0; index < ids.size(); ++index) {
    EXPECT_EQ(world.user_data(world.id_at(index)), old_index[index] * 37 % 500);
    EXPECT_EQ(world.contains(ids[index]), old_index[index] == index);
    if (old_index[index] != index) stale.push_back(ids[index]);
  }
  ASSERT_GT(stale.size(), 400U);

  // Back where they were added, they get back their first indices, but not their first ids.
  std::vector<Vec3> rows(ids.size());
  for (std::uint32_t index = 0; index < ids.size(); ++index) {
    rows[index] = world.position(world.id_at(old_index[index]));
  }
  world.teleport_all(rows);
  world.sort_bodies();
  for (const BodyId id : stale) EXPECT_FALSE(world.contains(id));
  EXPECT_REJECTED(world.move_to(stale[0], {}), std::to_string(stale[0].index));
  EXPECT_REJECTED(world.user_data(stale[0]), std::to_string(stale[0].index));
}

TEST(SortBodies, FixedBodiesAndFreeSlotsKeepTheirIndices) {
  World world;
  const std::vector<BodyId> ids = add_scattered_row(world, 300);
  const BodyId pillar = world.add(as_fixed(cube(1, {-9})));
  add_scattered_row(world, 300);
  world.remove(ids[5]);
  world.step(1);
  world.step(1);
  world.remove(ids[9]);

  const Indices old_index = world.sort_bodies();
  ASSERT_EQ(old_index.size(), 601U);
  for (const std::uint32_t index : {5U, 9U, pillar.index}) EXPECT_EQ(old_index[index], index);
  EXPECT_EQ(world.id_at(pillar.index), pillar);
  EXPECT_EQ(world.id_at(9), ids[9]);
  EXPECT_EQ(world.add({}).index, 5U);
  EXPECT_TRUE(World().sort_bodies().empty());
}

TEST(SortBodies, CausesNoEventAndContactsGatesAndMovesFollow) {
  World world;
  add_scattered_row(world, 500);
  world.add_gate({.from = {200, 1}, .to = {400, 1}});
  world.move_to(with_user_data(world, 101), {100.5});
  world.move_to(with_user_data(world, 300), {300, 1});
  EXPECT_TRUE(step_gives(world, {begins(1)}));
  const std::size_t crossings = world.crossings().size();
  world.move_to(with_user_data(world, 300), {300, 2});

  world.sort_bodies();
  const auto [a, b] =
      std::minmax({with_user_data(world, 100).index, with_user_data(world, 101).index});
  ASSERT_EQ(world.contacts().size(), 1U);
  EXPECT_EQ(world.contacts()[0], (Contact{a, b}));
  EXPECT_EQ(world.events()[0].a, world.id_at(a));
  EXPECT_EQ(listed(world.neighbors(0.5)[a]), Indices{b});

  EXPECT_TRUE(step_gives(world, {}));
  EXPECT_TRUE(world.is_touching(world.id_at(b)));
  EXPECT_EQ(world.position(with_user_data(world, 300)), (Vec3{300, 2}));
  EXPECT_EQ(crossings + world.crossings().size(), 1U);
}

/// A sorted row of several tiles that has just had move_all. Each ball's user_data is its x.
World row_after_move_all() {
  World world;
  add_scattered_row(world, 30000);
  world.sort_bodies();
  std::vector<Vec3> rows(world.slot_count());
  for (const double y : {1, 2, 3}) {
    world.step(1);
    for (std::uint32_t index = 0; index < rows.size(); ++index)
      rows[index] = {double(world.user_data(world.id_at(index))), y};
    world.move_all(rows);
  }
  return world;
}

testing::AssertionResult step_joins(World& world, std::uint64_t one, std::uint64_t other) {
  world.step(1);
  const auto [a, b] =
      std::minmax({with_user_data(world, one).index, with_user_data(world, other).index});
  if (std::ranges::equal(world.contacts(), std::array{Contact{a, b}}))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << world.contacts().size() << " other contacts";
}

TEST(SortBodies, ABodyMayLeaveItsNeighborsAfterMoveAll) {
  World moved = row_after_move_all();
  moved.move_to(with_user_data(moved, 100), {29000, 3.25});
  EXPECT_TRUE(step_joins(moved, 100, 29000));

  World teleported = row_after_move_all();
  teleported.teleport(with_user_data(teleported, 100), {29000, 3.25});
  EXPECT_TRUE(step_joins(teleported, 100, 29000));
}

TEST(SortBodies, MaySortAgainBetweenMoveAllAndTheStep) {
  World world = row_after_move_all();
  world.teleport(with_user_data(world, 100), {5000, 3.75});
  world.step(1);
  std::vector<Vec3> rows(world.slot_count());
  for (std::uint32_t index = 0; index < rows.size(); ++index)
    rows[index] = world.position(world.id_at(index));
  rows[with_user_data(world, 100).index] = {29000, 3.25};
  world.move_all(rows);
  world.sort_bodies();
  EXPECT_TRUE(step_joins(world, 100, 29000));
}

}  // namespace
}  // namespace jostle::test
