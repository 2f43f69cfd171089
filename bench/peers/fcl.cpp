// FCL's broad phase: a tree of bounds that is refitted each step, on one thread.
#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/shape/sphere.h>

#include <deque>

#include "peers/float_shapes.hpp"
#include "peers/peer.hpp"

namespace bench {
namespace {

using Object = fcl::CollisionObject<float>;
using Tree = fcl::DynamicAABBTreeCollisionManager<float>;

/// Has its bounds set directly, which spares FCL a transform and a visit to the geometry.
class Proxy final : public Object {
 public:
  Proxy(const std::shared_ptr<fcl::CollisionGeometry<float>>& unused_geometry, std::uint32_t body,
        const FloatShape& shape)
      : Object(unused_geometry), body_(body), extent_(shape.extent().data()) {}

  void follow(std::span<const Vec3> positions) {
    const fcl::Vector3f center(to_floats(positions[body_]).data());
    aabb.min_ = center - extent_;
    aabb.max_ = center + extent_;
  }

  [[nodiscard]] std::uint32_t body() const { return body_; }

 private:
  std::uint32_t body_;
  fcl::Vector3f extent_;
};

bool collect(Object* a, Object* b, void* pairs) {
  static_cast<std::vector<Pair>*>(pairs)->push_back(
      {static_cast<Proxy*>(a)->body(), static_cast<Proxy*>(b)->body()});
  return false;
}

/// Bodies at rest have a tree of their own, and their pairs are found once.
class FclPairs final : public PairFinder {
 public:
  explicit FclPairs(const PeerSetup& setup) {
    const auto geometry = std::make_shared<fcl::Sphere<float>>(1.F);
    const std::vector<FloatShape> shapes = padded_shapes(setup.workload, setup.positions);
    // In Z order, so that what is close in the tree is close in memory.
    for (const std::uint32_t body : z_order(setup.positions)) {
      const bool moves = setup.workload[body].velocity != scenes::Vec{};
      (moves ? movers_ : resters_)
          .emplace_back(geometry, body, shapes[body])
          .follow(setup.positions);
    }
    plant(moving_tree_, movers_);
    plant(resting_tree_, resters_);
    resting_tree_.collide(&resting_pairs_, collect);
  }

  void step(std::span<const Vec3> positions) override {
    for (Proxy& proxy : movers_) proxy.follow(positions);
    moving_tree_.update();
    moving_pairs_.clear();
    moving_tree_.collide(&moving_pairs_, collect);
    moving_tree_.collide(&resting_tree_, &moving_pairs_, collect);
  }

  void for_each_pair(const PairVisitor& visit) override {
    for (const auto [a, b] : moving_pairs_) visit(a, b);
    for (const auto [a, b] : resting_pairs_) visit(a, b);
  }

 private:
  static void plant(Tree& tree, std::deque<Proxy>& proxies) {
    std::vector<Object*> objects;
    objects.reserve(proxies.size());
    for (Proxy& proxy : proxies) objects.push_back(&proxy);
    tree.registerObjects(objects);
  }

  std::deque<Proxy> movers_, resters_;
  Tree moving_tree_, resting_tree_;
  std::vector<Pair> moving_pairs_, resting_pairs_;
};

}  // namespace

Peer fcl_peer() {
  return {.name = "FCL",
          .pairs = [](const PeerSetup& setup) { return std::make_unique<FclPairs>(setup); }};
}

}  // namespace bench
