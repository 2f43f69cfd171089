#pragma once

#include <cstdint>
#include <jostle/body.hpp>
#include <jostle/queries.hpp>
#include <scenes.hpp>
#include <span>
#include <string>
#include <vector>

namespace bench {

using jostle::Vec3;

/// A scene, and what the libraries may know about it in advance.
struct Workload {
  /// The last `shuttle_count` bodies do not go on, but back and forth between frames 0 and 1.
  Workload(std::string workload_name, scenes::Scene bodies, std::size_t shuttle_count = 0);

  [[nodiscard]] std::size_t size() const { return scene.bodies.size(); }
  [[nodiscard]] const scenes::Body& operator[](std::size_t i) const { return scene.bodies[i]; }
  [[nodiscard]] Vec3 position(std::size_t i, int frame) const;
  [[nodiscard]] jostle::BodyDef def(std::size_t i, int frame) const;
  [[nodiscard]] std::vector<jostle::BodyDef> defs(int frame) const;

  std::string name;
  scenes::Scene scene;
  std::size_t shuttles;
  std::vector<std::uint32_t> movers;  ///< The bodies that have a velocity.
  bool flat = true;                   ///< Every center stays at z = 0.
};

/// One of scenes::make's scenes.
[[nodiscard]] Workload standard_workload(const std::string& name, std::size_t bodies);

/// A workload's positions as a simulation would hold them: one array, in the scene's order.
class Playback {
 public:
  /// `spare_rows` follow the workload's, and stay zero.
  Playback(const Workload& workload, int frame, std::size_t spare_rows = 0);

  void advance();

  [[nodiscard]] int frame() const { return frame_; }
  [[nodiscard]] std::span<const Vec3> positions() const { return positions_; }

 private:
  const Workload& workload_;
  int frame_;
  std::vector<Vec3> positions_;
};

/// As many level rays as there are bodies, from each mover in turn, in random directions. A ray
/// ignores the body that it starts from, by index; the generation is left for the caller.
void aim_rays(const Workload& workload, std::span<const Vec3> positions, double length,
              std::vector<jostle::Ray>& rays);

}  // namespace bench
