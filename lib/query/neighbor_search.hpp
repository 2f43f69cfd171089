#pragma once

#include "query/point_index.hpp"

namespace jostle::detail {

/// One worker's neighbor searches. Floats find the neighbors; when a distance is too close to the
/// radius or to another distance for them to tell, the stored doubles decide.
class NeighborSearch {
 public:
  static constexpr std::uint32_t nobody = ~0U;

  struct Query {
    Vec3 center;
    std::uint32_t tile;     // Probably the center's.
    std::uint32_t skipped;  // A body, or nobody.
  };

  NeighborSearch(const PointIndex& index, const Bodies& bodies, const Kernels& kernels)
      : index_(index), bodies_(bodies), kernels_(kernels) {}

  /// These append to `out`.
  void within(const Query& query, double radius, Buffer<std::uint32_t>& out);
  void nearest(const Query& query, std::uint32_t k, double radius, Buffer<std::uint32_t>& out);

 private:
  struct Ranked {
    double squared_distance;
    std::uint32_t index;

    friend auto operator<=>(const Ranked&, const Ranked&) = default;
  };

  /// Appends the neighbors to `ids`, and returns a bound on the error of a float distance.
  template <bool WithDistances>
  double collect(const Query& query, double radius, Buffer<std::uint32_t>& ids);
  /// These put the first k of found_ in order, and return the distance of the last.
  std::optional<double> rank_in_floats(std::uint32_t k, double error, std::uint32_t* out);
  double rank_in_doubles(Vec3 center, std::uint32_t k, std::uint32_t* out);
  [[nodiscard]] double squared_distance(Vec3 center, std::uint32_t i) const;

  const PointIndex& index_;
  const Bodies& bodies_;
  const Kernels& kernels_;
  Buffer<std::uint32_t> found_;
  Buffer<std::uint32_t> squared_distances_;  // The bits of floats.
  Buffer<Ranked> ranked_;
  double usual_reach_ = 0;  // How far recent searches had to go for k neighbors.
};

}  // namespace jostle::detail
