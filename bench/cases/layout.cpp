#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "cases/cases.hpp"
#include "trials/jostle_trials.hpp"
#include "workloads/hard_scenes.hpp"

namespace bench {
namespace {

Workload crowd_with_up(int axis, std::size_t bodies) {
  scenes::Scene scene = scenes::make("crowd", bodies);
  for (scenes::Body& body : scene.bodies) {
    std::swap(body.center[axis], body.center[2]);
    std::swap(body.velocity[axis], body.velocity[2]);
  }
  return {"crowd", std::move(scene)};
}

void up_axis(Contest& contest) {
  const std::size_t bodies = contest.settings().bodies;
  const Workload x_up = crowd_with_up(0, bodies), y_up = crowd_with_up(1, bodies),
                 z_up = crowd_with_up(2, bodies);
  contest.enter(jostle_step("jostle x up", x_up, world_def(contest.settings())));
  contest.enter(jostle_step("jostle y up", y_up, world_def(contest.settings())));
  contest.enter(jostle_step("jostle z up", z_up, world_def(contest.settings())));
  contest.run();
  contest.ratio("time, x up against z up", "jostle x up", "jostle z up", at_most(1.1));
  contest.ratio("time, y up against z up", "jostle y up", "jostle z up", at_most(1.1));
}

/// Parallel walls through the middle of the crowd, each cut into pieces that lie end to end.
std::vector<jostle::BodyDef> walls_across(std::size_t bodies, double heading, int pieces) {
  constexpr double spacing = 2.5;
  const double middle = crowd_side(bodies) / 2;
  const double span = 0.7 * crowd_side(bodies);  // A square this wide fits in at any angle.
  const auto point = [&](double along, double across) {
    return Vec3{middle + along * std::cos(heading) - across * std::sin(heading),
                middle + along * std::sin(heading) + across * std::cos(heading), 0};
  };

  std::vector<jostle::BodyDef> walls;
  for (int row = 0; row * spacing < span; ++row) {
    const double across = row * spacing - span / 2;
    for (int piece = 0; piece < pieces; ++piece) {
      walls.push_back(jostle::wall(point(span * piece / pieces - span / 2, across),
                                   point(span * (piece + 1) / pieces - span / 2, across), 0.3, 3));
    }
  }
  return walls;
}

/// Its answer is who touches a wall, which does not depend on how the walls are cut.
class WalledTrial final : public StepTrial {
 public:
  WalledTrial(const Workload& crowd, std::span<const jostle::BodyDef> walls,
              const jostle::WorldDef& def, int first_frame)
      : StepTrial(crowd, def, first_frame, walls), people_(crowd.size()) {}

  std::optional<Answer> answer() override {
    std::vector<bool> at_wall(people_);
    for (const auto [a, b] : world().contacts()) {
      if (b >= people_) at_wall[a] = true;
    }
    Answer all;
    for (std::size_t person = 0; person < people_; ++person) {
      if (at_wall[person]) all.add(person, 0);
    }
    return all;
  }

 private:
  std::size_t people_;
};

Entry walled(std::string name, const Workload& crowd, double heading, int pieces,
             const Settings& settings) {
  const auto make = [&crowd, walls = walls_across(crowd.size(), heading, pieces),
                     def = world_def(settings)](int frame) {
    return std::make_unique<WalledTrial>(crowd, walls, def, frame);
  };
  return {std::move(name), make, step_schedule(crowd), "walls at " + std::to_string(heading)};
}

/// All three have the same length of wall. Cutting the diagonal ones in 16 divides the area of
/// their bounds by 16, so it would save most of their cost if that went by area.
void diagonal_walls(Contest& contest) {
  constexpr double diagonal = std::numbers::pi / 4;
  const Workload crowd = standard_workload("crowd", contest.settings().bodies);
  contest.enter(jostle_step("jostle no walls", crowd, world_def(contest.settings())));
  contest.enter(walled("jostle aligned", crowd, 0, 1, contest.settings()));
  contest.enter(walled("jostle diagonal", crowd, diagonal, 1, contest.settings()));
  contest.enter(walled("jostle diagonal cut", crowd, diagonal, 16, contest.settings()));
  contest.run();
  contest.ratio("time, whole against cut in 16", "jostle diagonal", "jostle diagonal cut",
                at_most(1.2));
  contest.ratio("time, diagonal against aligned", "jostle diagonal", "jostle aligned");
  contest.ratio("time, diagonal against no walls", "jostle diagonal", "jostle no walls");
}

}  // namespace

std::vector<Case> layout_cases() {
  return {{"layout/up", up_axis}, {"layout/walls", diagonal_walls}};
}

}  // namespace bench
