#include "broad_phase/block_bins.hpp"

#include <numeric>

#include "broad_phase/proxy.hpp"
#include "storage/rows.hpp"

namespace jostle::detail {
namespace {

Block block_of(const Bounds& bounds, const WordBounds& word) {
  const double reach = padded_reach(0.0, largest(bounds.max - bounds.min), word.reach);
  return {{bounds.min.x, bounds.min.y, bounds.min.z},
          {bounds.max.x, bounds.max.y, bounds.max.z},
          word.members,
          narrow(reach * (1 + length_error) + least_error),
          static_cast<std::uint32_t>(std::bit_width(word.members))};
}

}  // namespace

Bounds WordBounds::measure(const Store& store, std::size_t w, std::uint64_t chosen, bool kept,
                           const BroadPhaseKernels& kernels) {
  const BodyColumns columns = store.columns(true);
  DoubleBox starts = targets;
  const bool turns_now = store.turning.word(w) != 0;
  if (!kept || members != chosen || store.journal.edited().word(w) != 0 || turns_now || turning) {
    kernels.bound_block(columns.from + 3 * word_bits * w, chosen, starts);
    members = chosen;
    turning = turns_now;
    reach = 0;
    for_each_bit(w, chosen, [&](std::uint32_t i) {
      const Proxy proxy = proxy_of(store.bodies, i, {});
      reach = std::max(reach, proxy.radius + largest(proxy.half));
    });
  }
  if (const DoubleBox* known = store.motion.target_bounds(w, chosen)) {
    targets = *known;
  } else {
    kernels.bound_block(columns.to + 3 * word_bits * w, chosen, targets);
  }
  // As one body that goes from corner to corner, it gets at least the padding of each member.
  const Bounds from = to_bounds(starts), to = to_bounds(targets);
  return Proxy{min(from.min, to.min), max(from.max, to.max), {}, {}, reach}.swept_bounds();
}

void BlockBins::find_tiles(const Store& store, const Bounds& bounds, const Partition& partition,
                           const WordBounds& word, Placing& placing) {
  placing.tile_count = 0;
  const bool may_be_cut = store.bodies.turns() != nullptr && word.reach > partition.grain();
  const Space& space = store.space;
  const bool may_leave_cell =
      space.repeats() &&
      (space.leaves_cell(bounds) ||
       largest(bounds.max - bounds.min - space.cell().max * (2 * surely_nearest)) > 0);
  if (may_be_cut || may_leave_cell) return;
  // Each tile reads the whole block, which pays only while it meets few of them.
  const std::uint32_t most = std::clamp(partition.tile_count() / 2, 1U, most_tiles);
  std::uint32_t count = 0;
  const std::uint32_t guess = std::min<std::uint32_t>(placing.tiles[0], partition.tile_count() - 1);
  partition.for_each_tile(bounds, guess, [&](std::uint32_t tile) {
    if (count < most) placing.tiles[count] = static_cast<std::uint16_t>(tile);
    ++count;
  });
  if (count > most) return;
  placing.tile_count = static_cast<std::uint8_t>(count);
  placing.share =
      static_cast<std::uint8_t>(static_cast<std::uint32_t>(count_bits(word.members)) / count);
}

bool BlockBins::mostly_compact(const Store& store, const Partition& partition,
                               const BroadPhaseKernels& kernels, const BitSet& members) {
  constexpr std::size_t samples = 8;
  const std::size_t count = members.count();
  if (partition.tile_count() == 1 || count < samples) return count > 0;
  RankCursor cursor(members);
  std::size_t compact = 0;
  for (std::size_t s = 0; s < samples; ++s) {
    const std::size_t w = cursor.index_at(Partition::sample_rank(s, samples, count)) / word_bits;
    WordBounds word{};
    Placing placing{};
    find_tiles(store, word.measure(store, w, members.word(w), false, kernels), partition, word,
               placing);
    compact += placing.tile_count > 0 ? 1 : 0;
  }
  return compact > samples / 2;
}

void BlockBins::clear(const Partition& partition) {
  measured_ = false;
  starts_.assign(partition.tile_count() + 2, 0);
  shares_.assign(partition.tile_count(), 0);
}

void BlockBins::fill(const Store& store, const Partition& partition,
                     const BroadPhaseKernels& kernels, Team& team, BitSet& members) {
  const bool kept = std::exchange(kept_, false);
  clear(partition);
  if (!mostly_compact(store, partition, kernels, members)) return;
  words_.resize(members.word_count(), WordBounds{});
  placings_.resize(members.word_count(), Placing{});
  blocks_.overwrite(members.word_count());
  for_each_word(team, store.slots(), [&](std::size_t w, std::size_t /*count*/) {
    WordBounds& word = words_[w];
    if (members.word(w) == 0) {
      word.members = placings_[w].tile_count = 0;
      return;
    }
    const Bounds bounds = word.measure(store, w, members.word(w), kept, kernels);
    find_tiles(store, bounds, partition, word, placings_[w]);
    if (placings_[w].tile_count == 0) return;
    members.words()[w] = 0;
    blocks_[w] = block_of(bounds, word);
  });
  measured_ = true;

  for (const Placing& placing : placings_) {
    for (const std::uint16_t tile : std::span(placing.tiles, placing.tile_count))
      ++starts_[tile + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  lists_.overwrite(starts_.end()[-1]);
  for (std::uint32_t w = 0; w < words_.size(); ++w) {
    const Placing& placing = placings_[w];
    for (const std::uint16_t tile : std::span(placing.tiles, placing.tile_count)) {
      lists_[starts_[tile + 1]++] = w;
      shares_[tile] += placing.share;
    }
  }
}

}  // namespace jostle::detail
