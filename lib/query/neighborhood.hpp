#pragma once

#include "query/point_index.hpp"

namespace jostle::detail {

/// The points that lie within some reach of a small box, copied side by side. Queries that are
/// close together share one, which spares each of them the walk through tiles and rows.
class Neighborhood {
 public:
  /// `level_axis` is as in Cloud.
  explicit Neighborhood(int level_axis) : cloud_{{}, nullptr, 0, level_axis} {}

  /// The box is relative to the origin of tile `home`, and so is all that follows.
  void gather(const PointIndex& index, const Kernels& kernels, std::uint32_t home,
              const FloatBox& box, double reach);

  [[nodiscard]] const Cloud& cloud() const { return cloud_; }
  /// For a radius of at most the reach, about a point of the box.
  [[nodiscard]] Ball ball(const std::array<float, 3>& center, double radius) const;
  [[nodiscard]] double reach() const { return reach_; }
  /// A bound on the error of a distance in floats, up to the reach.
  [[nodiscard]] double error() const { return error_; }

 private:
  void make_room(std::size_t more);

  std::array<Buffer<float>, 3> coordinates_;
  Buffer<std::uint32_t> ids_;
  Cloud cloud_;
  double reach_ = 0, error_ = 0;
};

}  // namespace jostle::detail
