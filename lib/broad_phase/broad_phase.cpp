#include "broad_phase/broad_phase.hpp"

namespace jostle::detail {
namespace {

// Below this many bodies a whole step is as quick as keeping track of who rests.
constexpr std::size_t least_bodies_to_rest = 2048;
// An awake body costs about three times as much among resting ones. Bodies go to rest when at most
// 1 in 8 has changed for two steps, and all wake when 1 in 4 has.
constexpr std::size_t quiet_share = 8;
constexpr std::size_t busy_share = 4;
constexpr int steps_before_rest = 2;
constexpr int steps_after_busy = 8;
// Building the index costs about two whole steps, so it is rebuilt when as much has been wasted.
constexpr std::size_t rebuild_cost = 2;

// So few tiles could all drift far from their origins without any getting crowded. They are cheap
// enough to make anew in every step.
constexpr std::uint32_t few_tiles = 4;

/// Sets each word of `out` to combine(word number), and returns the count of bits.
template <class Combine>
std::size_t assign(BitSet& out, std::size_t slots, const Combine& combine) {
  out.resize(slots);
  std::uint64_t* words = out.words();
  for (std::size_t w = 0, end = out.word_count(); w < end; ++w) words[w] = combine(w);
  return out.count();
}

}  // namespace

void BroadPhase::bin(const Bodies& bodies, const Gates& gates, const Kernels& kernels, Team& team,
                     TileBins& bins) {
  trial_ = plan_;
  const bool start_resting = plan_rest(bodies);
  const std::size_t planned = partition().population();
  const bool outgrown = bodies.count() > planned + planned / 2 || bodies.count() < planned / 2;
  fresh_ = false;
  if (start_resting || trial_.imprecise) {
    make_tiles(bodies, start_resting || trial_.resting, kernels, team);
  } else if (!trial_.resting &&
             (!trial_.balanced || outgrown || partition().tile_count() <= few_tiles)) {
    make_tiles(bodies, false, kernels, team);
  }

  // A body whose filter rules out every pair matters only to gates.
  const std::uint64_t timed = gates.slots() > 0 ? ~std::uint64_t{0} : 0;
  while (true) {
    const std::uint64_t* awake = (trial_.resting ? trial_awake_ : bodies.live()).words();
    members_count_ = assign(members_, bodies.slots(), [&](std::size_t w) {
      return awake[w] & (bodies.sociable().words()[w] | (bodies.moved().words()[w] & timed));
    });
    const bool fitted = bins.try_fill(
        {bodies, members_, members_count_, true, &gates, partition(), hints_}, kernels, team);
    if (!fresh_ && bins.largest_count() > trial_.tile_limit) {
      make_tiles(bodies, trial_.resting != nullptr, kernels, team);
    } else if (fitted) {
      break;
    } else {
      bins.grow();
    }
  }
  if (fresh_) {
    const std::size_t crowded_tile = Partition::bodies_per_tile(bodies.count()) * 5 / 2;
    trial_.balanced = bins.largest_count() <= crowded_tile;
    trial_.tile_limit = std::max(crowded_tile, bins.largest_count() * 3 / 2);
  }
}

bool BroadPhase::plan_rest(const Bodies& bodies) {
  const std::size_t slots = bodies.slots();
  const std::size_t changed = assign(changed_, slots, [&](std::size_t w) {
    return bodies.moved().words()[w] | bodies.edited().words()[w];
  });
  const bool quiet =
      bodies.count() >= least_bodies_to_rest && changed <= bodies.count() / quiet_share;
  trial_.quiet_steps = std::min(quiet ? trial_.quiet_steps + 1 : 0, steps_before_rest);
  if (trial_.resting) {
    awake_.resize(slots);
    trial_.awake_count = assign(trial_awake_, slots, [&](std::size_t w) {
      return awake_.words()[w] | changed_.words()[w];
    });
    trial_.wasted += trial_.awake_count - changed;
    const bool busy = trial_.awake_count > bodies.count() / busy_share;
    if (!busy && trial_.wasted <= rebuild_cost * bodies.count()) return false;
    if (busy && trial_.wasted < bodies.count()) trial_.quiet_steps = -steps_after_busy;
    trial_.resting = nullptr;
    trial_.balanced = false;
  }
  return trial_.quiet_steps == steps_before_rest;
}

void BroadPhase::make_tiles(const Bodies& bodies, bool rest, const Kernels& kernels, Team& team) {
  fresh_ = true;
  trial_.partition = 1 - plan_.partition;
  Partition& tiles = partitions_[trial_.partition];
  tiles.build(bodies, bodies.live(), bodies.count(), true);
  if (!rest) return;
  const std::size_t slots = bodies.slots();
  assign(members_, slots,
         [&](std::size_t w) { return bodies.sociable().words()[w] & ~changed_.words()[w]; });
  trial_.resting =
      std::make_shared<const TileIndex>(bodies, members_, tiles, hints_, kernels, team);
  awake_.resize(slots);
  trial_.awake_count =
      assign(trial_awake_, slots, [&](std::size_t w) { return changed_.words()[w]; });
  trial_.wasted = 0;
}

void BroadPhase::commit(std::size_t close_calls) noexcept {
  // Some scenes have many whatever the tiles, so the measure is how many new tiles left. It sinks
  // with them, lest one burst hide all later trouble.
  const std::size_t limit = 2 * close_calls + partition().population() / 8 + least_bodies_to_rest;
  trial_.imprecise = !fresh_ && close_calls > trial_.close_call_limit;
  trial_.close_call_limit = fresh_ ? limit : std::min(limit, trial_.close_call_limit);
  plan_ = trial_;
  std::swap(awake_, trial_awake_);
}

}  // namespace jostle::detail
