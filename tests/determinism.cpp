// Prints one hash of the contacts, events, crossings and query answers of several scenes. It fails
// unless every instruction set that this CPU runs gives that hash at 1, 2 and 8 threads. Any
// arguments name the instruction sets that the library should have found.
//
// It needs no test framework, so that it can be cross-compiled. CI compares its output among
// compilers and CPUs.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <exception>
#include <string_view>

#include "support/scenario.hpp"
#include "support/threads.hpp"

namespace {

void play(const jostle::WorldDef& def, const support::Recipe& recipe, int steps,
          support::Digest& digest) {
  jostle::World world(def);
  support::Scenario scenario(world, recipe, 1);
  for (int step = 0; step < steps; ++step) {
    scenario.run(1);
    digest(support::results_digest(world));
  }
  scenario.stir();
  support::Probe probe = scenario.probe(50);
  probe.radius = 1;
  digest(support::queries_digest(world, probe));
}

std::uint64_t hash_of_scenes(const jostle::WorldDef& def) {
  support::Recipe mostly_resting = support::crowd_of(2500);
  mostly_resting.moving = mostly_resting.edited = 0.005;

  support::Digest digest;
  play(def, support::crowd_of(9000), 2, digest);
  play(def, mostly_resting, 12, digest);
  play(def, {.bodies = 1000, .half_extent = {5, 5, 5}, .center = {5e6, 0, -1e9}}, 2, digest);
  play(def, {.boxes = 0.7, .turned = 0.7, .long_boxes = 0.03}, 3, digest);
  play(def, {.half_extent = {4, 4, 0.5}, .speed = 0.6, .grid = 0.25}, 3, digest);
  return digest.value();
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

  std::optional<std::uint64_t> first;
  for (const jostle::WorldDef& def : support::every_configuration()) {
    const std::uint64_t hash = hash_of_scenes(def);
    std::fprintf(stderr, "%016" PRIx64 " %s, threads: %d\n", hash, to_string(def.instruction_set),
                 def.threads);
    if (hash != first.value_or(hash)) return 1;
    first = hash;
  }
  std::printf("%016" PRIx64 "\n", first.value());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
