#pragma once

#include <array>

#include "geometry/rounded_box.hpp"

namespace jostle::detail {

/// Two boxes, at least one of them turned, by the separating axis theorem. It works in a's frame,
/// where the cross products of edges are exact however nearly parallel the edges are.
class BoxPair {
 public:
  BoxPair(const Solid& a, const Solid& b);

  [[nodiscard]] std::optional<Touch> sweep(Vec3 start, Vec3 end) const;
  /// `distance` is the true signed distance only if the boxes touch.
  [[nodiscard]] Manifold manifold(Vec3 offset, Vec3 noise) const;
  /// For boxes that do not touch.
  [[nodiscard]] double distance(Vec3 offset) const;

 private:
  static constexpr int axis_count = 15;  // 3 + 3 faces, then 3 x 3 pairs of edges.

  /// Not of unit length, and 0 for parallel edges.
  [[nodiscard]] Vec3 axis(int number) const;
  /// How far apart the centers can be along an axis while the boxes' shadows on it touch.
  [[nodiscard]] double reach(Vec3 axis) const;
  [[nodiscard]] Vec3 patch_center(Vec3 offset, double margin, bool on_face_of_b) const;

  Frame world_;  // a's frame.
  Frame b_;      // b's frame, within a's.
  Vec3 half_a_, half_b_;
};

}  // namespace jostle::detail
