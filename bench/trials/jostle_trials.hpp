#pragma once

#include <jostle/world.hpp>
#include <string>
#include <vector>

#include "harness/settings.hpp"
#include "harness/trial.hpp"
#include "workloads/workload.hpp"

namespace bench {

/// The defaults, unless the user forced an instruction set.
[[nodiscard]] jostle::WorldDef world_def(const Settings& settings);

[[nodiscard]] Answer contacts_of(const jostle::World& world);

/// A whole step: the moves with their checks, then `step`, with every result ready. Where few
/// bodies move they each get a move_to, and otherwise all get one move_all.
class StepTrial : public Trial {
 public:
  /// `scenery` is fixed bodies to add after the workload's own.
  StepTrial(const Workload& workload, const jostle::WorldDef& def, int first_frame,
            std::span<const jostle::BodyDef> scenery = {});

  void prepare() override;
  void run() override;
  [[nodiscard]] std::optional<Answer> answer() override { return contacts_of(world_); }
  [[nodiscard]] Counters counters() const override;

  [[nodiscard]] jostle::World& world() { return world_; }
  [[nodiscard]] std::span<const Vec3> positions() const { return playback_.positions(); }

 private:
  struct Move {
    jostle::BodyId id;
    Vec3 position;
  };

  const Workload& workload_;
  Playback playback_;
  jostle::World world_;
  std::vector<Move> moves_;  ///< Empty for move_all.
  double move_seconds_ = 0;
};

/// The time of each stage, and the amount of work, in the world's last step.
[[nodiscard]] Counters step_counters(const jostle::World& world, double move_seconds);

[[nodiscard]] Schedule step_schedule(const Workload& workload);

/// An entry for StepTrial. Its question is the workload's name.
[[nodiscard]] Entry jostle_step(std::string name, const Workload& workload,
                                const jostle::WorldDef& def);

/// As jostle_step, but each step first removes 1% of the bodies and adds new ones in their places.
[[nodiscard]] Entry jostle_churn(std::string name, const Workload& workload,
                                 const jostle::WorldDef& def);

/// The floor under any step: one thread copies the position array.
[[nodiscard]] Entry copy_positions(const Workload& workload);

}  // namespace bench
