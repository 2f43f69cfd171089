#include <cstdio>
#include <jostle/jostle.hpp>

int main() {
  jostle::World world;
  world.add({.shape = jostle::Shape::box({2, 2, 2}), .fixed = true});
  world.move_to(world.add({.shape = jostle::Shape::sphere(1), .position = {-4, 0, 0}}), {4, 0, 0});
  world.step(1);

  const auto events = world.events();
  const bool right = events.size() == 2 && events[0].time == 0.25 && events[1].time == 0.75;
  std::printf("jostle %s gives the %s events\n", jostle::version(), right ? "right" : "wrong");
  return right ? 0 : 1;
}
