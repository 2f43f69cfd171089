#pragma once

#include <memory>

#include "broad_phase/tile_index.hpp"

namespace jostle::detail {

/// What the broad phase carries from step to step: its tiles, and which bodies rest.
///
/// When few bodies change, the others go to a kept index, and the contacts among them stand. A body
/// that moves or is edited is awake until that index is next built; its old records are ignored.
///
/// A step works on a trial state that only `commit` adopts. The order of contacts depends on this
/// state, so a refused step must not alter it.
class BroadPhase {
 public:
  /// Bins the awake bodies and the gates.
  void bin(const Bodies& bodies, const Gates& gates, const Kernels& kernels, Team& team,
           TileBins& bins);
  /// `close_calls` counts the exact tests that gave no event. A rise means that bodies have left
  /// the origins of their tiles, where floats are precise.
  void commit(std::size_t close_calls) noexcept;

  // These describe the step being tried.

  [[nodiscard]] const Partition& partition() const { return partitions_[trial_.partition]; }
  /// Null if every body is awake.
  [[nodiscard]] const TileIndex* resting() const { return trial_.resting.get(); }
  /// Only with a resting index. It includes removed bodies.
  [[nodiscard]] const BitSet& awake() const { return trial_awake_; }
  /// Whether the same bodies rest as in the last step.
  [[nodiscard]] bool same_bodies_rest() const {
    return trial_.resting && trial_.resting == plan_.resting &&
           trial_.awake_count == plan_.awake_count;
  }
  [[nodiscard]] std::size_t binned_count() const { return members_count_; }

  /// For each body, a guess at its tile.
  [[nodiscard]] const Buffer<std::uint16_t>& hints() const { return hints_; }
  /// The last step's tiles, or null if they were unfit or there has been no step.
  [[nodiscard]] const Partition* balanced_partition() const {
    return plan_.balanced && !plan_.imprecise ? &partitions_[plan_.partition] : nullptr;
  }

 private:
  struct Plan {
    std::shared_ptr<const TileIndex> resting;
    int partition = 0;                 // Which of partitions_.
    bool balanced = false;             // Its tiles are worth keeping.
    std::size_t tile_limit = 0;        // A tile with more records calls for new tiles.
    std::size_t close_call_limit = 0;  // So do more close calls than this.
    bool imprecise = false;            // They were exceeded.
    std::size_t awake_count = 0;
    std::size_t wasted = 0;  // Sum over steps of the awake bodies that did not change.
    int quiet_steps = 0;
  };

  /// Returns whether to build a resting index.
  bool plan_rest(const Bodies& bodies);
  void make_tiles(const Bodies& bodies, bool rest, const Kernels& kernels, Team& team);

  Plan plan_, trial_;
  std::array<Partition, 2> partitions_;
  BitSet awake_, trial_awake_, changed_, members_;
  std::size_t members_count_ = 0;
  bool fresh_ = false;  // The trial has new tiles.
  Buffer<std::uint16_t> hints_;
};

}  // namespace jostle::detail
