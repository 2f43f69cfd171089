#include "workloads/workload.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace bench {

Workload::Workload(std::string workload_name, scenes::Scene bodies, std::size_t shuttle_count)
    : name(std::move(workload_name)), scene(std::move(bodies)), shuttles(shuttle_count) {
  for (std::uint32_t i = 0; i < size(); ++i) {
    const scenes::Body& body = scene.bodies[i];
    if (body.velocity != scenes::Vec{}) movers.push_back(i);
    flat = flat && body.center[2] == 0 && body.velocity[2] == 0;
  }
}

Vec3 Workload::position(std::size_t i, int frame) const {
  const auto [x, y, z] = scene.at(i, i + shuttles < size() ? frame : frame & 1);
  return {x, y, z};
}

jostle::BodyDef Workload::def(std::size_t i, int frame) const {
  const scenes::Body& body = scene.bodies[i];
  const auto [x, y, z] = body.half;
  return {.shape = body.box ? jostle::Shape::box({2 * x, 2 * y, 2 * z}) : jostle::Shape::sphere(x),
          .position = position(i, frame),
          .fixed = body.fixed};
}

std::vector<jostle::BodyDef> Workload::defs(int frame) const {
  std::vector<jostle::BodyDef> all;
  all.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) all.push_back(def(i, frame));
  return all;
}

Workload standard_workload(const std::string& name, std::size_t bodies) {
  return {name, scenes::make(name, bodies)};
}

Playback::Playback(const Workload& workload, int frame, std::size_t spare_rows)
    : workload_(workload), frame_(frame), positions_(workload.size() + spare_rows) {
  for (std::size_t i = 0; i < workload.size(); ++i) positions_[i] = workload.position(i, frame);
}

void Playback::advance() {
  ++frame_;
  for (const std::uint32_t i : workload_.movers) positions_[i] = workload_.position(i, frame_);
}

void aim_rays(const Workload& workload, std::span<const Vec3> positions, double length,
              std::vector<jostle::Ray>& rays) {
  scenes::Random random{2};
  rays.resize(workload.size());
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const std::uint32_t body = workload.movers[i % workload.movers.size()];
    const Vec3 from = positions[body];
    const double heading = random(0, 2 * std::numbers::pi);
    const Vec3 to{from.x + length * std::cos(heading), from.y + length * std::sin(heading), from.z};
    rays[i] = {from, to, {.index = body}};
  }
}

}  // namespace bench
