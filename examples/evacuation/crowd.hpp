#pragma once

#include <vector>

#include "hall.hpp"

/// People who walk out of a hall under social forces. jostle answers every spatial question.
class Crowd {
 public:
  /// Spawns them in a hall of their size.
  explicit Crowd(int people);

  /// Everyone takes a step.
  void walk(double dt);
  /// Removes those who went through the door in the last step, and adds their times to exit_times.
  void let_out();

  [[nodiscard]] const Hall& hall() const { return hall_; }
  [[nodiscard]] const jostle::World& world() const { return world_; }
  [[nodiscard]] jostle::GateId door() const { return door_; }
  [[nodiscard]] const std::vector<jostle::BodyId>& inside() const { return inside_; }
  /// In seconds, in order.
  [[nodiscard]] const std::vector<double>& exit_times() const { return exit_times_; }

 private:
  [[nodiscard]] Vec3 acceleration(std::uint32_t person) const;
  void push_apart();
  [[nodiscard]] Vec3 stopped_by_walls(std::uint32_t person, Vec3 move) const;

  Hall hall_;
  jostle::World world_;
  jostle::GateId door_;
  std::vector<jostle::BodyId> inside_;
  std::vector<double> exit_times_;

  // By body index. The walls have rows too, which jostle ignores.
  std::vector<Vec3> positions_, velocities_, moves_;
  std::vector<double> paces_;
  jostle::NeighborLists neighbors_;
  jostle::ObstacleLists walls_;
};
