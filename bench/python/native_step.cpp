// jostle_native_step BODIES THREADS: the C++ side of step.py, which it takes turns with.
//
// It writes doubles: dt, then each body's center, velocity and radius. Then for each byte that it
// reads it steps `crowd` once, and writes the seconds and the numbers of contacts and events.
#include <chrono>
#include <cstdio>
#include <initializer_list>
#include <jostle/jostle.hpp>
#include <scenes.hpp>
#include <string>
#include <vector>

namespace {

void send(std::initializer_list<double> values) {
  std::fwrite(values.begin(), sizeof(double), values.size(), stdout);
}

void serve(std::size_t bodies, int threads) {
  const scenes::Scene crowd = scenes::make("crowd", bodies);
  jostle::World world({.threads = threads});
  send({crowd.dt});
  for (const scenes::Body& body : crowd.bodies) {
    const auto [x, y, z] = body.center;
    world.add({jostle::Shape::sphere(body.half[0]), {x, y, z}});
    send({x, y, z, body.velocity[0], body.velocity[1], body.velocity[2], body.half[0]});
  }

  std::vector<jostle::Vec3> positions(bodies);
  for (int frame = 1; std::fflush(stdout) == 0 && std::getchar() != EOF; ++frame) {
    for (std::size_t i = 0; i < bodies; ++i) {
      const auto [x, y, z] = crowd.at(i, frame);
      positions[i] = {x, y, z};
    }
    const auto start = std::chrono::steady_clock::now();
    world.move_all(positions);
    world.step(crowd.dt);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    send({seconds.count(), static_cast<double>(world.contacts().size()),
          static_cast<double>(world.events().size())});
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw jostle::Error("usage: jostle_native_step BODIES THREADS");
  serve(std::stoul(argv[1]), std::stoi(argv[2]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
