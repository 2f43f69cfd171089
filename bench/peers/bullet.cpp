// Bullet's broad phase: an incremental tree of fattened bounds, and a hash table of pairs.
#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include "peers/float_shapes.hpp"
#include "peers/peer.hpp"

namespace bench {
namespace {

/// Subtrees this small are built bottom up, in cubic time.
constexpr int bottom_up_size = 8;

btVector3 to_bullet(const Float3& v) { return {v[0], v[1], v[2]}; }
btVector3 to_bullet(Vec3 v) { return to_bullet(to_floats(v)); }

/// Z order keeps neighbors close in memory, but inserting in that order makes a tree as deep as a
/// list. So this takes a few bodies from all along the curve, then 16 times as many, and so on.
std::vector<std::uint32_t> coarse_to_fine(std::span<const Vec3> positions) {
  const std::vector<std::uint32_t> curve = z_order(positions);
  std::vector<std::uint32_t> order{curve.front()};
  for (std::size_t stride = 1 << 28; stride > 0; stride /= 16) {
    for (std::size_t i = 0; i < curve.size(); i += stride) {
      if (i / stride % 16 != 0) order.push_back(curve[i]);
    }
  }
  return order;
}

class BulletPairs final : public PairFinder {
 public:
  explicit BulletPairs(const PeerSetup& setup) {
    // Bounds that are fattened only the way a body is going need the fewest updates.
    broad_phase_.setVelocityPrediction(1);
    gDbvtMargin = 0.01F;
    broad_phase_.m_deferedcollide = true;  // Until the tree is built and balanced.
    const std::vector<FloatShape> shapes = padded_shapes(setup.workload, setup.positions);
    bodies_.reserve(shapes.size());
    for (const std::uint32_t index : coarse_to_fine(setup.positions)) {
      Body& body = bodies_.emplace_back(Body{to_bullet(shapes[index].extent()), nullptr, index});
      const btVector3 center = to_bullet(setup.positions[index]);
      const int group = setup.workload[index].fixed ? fixed_group : free_group;
      const int mask = setup.workload[index].fixed ? free_group : free_group | fixed_group;
      body.proxy = broad_phase_.createProxy(center - body.extent, center + body.extent, 0, &body,
                                            group, mask, nullptr);
      if (setup.workload[index].velocity != scenes::Vec{}) movers_.push_back(&body);
    }
    broad_phase_.m_sets[btDbvtBroadphase::DYNAMIC_SET].optimizeTopDown(bottom_up_size);
    broad_phase_.calculateOverlappingPairs(nullptr);
    broad_phase_.m_deferedcollide = false;

    // A few steps move the bodies at rest to the second tree, the last to be placed going first.
    for (auto body = bodies_.rbegin(); body != bodies_.rend(); ++body)
      place(*body, setup.positions);
    for (int stage = 0; stage <= btDbvtBroadphase::STAGECOUNT; ++stage)
      BulletPairs::step(setup.positions);
    broad_phase_.m_sets[btDbvtBroadphase::FIXED_SET].optimizeTopDown(bottom_up_size);
    broad_phase_.m_fixedleft = 0;  // No more balancing, a little in every step.
  }

  BulletPairs(const BulletPairs&) = delete;
  BulletPairs& operator=(const BulletPairs&) = delete;

  // destroyProxy would search all the pairs for each body.
  ~BulletPairs() override {
    for (const Body& body : bodies_) btAlignedFree(body.proxy);
  }

  void step(std::span<const Vec3> positions) override {
    for (const Body* body : movers_) place(*body, positions);
    broad_phase_.calculateOverlappingPairs(nullptr);
  }

  void for_each_pair(const PairVisitor& visit) override {
    const auto index = [](const btBroadphaseProxy* proxy) {
      return static_cast<const Body*>(proxy->m_clientObject)->index;
    };
    const auto& pairs = broad_phase_.getOverlappingPairCache()->getOverlappingPairArray();
    for (int i = 0; i < pairs.size(); ++i)
      visit(index(pairs[i].m_pProxy0), index(pairs[i].m_pProxy1));
  }

 private:
  static constexpr int free_group = 1, fixed_group = 2;

  struct Body {
    btVector3 extent;
    btBroadphaseProxy* proxy;
    std::uint32_t index;
  };

  void place(const Body& body, std::span<const Vec3> positions) {
    const btVector3 center = to_bullet(positions[body.index]);
    broad_phase_.setAabb(body.proxy, center - body.extent, center + body.extent, nullptr);
  }

  btDbvtBroadphase broad_phase_;
  std::vector<Body> bodies_;
  std::vector<const Body*> movers_;
};

/// The traversal inside btDbvtBroadphase::rayTest, called directly so that each thread can have its
/// own stack. It is given better trees than Bullet builds: tight, split at the median, in one block
/// of memory, and one for the fixed bodies apart from the others'.
class Rays final : public RayCaster {
 public:
  explicit Rays(const PeerSetup& setup) {
    const std::vector<FloatShape> shapes = padded_shapes(setup.workload, setup.positions);
    std::array<std::vector<btDbvtNode>, 2> leaves;
    for (std::size_t body = 0; body < shapes.size(); ++body) {
      btDbvtNode& leaf = leaves[setup.workload[body].fixed].emplace_back();
      leaf.volume =
          btDbvtVolume::FromCE(to_bullet(setup.positions[body]), to_bullet(shapes[body].extent()));
      leaf.dataAsInt = int(body);
    }
    nodes_.reserve(2 * shapes.size());
    for (std::vector<btDbvtNode>& group : leaves) {
      if (!group.empty()) roots_.push_back(build(group));
    }
  }

  std::size_t cast(std::span<const jostle::Ray> rays) override {
    const auto count = [&](const Range& range, std::size_t met) {
      trace(rays, range, [&](std::uint32_t, std::uint32_t) { ++met; });
      return met;
    };
    return tbb::parallel_reduce(Range(0, rays.size()), std::size_t{0}, count, std::plus());
  }

  void for_each_hit(std::span<const jostle::Ray> rays, const PairVisitor& visit) override {
    tbb::parallel_for(Range(0, rays.size()),
                      [&](const Range& range) { trace(rays, range, visit); });
  }

 private:
  using Range = tbb::blocked_range<std::size_t>;

  template <class Visit>
  struct Listener final : btDbvt::ICollide {
    Listener(std::uint32_t ray_index, const Visit& visitor) : ray(ray_index), visit(visitor) {}
    using btDbvt::ICollide::Process;
    void Process(const btDbvtNode* leaf) override { visit(ray, std::uint32_t(leaf->dataAsInt)); }

    std::uint32_t ray;
    const Visit& visit;
  };

  btDbvtNode* build(std::span<btDbvtNode> leaves) {
    btDbvtNode& node = nodes_.emplace_back(leaves.front());
    if (leaves.size() == 1) return &node;
    for (const btDbvtNode& leaf : leaves) Merge(node.volume, leaf.volume, node.volume);

    const int axis = node.volume.Lengths()[0] > node.volume.Lengths()[1] ? 0 : 1;  // It is flat.
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(
        leaves, leaves.begin() + std::ptrdiff_t(half), {},
        [&](const btDbvtNode& leaf) -> btScalar { return leaf.volume.Center()[axis]; });
    node.childs[1] = build(leaves.subspan(half));  // Bullet visits this one first.
    node.childs[0] = build(leaves.first(half));
    return &node;
  }

  template <class Visit>
  void trace(std::span<const jostle::Ray> rays, const Range& range, const Visit& visit) const {
    btAlignedObjectArray<const btDbvtNode*> stack;
    const btVector3 no_extent(0, 0, 0);
    for (std::size_t i = range.begin(); i < range.end(); ++i) {
      const btVector3 from = to_bullet(rays[i].from), to = to_bullet(rays[i].to);
      btVector3 inverse(0, 0, 0);
      std::array<unsigned, 3> signs{};
      for (int axis = 0; axis < 3; ++axis) {
        const btScalar way = to[axis] - from[axis];
        inverse[axis] = way == 0 ? btScalar(BT_LARGE_FLOAT) : 1 / way;
        signs[axis] = way < 0;
      }
      Listener<Visit> listener(std::uint32_t(i), visit);
      for (const btDbvtNode* root : roots_) {
        traversal_.rayTestInternal(root, from, to, inverse, signs.data(), 1, no_extent, no_extent,
                                   stack, listener);
      }
    }
  }

  std::vector<btDbvtNode> nodes_;
  std::vector<const btDbvtNode*> roots_;
  btDbvt traversal_;  ///< Holds no nodes.
};

}  // namespace

Peer bullet_peer() {
  // Its first steps are cheap, since no body has left its fattened bounds yet.
  return {.name = "Bullet",
          .warm_up = 16,
          .slow = true,
          .pairs = [](const PeerSetup& setup) { return std::make_unique<BulletPairs>(setup); },
          .rays = [](const PeerSetup& setup) { return std::make_unique<Rays>(setup); }};
}

}  // namespace bench
