#include "broad_phase/broad_phase.hpp"

namespace jostle::detail {

void BroadPhase::bin(const Store& store, const Gates& gates, const BroadPhaseKernels& kernels,
                     Team& team, Bins& bins) {
  tiling.begin();
  const Sleep::Change change = sleep.plan(store);
  const auto retile = [&] {
    tiling.rebuild(store);
    if (change == Sleep::Change::fall_asleep || sleep.resting() != nullptr)
      sleep.build(store, tiling.partition(), hints, kernels, team);
  };
  if (change != Sleep::Change::none || tiling.imprecise() ||
      (sleep.resting() == nullptr && tiling.outworn(store.bodies.movable().count()))) {
    retile();
  }
  fixed.update(store, team);

  while (true) {
    const bool fitted = try_bin(store, gates, kernels, team, bins);
    std::size_t largest = 0;
    for (std::uint32_t tile = 0; tile < tiling.partition().tile_count(); ++tile)
      largest = std::max(largest, bins.movable.count(tile) + bins.blocks.share(tile));
    if (!tiling.accept(largest)) {
      retile();
    } else if (fitted) {
      return;
    }
  }
}

bool BroadPhase::try_bin(const Store& store, const Gates& gates, const BroadPhaseKernels& kernels,
                         Team& team, Bins& bins) {
  const Bodies& bodies = store.bodies;
  const Partition& tiles = tiling.partition();
  const bool resting = sleep.resting() != nullptr;
  const Gates* const any_gates = gates.slots() > 0 ? &gates : nullptr;

  const std::size_t fixed_slots = resting && !fixed.pending().empty() ? store.slots() : 0;
  bins.awake_count = bins.members.assign(fixed_slots, [&](std::size_t w) {
    return sleep.awake().word(w) & bodies.collidable().word(w) & bodies.fixed().word(w);
  });
  const bool boxes = any_gates != nullptr || bodies.any_extents(bins.members);
  const bool fixed_fitted = bins.fixed.try_fill(
      {store, bins.members, true, boxes, any_gates, tiles, hints}, kernels, team);

  // A body whose filter rules out every pair matters only to gates.
  const std::uint64_t timed = any_gates != nullptr ? ~std::uint64_t{0} : 0;
  const BitSet& awake = resting ? sleep.awake() : bodies.movable();
  bins.awake_count += bins.members.assign(store.slots(), [&](std::size_t w) {
    return awake.word(w) & bodies.movable().word(w) &
           (bodies.collidable().word(w) | (store.motion.moved().word(w) & timed));
  });
  bins.extents = bodies.any_extents(bins.members);
  resting ? bins.blocks.clear(tiles) : bins.blocks.fill(store, tiles, kernels, team, bins.members);
  return bins.movable.try_fill({store, bins.members, true, bins.extents, nullptr, tiles, hints},
                               kernels, team) &&
         fixed_fitted;
}

void BroadPhase::commit(std::size_t near_misses) noexcept {
  tiling.commit(near_misses);
  sleep.commit();
  fixed.commit();
}

}  // namespace jostle::detail
