// What the tests of the public interface share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>
#include <jostle/jostle.hpp>
#include <ostream>
#include <vector>

#include "oracle/vector.hpp"
#include "support/bad_calls.hpp"
#include "support/checked_world.hpp"
#include "support/scenario.hpp"
#include "support/threads.hpp"

/// The statement throws InvalidInput, and the message holds each of the lowercase words.
#define EXPECT_REJECTED(statement, ...) \
  EXPECT_NO_THROW(support::require_rejected(#statement, {__VA_ARGS__}, [&] { (void)(statement); }))

namespace jostle {

inline std::ostream& operator<<(std::ostream& out, const Vec3& v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

inline std::ostream& operator<<(std::ostream& out, const BodyId& id) {
  return out << id.index << " generation " << id.generation;
}

}  // namespace jostle

namespace jostle::test {

using support::CheckedWorld;
using support::Recipe;
using support::Scenario;
using Indices = std::vector<std::uint32_t>;

inline BodyDef ball(double radius, Vec3 position = {}) {
  return {.shape = Shape::sphere(radius), .position = position};
}

inline BodyDef block(Vec3 size, Vec3 position = {}) {
  return {.shape = Shape::box(size), .position = position};
}

inline BodyDef cube(double edge, Vec3 position = {}) { return block({edge, edge, edge}, position); }

inline BodyDef as_fixed(BodyDef def) {
  def.fixed = true;
  return def;
}

inline BodyDef as_trigger(BodyDef def) {
  def.trigger = true;
  return def;
}

/// An eighth of a full turn about z: the quaternion's z is tan(22.5 degrees).
inline constexpr Quat eighth_turn{0, 0, 0.41421356237309503, 1};

/// JOSTLE_SEED_FACTOR multiplies the seeds of the broadest random tests, for a longer search.
inline int seed_count(int usual) {
  const char* factor = std::getenv("JOSTLE_SEED_FACTOR");
  return usual * std::max(factor != nullptr ? std::atoi(factor) : 1, 1);
}

/// Each instruction set at one of its thread counts.
inline std::vector<WorldDef> one_of_each(const std::vector<WorldDef>& all, std::size_t turn) {
  std::vector<WorldDef> chosen;
  for (const WorldDef& def : all) {
    if (!chosen.empty() && chosen.back().instruction_set == def.instruction_set) continue;
    chosen.push_back(def);
    chosen.back().threads = std::array{1, 2, 8}[turn++ % 3];
  }
  return chosen;
}

/// Compares a random NearQuery with brute force.
inline void check_near(CheckedWorld& world, Scenario<CheckedWorld>& scenario) {
  world.check_near(near_probe(world.worlds[0], scenario.recipe, scenario.random));
}

inline Indices listed(std::span<const std::uint32_t> list) { return {list.begin(), list.end()}; }

inline testing::AssertionResult near(const Vec3& found, const Vec3& expected,
                                     double tolerance = 1e-12) {
  if (length(oracle::Vector(found) - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << found << " is not near " << expected;
}

struct Expected {
  EventKind kind;
  double fraction;
  Cause cause = Cause::motion;
};

inline Expected begins(double fraction) { return {EventKind::begin, fraction}; }
inline Expected ends(double fraction) { return {EventKind::end, fraction}; }
inline constexpr Expected begins_by_edit{EventKind::begin, 0, Cause::edit};
inline constexpr Expected ends_by_edit{EventKind::end, 0, Cause::edit};

/// Steps the world by one second, and compares all of its events.
inline testing::AssertionResult step_gives(World& world, std::initializer_list<Expected> expected,
                                           double tolerance = 1e-12) {
  world.step(1);
  const auto matches = [&](const Event& event, const Expected& wanted) {
    return event.kind == wanted.kind && event.cause == wanted.cause &&
           std::abs(event.fraction - wanted.fraction) <= tolerance;
  };
  if (std::ranges::equal(world.events(), expected, matches)) return testing::AssertionSuccess();
  testing::AssertionResult failure = testing::AssertionFailure() << "the events are:";
  for (const Event& event : world.events()) {
    failure << (event.kind == EventKind::begin ? " begin" : " end")
            << (event.cause == Cause::edit ? " by edit at " : " at ") << event.fraction << ';';
  }
  return failure;
}

inline World stepped(std::span<const BodyDef> defs, const WorldDef& def = {}) {
  World world(def);
  world.add_all(defs);
  world.step(0);
  return world;
}

}  // namespace jostle::test
