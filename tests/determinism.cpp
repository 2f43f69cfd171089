// Hashes the contacts, events, crossings and query answers of several scenes. It fails unless every
// instruction set that this CPU runs gives the golden hashes at 1, 2 and 8 threads, and the best
// one on a host's job system too. Any arguments name the instruction sets that the library should
// have found.
//
// It needs no test framework, so that it can be cross-compiled.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <exception>
#include <string_view>

#include "support/scenario.hpp"
#include "support/threads.hpp"

namespace {

struct Hashes {
  std::uint64_t values, order, near, turning;

  friend bool operator==(const Hashes&, const Hashes&) = default;
};

// `values` sorts whatever comes in no set order, and changes only if a result does. `order` takes
// everything as it comes, so a new way to search may change it. `near` takes visits and their lists
// as they come, with set_radii and sort_bodies, so a new order of obstacles or of bodies changes
// it. `turning` is like `values`, for capsules, turns, groups and the heights of gates.
constexpr Hashes golden{0x8234e270a72a2b0c, 0x1f48b3edcb1a5a26, 0xfbcf164d6a245bc4,
                        0xe976279e8bd954ec};

struct Digests {
  support::Digest values, order, near;
};

void play(const jostle::WorldDef& def, const support::Recipe& recipe, int steps, Digests& digests) {
  jostle::World world(def);
  support::Scenario scenario(world, recipe, 1);
  for (int step = 0; step < steps; ++step) {
    scenario.run(1);
    digests.values(support::results_digest(world, support::Order::sorted));
    digests.order(support::results_digest(world));
  }
  scenario.stir();
  support::Probe probe = scenario.probe(50);
  probe.radius = 1;
  digests.values(support::queries_digest(world, probe, support::Order::sorted));
  digests.order(support::queries_digest(world, probe));

  digests.near(near_digest(world, near_probe(world, recipe, scenario.random)));
  world.set_radii(scenario.radii(0.5).column());
  digests.near(world.sort_bodies());
  world.step(1);
  digests.near(support::results_digest(world, support::Order::sorted));
  digests.near(support::near_digest(world, {.radius = 1, .obstacle_distance = 1}));
  probe = scenario.probe_with_options(20);
  probe.radius = 0;
  digests.near(support::queries_digest(world, probe, support::Order::sorted));
}

Hashes hash_scenes(const jostle::WorldDef& def) {
  support::Recipe mostly_resting = support::crowd_of(2500);
  mostly_resting.moving = mostly_resting.edited = 0.005;

  Digests digests;
  play(def, support::crowd_of(9000), 2, digests);
  play(def, mostly_resting, 12, digests);
  play(def, {.bodies = 1000, .half_extent = {5, 5, 5}, .center = {5e6, 0, -1e9}}, 2, digests);
  play(def, {.boxes = 0.7, .turned = 0.7, .long_boxes = 0.03}, 3, digests);
  play(def, {.half_extent = {4, 4, 0.5}, .speed = 0.6, .grid = 0.25}, 3, digests);
  Digests turning;
  play(def, {.turned = 0.5, .capsules = 0.4, .turning = 0.8, .grouped = 0.2, .low_gates = 0.5}, 6,
       turning);
  return {digests.values.value(), digests.order.value(), digests.near.value(),
          turning.values.value()};
}

}  // namespace

int main(int argc, char** argv) try {
  const auto is_named = [](jostle::InstructionSet set, std::string_view name) {
    return to_string(set) == name;
  };
  if (argc > 1 && !std::ranges::equal(jostle::supported_instruction_sets(),
                                      std::span(argv + 1, argv + argc), is_named)) {
    std::fprintf(stderr, "the library found other instruction sets than those named\n");
    return 1;
  }

  std::vector<jostle::WorldDef> defs = support::every_configuration();
  defs.push_back({.threads = 8, .job_system = support::shared_job_system()});
  bool all_golden = true;
  for (const jostle::WorldDef& def : defs) {
    const Hashes found = hash_scenes(def);
    const bool is_golden = found == golden;
    std::printf("%016" PRIx64 " %016" PRIx64 " %016" PRIx64 " %016" PRIx64 " %s, threads: %d%s%s\n",
                found.values, found.order, found.near, found.turning,
                to_string(def.instruction_set), def.threads,
                def.job_system.submit != nullptr ? " of the host's" : "",
                is_golden ? "" : ": NOT GOLDEN");
    all_golden = all_golden && is_golden;
  }
  return all_golden ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
