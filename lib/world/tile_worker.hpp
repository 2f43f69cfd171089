#pragma once

#include <jostle/step_stats.hpp>

#include "broad_phase/broad_phase.hpp"
#include "impact/impact_pass.hpp"

namespace jostle::detail {

/// What all tiles of one step share.
struct TileJob {
  ImpactPass::Scene scene;
  const Kernels& kernels;
  const BroadPhase& broad_phase;
  const TileBins& bins;
  PairBudget& budget;
};

/// Takes one tile at a time through sorting, search, narrow phase and time of impact, while the
/// tile is in its core's cache.
class alignas(cache_line) TileWorker {
 public:
  /// Any worker may get the largest tile, so all make room for it and none allocates later.
  void begin_step(PagePool& pages, std::size_t slots, const TileBins& bins);
  void run(const TileJob& job, std::uint32_t tile, Findings& out);

  Writer writer;
  ImpactPass impact;
  StepStats work;  // The times are this worker's own.

 private:
  void search(const Grid& first, const Grid& second, const BitSet* ignored_second);
  void flush_candidates();
  void flush_suspects();

  TileSorter sorter_;
  SortedTile sorted_;
  NarrowPhase narrow_phase_;
  Buffer<Suspect> suspects_;
  Stopwatch stopwatch_;
  // Of the tile in hand:
  const TileJob* job_ = nullptr;
  Findings* out_ = nullptr;
  NarrowPhase::Sides sides_{};
};

}  // namespace jostle::detail
