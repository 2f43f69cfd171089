#pragma once

#include "query/neighborhood.hpp"

namespace jostle::detail {

/// One worker's neighbor searches. Floats find the neighbors; when a distance is too close to the
/// radius or to another distance for them to tell, the stored doubles decide.
class alignas(cache_line) NeighborSearch {
 public:
  struct Job {
    const PointIndex& listed;
    const PointIndex& asking;  // With the same tiles.
    const Vec3* points;        // What `asking` holds, or null if it holds bodies.
    const Bodies& bodies;
    const Kernels& kernels;
    double radius;
    std::optional<std::uint32_t> k;  // Nothing: all within the radius.
  };

  explicit NeighborSearch(const Job& job);

  /// Appends the lists of the asking slots from `begin` to just before `end`, and gives their
  /// sizes.
  void run(std::size_t begin, std::size_t end, Buffer<std::uint32_t>& out, std::uint32_t* sizes);

 private:
  struct Ranked {
    double squared_distance;
    std::uint32_t index;

    friend auto operator<=>(const Ranked&, const Ranked&) = default;
  };

  /// Gathers for a run of slots that lie close together, and returns its end.
  std::size_t gather_block(std::size_t begin, std::size_t end, double reach);
  /// Writes the ids within the radius, and returns their count. Clears `sure` if
  /// doubles had to decide, and then the distances are void.
  std::uint32_t select(const Neighborhood& around, std::size_t slot, double radius,
                       std::uint32_t* ids, std::uint32_t* squared_distances, bool& sure);
  std::uint32_t nearest(std::size_t slot, std::uint32_t k, Buffer<std::uint32_t>& out);
  /// A radius that should hold k neighbors, going by the last search that found as many.
  [[nodiscard]] double sufficient_reach(std::size_t slot) const;
  [[nodiscard]] Vec3 rough_center(std::size_t slot) const;
  /// These put the first k of found_ in order, and return about the distance of the last.
  std::optional<double> rank_in_floats(std::uint32_t k, double error, std::uint32_t* out);
  double rank_in_doubles(std::size_t slot, std::uint32_t k, std::uint32_t* out);
  [[nodiscard]] double squared_distance(std::size_t slot, std::uint32_t i) const;

  Job job_;
  Neighborhood block_, wider_;
  Buffer<std::uint32_t> found_;
  Buffer<std::uint32_t> squared_distances_, close_calls_;  // The bits of floats.
  Buffer<Ranked> ranked_;
  double usual_reach_;  // How far recent searches had to go for k neighbors.
  Vec3 last_center_;
  double last_reach_ = infinity;
};

}  // namespace jostle::detail
