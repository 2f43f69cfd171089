#pragma once

#include "query/neighbor_choice.hpp"
#include "query/obstacle_search.hpp"
#include "query/strip_cutter.hpp"

namespace jostle::detail {

/// Askers that search together, as far as one reach.
struct Round {
  double reach;
  /// With k: an asker whose window is longer than this goes to `dense`, and one that finds too few
  /// within the reach to `sparse`. Both get slots of the asking cloud.
  std::uint32_t longest_window;
  Buffer<std::uint32_t> dense{}, sparse{};
};

/// One worker's search of strips. It turns each into batches, and delivers them.
class NeighborSearch {
 public:
  void run(const NearJob& job, int worker, const Cloud& asking, const Cloud& listed,
           const StripCutter::Cut& cut, Round& round, ObstacleSearch& obstacles);

 private:
  /// Room for a Strip.
  class StripBuffer {
   public:
    Strip fill(const CloudView& cloud, std::span<std::uint32_t> slots, const QueryKernels& kernels);

   private:
    Buffer<float> floats_;
    Buffer<double> doubles_;
    Buffer<std::uint32_t> ids_;
  };

  void begin(const Cloud& asking, const Cloud& listed, const StripCutter::Cut& cut, double reach);
  /// For the askers before `end`, with the usual options. False if it stopped for search_one.
  bool search_many(const Round& round, std::uint32_t end);
  /// Its part for the indices of the k nearest.
  bool list_nearest(const Quota& quota, std::uint32_t end);
  /// For the next asker, with every option.
  void search_one(Round& round);
  /// Moves an asker back in its strip, over those that were put off.
  void close_ranks(std::uint32_t from, std::uint32_t to);
  void append(Vec3 center);
  void deliver(ObstacleSearch& obstacles);

  StripBuffer asking_strip_, listed_strip_;
  Buffer<Range<float>> unsure_;
  NeighborChoice choice_;
  NearBuffer lists_;

  // Of the strip in hand:
  const NearJob* job_ = nullptr;
  const Cloud* asking_ = nullptr;
  std::span<const std::uint32_t> asker_slots_;
  Sweeping sweeping_{};
  Ranking ranking_{};
  NearOutput out_{};
  SweepAxes axes_{};
  std::uint32_t batch_start_ = 0;  // The batch's askers are side by side in their strip, from here.
  int worker_ = 0;
};

}  // namespace jostle::detail
