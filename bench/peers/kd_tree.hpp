#pragma once

#include <tbb/parallel_for.h>

#include <array>
#include <cstdint>
#include <nanoflann.hpp>
#include <span>
#include <utility>
#include <vector>

#include "peers/float_shapes.hpp"

namespace bench {

/// nanoflann's tree over some of the bodies, on their first two coordinates or all three.
template <int Dimensions>
class KdTree {
 public:
  using Point = std::array<float, Dimensions>;

  KdTree(std::vector<std::uint32_t> bodies, std::size_t leaf_size)
      : bodies_(std::move(bodies)), index_(Dimensions, *this, {leaf_size}) {}

  static Point project(Vec3 position) {
    Point point{};
    std::copy_n(to_floats(position).begin(), Dimensions, point.begin());
    return point;
  }

  void build(std::span<const Vec3> positions) {
    points_.resize(bodies_.size());
    tbb::parallel_for(std::size_t{0}, bodies_.size(),
                      [&](std::size_t slot) { points_[slot] = project(positions[bodies_[slot]]); });
    index_.buildIndex();
  }

  [[nodiscard]] std::size_t size() const { return bodies_.size(); }
  [[nodiscard]] std::uint32_t body(std::size_t slot) const { return bodies_[slot]; }
  [[nodiscard]] const Point& point(std::size_t slot) const { return points_[slot]; }
  /// The slots, leaf by leaf. Queries in this order stay in the cache.
  [[nodiscard]] std::span<const std::uint32_t> tree_order() const { return index_.vAcc; }

  template <class Results>
  void search(const Point& center, Results& results) const {
    index_.findNeighbors(results, center.data(), nanoflann::SearchParams());
  }

  /// Calls visit(slot, squared distance) for the points within the radius.
  template <class Visit>
  void for_each_within(const Point& center, float radius, Visit visit) const {
    Within<Visit> results{radius * radius, visit};
    search(center, results);
  }

  // What nanoflann asks of a data set.
  [[nodiscard]] std::size_t kdtree_get_point_count() const { return points_.size(); }
  [[nodiscard]] float kdtree_get_pt(std::size_t slot, std::size_t axis) const {
    return points_[slot][axis];
  }
  template <class Bounds>
  bool kdtree_get_bbox(Bounds& /*bounds*/) const {
    return false;
  }

 private:
  template <class Visit>
  struct Within {
    float squared_radius;
    Visit visit;

    [[nodiscard]] bool full() const { return true; }
    [[nodiscard]] float worstDist() const { return squared_radius; }
    bool addPoint(float squared_distance, std::uint32_t slot) {
      visit(slot, squared_distance);
      return true;
    }
  };

  std::vector<std::uint32_t> bodies_;
  std::vector<Point> points_;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, KdTree>, KdTree,
                                      Dimensions>
      index_;
};

}  // namespace bench
