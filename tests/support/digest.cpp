#include "support/digest.hpp"

namespace support {

std::uint64_t results_digest(const jostle::World& world) {
  return Digest()(world.time(), world.contacts(), world.events(), world.crossings(),
                  world.touching(), world.contact_details())
      .value();
}

std::uint64_t state_digest(const jostle::World& world) {
  Digest digest;
  digest(world.time(), world.body_count(), world.slot_count());
  for (std::uint32_t index = 0; index < world.slot_count(); ++index) {
    const jostle::BodyId id = world.id_at(index);
    digest(id, world.contains(id));
    if (!world.contains(id)) continue;
    const jostle::BodyDef def = world.body(id);
    digest(def.shape.kind(), def.shape.size(), def.position, def.fixed, def.trigger, def.layers,
           def.mask, def.user_data);
  }
  return digest.value();
}

std::vector<jostle::Vec3> Probe::points() const {
  std::vector<jostle::Vec3> starts(rays.size());
  for (std::size_t i = 0; i < rays.size(); ++i) starts[i] = rays[i].from;
  return starts;
}

std::uint64_t queries_digest(const jostle::World& world, const Probe& probe) {
  const auto& [rays, shape, radius, k, filter] = probe;
  Digest digest;
  digest(world.neighbors(radius, filter.mask), world.nearest(k, radius, filter.mask),
         world.neighbors_at(probe.points(), radius, filter.mask),
         world.nearest_at(probe.points(), k, radius, filter.mask),
         world.obstacles(radius, filter.mask));

  std::vector<std::optional<jostle::RayHit>> hits(rays.size());
  std::vector<std::uint8_t> clear(rays.size());
  world.raycast_all(rays, hits, filter);
  world.line_of_sight_all(rays, clear, filter);
  digest(hits, clear);
  for (const jostle::Ray& ray : rays) {
    digest(world.raycast(ray.from, ray.to, filter), world.line_of_sight(ray.from, ray.to, filter),
           world.shape_cast(shape, ray.from, ray.to, filter),
           world.overlapping(shape, ray.from, filter));
  }
  return digest.value();
}

}  // namespace support
