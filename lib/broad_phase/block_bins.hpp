#pragma once

#include "broad_phase/partition.hpp"
#include "storage/store.hpp"

namespace jostle::detail {

/// What is known of the bodies of one word of the bit sets, from step to step.
struct WordBounds {
  /// Returns the swept bounds of these members. With `kept`, it was measured for the last step.
  Bounds measure(const Store& store, std::size_t w, std::uint64_t chosen, bool kept,
                 const BroadPhaseKernels& kernels);

  DoubleBox targets;
  std::uint64_t members;  // Whose bounds those are.
  double reach;           // The largest.
  bool turning;           // That reach holds only for the step of a turn.
};

/// Bins 64 consecutive bodies at a time where they are close together, as after sort_bodies. A tile
/// then reads them straight from the columns, and no record goes through main memory.
///
/// It keeps the bounds of each block's targets, which are those of the next step's starts. They
/// only save time: without them it finds the same values.
class BlockBins {
 public:
  /// Takes those of the members that it can, and removes them from the set.
  void fill(const Store& store, const Partition& partition, const BroadPhaseKernels& kernels,
            Team& team, BitSet& members);
  /// Takes none.
  void clear(const Partition& partition);
  /// For the bounds of the last `fill`, once its step has been taken.
  void end_step() noexcept { kept_ = measured_; }
  /// Whether the last `fill` went by blocks.
  [[nodiscard]] bool in_use() const { return measured_; }
  void forget() noexcept { kept_ = false; }

  /// By word.
  [[nodiscard]] const Block* blocks() const { return blocks_.data(); }
  /// Those whose blocks meet the tile.
  [[nodiscard]] std::span<const std::uint32_t> words(std::uint32_t tile) const {
    return {lists_.data() + starts_[tile], lists_.data() + starts_[tile + 1]};
  }
  /// About how many of their bodies meet the tile.
  [[nodiscard]] std::size_t share(std::uint32_t tile) const { return shares_[tile]; }

 private:
  static constexpr std::uint32_t most_tiles = 8;

  /// Apart from the WordBounds, since one thread reads them all.
  struct Placing {
    std::uint8_t tile_count;  // 0 if the bodies are better binned one by one.
    std::uint8_t share;       // Of its bodies, for each tile.
    std::uint16_t tiles[most_tiles];
  };

  /// The tiles that `placing` had serve as a guess.
  static void find_tiles(const Store& store, const Bounds& bounds, const Partition& partition,
                         const WordBounds& word, Placing& placing);
  [[nodiscard]] static bool mostly_compact(const Store& store, const Partition& partition,
                                           const BroadPhaseKernels& kernels, const BitSet& members);

  Buffer<WordBounds> words_;
  Buffer<Placing> placings_;
  Buffer<Block> blocks_;
  Buffer<std::uint32_t> lists_, starts_, shares_;
  bool measured_ = false, kept_ = false;
};

}  // namespace jostle::detail
