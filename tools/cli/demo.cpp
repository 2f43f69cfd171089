#include <algorithm>
#include <chrono>
#include <jostle/world.hpp>
#include <optional>

#include "cli/commands.hpp"
#include "cli/csv.hpp"
#include "cli/save_page.hpp"
#include "replay/recorder.hpp"
#include "scenes.hpp"
#include "tracks/text.hpp"

namespace jostle::cli {
namespace {

using tracks::counted;

// Enough to load every core, and done in about a second.
constexpr int default_bodies = 100'000;

Vec3 to_vec3(const scenes::Vec& v) { return {v[0], v[1], v[2]}; }

// A scene in a world, one step at a time.
class Player {
 public:
  Player(const scenes::Scene& scene, World& world) : scene_(scene), world_(world) {
    std::vector<BodyDef> defs;
    for (std::uint32_t i = 0; i < scene.bodies.size(); ++i) {
      const scenes::Body& body = scene.bodies[i];
      const Vec3 size{2 * body.half[0], 2 * body.half[1], 2 * body.half[2]};
      defs.push_back({.shape = body.box ? Shape::box(size) : Shape::sphere(body.half[0]),
                      .position = to_vec3(body.center),
                      .fixed = body.fixed});
      positions_.push_back(defs.back().position);
      if (body.velocity != scenes::Vec{}) movers_.push_back(i);
    }
    ids_ = world.add_all(defs);
  }

  // Returns the milliseconds spent in the library.
  double step(int frame) {
    for (const std::uint32_t i : movers_) positions_[i] = to_vec3(scene_.at(i, frame));
    const auto start = std::chrono::steady_clock::now();
    if (2 * movers_.size() > positions_.size()) {
      world_.move_all(positions_);
    } else {
      for (const std::uint32_t i : movers_) world_.move_to(ids_[i], positions_[i]);
    }
    world_.step(scene_.dt);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
  }

 private:
  const scenes::Scene& scene_;
  World& world_;
  std::vector<BodyId> ids_;
  std::vector<Vec3> positions_;
  std::vector<std::uint32_t> movers_;
};

}  // namespace

void run_demo(const DemoArguments& arguments, const Console& console) {
  const auto bodies = static_cast<std::size_t>(arguments.bodies.value_or(default_bodies));
  const auto steps = static_cast<std::size_t>(arguments.steps);
  const std::string size =
      counted(bodies, "body", "bodies") + ", " + counted(steps, "step", "steps");
  const scenes::Scene scene = scenes::make(arguments.scene, bodies);
  World world({.threads = arguments.threads});
  Player player(scene, world);
  std::optional<replay::Recorder> recorder;
  if (!arguments.output.empty()) {
    recorder.emplace("jostle demo " + arguments.scene, size).record(world);
  }

  std::vector<double> times;
  std::size_t begins = 0, events = 0;
  for (ProgressBar bar(console, arguments.scene); times.size() < steps;) {
    times.push_back(player.step(static_cast<int>(times.size()) + 1));
    events += world.events().size();
    begins += std::ranges::count(world.events(), EventKind::begin, &Event::kind);
    if (recorder) recorder->record(world);
    bar.show(static_cast<double>(times.size()) / static_cast<double>(steps),
             counted(world.contacts().size(), "contact", "contacts"));
  }

  std::sort(times.begin(), times.end());
  console.report("scene", arguments.scene + ", " + size);
  console.report("contacts", counted(world.contacts().size(), "pair", "pairs") + " at the end");
  console.report("events", counted(begins, "begin", "begins") + ", " +
                               counted(events - begins, "end", "ends"));
  console.report("time", fixed_text(times[times.size() / 2], 3) + " ms per step (median)");
  console.report("runs on", std::string("instruction set ") + to_string(world.instruction_set()) +
                                ", threads " + std::to_string(world.thread_count()));
  if (recorder) save_page(recorder->replay(), arguments.output, console);
}

}  // namespace jostle::cli
