#include <string>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

class Dispatch : public testing::Test {
 protected:
  using Calls = std::vector<std::string>;

  Dispatch() {
    const auto on_pair = [this](const char* name) {
      return [this, name](BodyId a, BodyId b) {
        calls.push_back(name + std::to_string(a.index) + std::to_string(b.index));
      };
    };
    const auto on_event = [&](const char* name) {
      return [record = on_pair(name)](const Event& event) { record(event.a, event.b); };
    };
    handlers = {on_event("collision enter "), on_pair("collision stay "),
                on_event("collision exit "),  on_event("trigger enter "),
                on_pair("trigger stay "),     on_event("trigger exit ")};
  }

  Calls step_and_dispatch() {
    calls.clear();
    world.step(1);
    dispatch(world, handlers);
    return calls;
  }

  World world;
  Handlers handlers;
  Calls calls;
};

TEST_F(Dispatch, ReportsEntersAndExitsInTimeOrderAndThenStays) {
  const BodyId runner = world.add(ball(0.5));
  world.add(as_fixed(cube(1, {6})));
  world.add(as_fixed(as_trigger(cube(1, {3}))));
  world.add(as_fixed(as_trigger(cube(40))));
  world.add(as_fixed(block({40, 1, 40}, {0, -1})));
  EXPECT_EQ(step_and_dispatch(), (Calls{"trigger enter 03", "collision enter 04"}));
  world.move_to(runner, {6});
  EXPECT_EQ(step_and_dispatch(), (Calls{"trigger enter 02", "trigger exit 02", "collision enter 01",
                                        "trigger stay 03", "collision stay 04"}));
  EXPECT_EQ(step_and_dispatch(),
            (Calls{"collision stay 01", "trigger stay 03", "collision stay 04"}));
  world.remove(runner);
  EXPECT_EQ(step_and_dispatch(),
            (Calls{"collision exit 01", "trigger exit 03", "collision exit 04"}));
}

TEST_F(Dispatch, APairThatPartsAndMeetsAgainDoesNotStay) {
  world.add(ball(1));
  const BodyId id = world.add(ball(1));
  step_and_dispatch();
  world.teleport(id, {9});
  world.move_to(id, {1});
  EXPECT_EQ(step_and_dispatch(), (Calls{"collision exit 01", "collision enter 01"}));
}

TEST_F(Dispatch, AHandlerMayEditTheWorld) {
  for (int i = 0; i < 3; ++i) world.add(as_trigger(ball(1, {2.0 * i})));
  step_and_dispatch();
  const BodyId middle = world.id_at(1);
  world.add(ball(1, {-2}));
  handlers.on_trigger_enter = [&](const Event&) {
    world.remove(middle);
    for (int i = 1; i < 5000; ++i) world.add(ball(1, {0, 3.0 * i}));
  };
  EXPECT_EQ(step_and_dispatch(), (Calls{"trigger stay 01", "trigger stay 12"}));
  EXPECT_FALSE(world.contains(middle));
}

TEST_F(Dispatch, AHandlerThatStepsOrReplacesTheWorldIsRefused) {
  world.add_all(std::vector(3, ball(1)));
  const World saved = world;
  handlers.on_collision_enter = [&](const Event&) { world = saved; };
  EXPECT_REJECTED(step_and_dispatch(), "handler");
  handlers.on_collision_enter = [&](const Event&) { world.step(1); };
  EXPECT_REJECTED(step_and_dispatch(), "handler");
}

TEST_F(Dispatch, EmptyHandlersAreSkipped) {
  world.add_all(std::vector{ball(1), ball(1), as_trigger(ball(1))});
  handlers = {.on_collision_stay = handlers.on_collision_stay};
  EXPECT_EQ(step_and_dispatch(), Calls{});
  EXPECT_EQ(step_and_dispatch(), Calls{"collision stay 01"});
}

}  // namespace
}  // namespace jostle::test
