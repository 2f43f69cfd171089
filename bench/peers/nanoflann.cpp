// nanoflann: a k-d tree of centers, built anew on one thread and searched on all.
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "peers/float_shapes.hpp"
#include "peers/kd_tree.hpp"
#include "peers/peer.hpp"

namespace bench {
namespace {

// The fastest of 12 to 192, for each job.
constexpr std::size_t pairs_leaf_size = 64;
constexpr std::size_t neighbors_leaf_size = 64;
constexpr std::size_t nearest_leaf_size = 16;

using Range = tbb::blocked_range<std::size_t>;

/// The bodies that are not fixed, in the scene's order or sorted once along a Z-order curve.
std::vector<std::uint32_t> free_bodies(const PeerSetup& setup, bool presorted) {
  std::vector<std::uint32_t> bodies(setup.workload.size());
  std::iota(bodies.begin(), bodies.end(), 0);
  if (presorted) bodies = z_order(setup.positions);
  std::erase_if(bodies, [&](std::uint32_t body) { return setup.workload[body].fixed; });
  return bodies;
}

/// The larger body of a pair finds it, so each searches only twice its own reach. Fixed bodies
/// search too, but stay out of the tree.
template <int Dimensions>
class NanoflannPairs final : public PairFinder {
 public:
  NanoflannPairs(const PeerSetup& setup, bool presorted)
      : tree_(free_bodies(setup, presorted), pairs_leaf_size),
        shapes_(padded_shapes(setup.workload, setup.positions)) {
    for (std::size_t slot = 0; slot < tree_.size(); ++slot) {
      const std::uint32_t body = tree_.body(slot);
      reaches_.push_back(shapes_[body].reach());
      slot_shapes_.push_back(shapes_[body]);
      spheres_only_ = spheres_only_ && !setup.workload[body].box;
    }
    widest_reach_ = std::ranges::max(reaches_);
    for (std::uint32_t body = 0; body < setup.workload.size(); ++body) {
      if (setup.workload[body].fixed) fixed_.push_back(body);
    }
  }

  void step(std::span<const Vec3> positions) override {
    tree_.build(positions);
    for (std::vector<Pair>& pairs : found_) pairs.clear();
    tbb::parallel_for(Range(0, tree_.size()), [&](const Range& range) {
      std::vector<Pair>& pairs = found_.local();
      for (const std::uint32_t slot : tree_.tree_order().subspan(range.begin(), range.size())) {
        search_from_free(slot, pairs);
      }
    });
    tbb::parallel_for(std::size_t{0}, fixed_.size(), [&](std::size_t i) {
      search_from_fixed(fixed_[i], positions[fixed_[i]], found_.local());
    });
  }

  void for_each_pair(const PairVisitor& visit) override {
    for (const std::vector<Pair>& pairs : found_) {
      for (const auto [a, b] : pairs) visit(a, b);
    }
  }

 private:
  [[nodiscard]] Float3 center(std::uint32_t slot) const {
    Float3 result{};
    std::ranges::copy(tree_.point(slot), result.begin());
    return result;
  }

  void search_from_free(std::uint32_t a, std::vector<Pair>& pairs) const {
    const float reach = reaches_[a];
    tree_.for_each_within(tree_.point(a), 2 * reach, [&](std::uint32_t b, float squared_distance) {
      if (std::pair(reaches_[b], b) >= std::pair(reach, a)) return;
      if (squared_distance > (reach + reaches_[b]) * (reach + reaches_[b])) return;
      if (spheres_only_ || may_touch(slot_shapes_[a], center(a), slot_shapes_[b], center(b))) {
        pairs.push_back({tree_.body(a), tree_.body(b)});
      }
    });
  }

  void search_from_fixed(std::uint32_t body, Vec3 position, std::vector<Pair>& pairs) const {
    const FloatShape& shape = shapes_[body];
    const auto test = [&](std::uint32_t slot, float /*squared_distance*/) {
      if (may_touch(shape, to_floats(position), slot_shapes_[slot], center(slot))) {
        pairs.push_back({body, tree_.body(slot)});
      }
    };
    tree_.for_each_within(tree_.project(position), shape.reach() + widest_reach_, test);
  }

  KdTree<Dimensions> tree_;
  std::vector<FloatShape> shapes_;  ///< By body.
  std::vector<FloatShape> slot_shapes_;
  std::vector<float> reaches_;  ///< By slot.
  float widest_reach_ = 0;
  bool spheres_only_ = true;  ///< In the tree.
  std::vector<std::uint32_t> fixed_;
  tbb::enumerable_thread_specific<std::vector<Pair>> found_;
};

/// For flat scenes. Each thread appends records to its own buffer: a slot, a count, that many
/// slots.
class Neighbors final : public NeighborFinder {
 public:
  Neighbors(const PeerSetup& setup, bool presorted, double radius)
      : tree_(free_bodies(setup, presorted), neighbors_leaf_size),
        radius_(padded_radius(setup.positions, radius)) {}

  void search(std::span<const Vec3> positions) override {
    tree_.build(positions);
    for (std::vector<std::uint32_t>& records : found_) records.clear();
    tbb::parallel_for(Range(0, tree_.size()), [&](const Range& range) {
      std::vector<std::uint32_t>& records = found_.local();
      for (const std::uint32_t slot : tree_.tree_order().subspan(range.begin(), range.size())) {
        records.push_back(slot);
        records.push_back(0);
        const std::size_t first = records.size();
        tree_.for_each_within(tree_.point(slot), radius_,
                              [&](std::uint32_t other, float) { records.push_back(other); });
        records[first - 1] = std::uint32_t(records.size() - first);
      }
    });
  }

  void for_each_list(const ListVisitor& visit) override {
    std::vector<std::uint32_t> list;
    for (const std::vector<std::uint32_t>& records : found_) {
      for (std::size_t at = 0; at < records.size(); at += 2 + records[at + 1]) {
        list.resize(records[at + 1]);
        for (std::size_t i = 0; i < list.size(); ++i) list[i] = tree_.body(records[at + 2 + i]);
        visit(tree_.body(records[at]), list);
      }
    }
  }

 private:
  KdTree<2> tree_;
  float radius_;
  tbb::enumerable_thread_specific<std::vector<std::uint32_t>> found_;
};

/// For flat scenes.
class Nearest final : public NeighborFinder {
 public:
  Nearest(const PeerSetup& setup, bool presorted, int k, double radius)
      : tree_(free_bodies(setup, presorted), nearest_leaf_size),
        width_(k + 1),
        radius_(padded_radius(setup.positions, radius)) {}

  void search(std::span<const Vec3> positions) override {
    tree_.build(positions);
    fill_rows(width_);
  }

  void for_each_list(const ListVisitor& visit) override {
    // Rounding can swap the last neighbor for a near tie, so the check looks a few further.
    const std::size_t width = width_ + 3;
    fill_rows(width);
    std::vector<std::uint32_t> list;
    for (std::size_t row = 0; row < tree_.size(); ++row) {
      list.resize(counts_[row]);
      for (std::size_t i = 0; i < list.size(); ++i) list[i] = tree_.body(rows_[row * width + i]);
      visit(tree_.body(tree_.tree_order()[row]), list);
    }
  }

 private:
  void fill_rows(std::size_t width) {
    rows_.resize(tree_.size() * width);
    counts_.resize(tree_.size());
    tbb::parallel_for(Range(0, tree_.size()), [&](const Range& range) {
      std::vector<float> squared_distances(width);
      for (std::size_t row = range.begin(); row < range.end(); ++row) {
        nanoflann::KNNResultSet<float, std::uint32_t> results(width);
        results.init(&rows_[row * width], squared_distances.data());
        squared_distances.back() = radius_ * radius_;  // The bound until the row is full.
        tree_.search(tree_.point(tree_.tree_order()[row]), results);
        counts_[row] = std::uint32_t(results.size());
      }
    });
  }

  KdTree<2> tree_;
  std::size_t width_;  ///< A body finds itself too.
  float radius_;
  std::vector<std::uint32_t> rows_;  ///< In tree order.
  std::vector<std::uint32_t> counts_;
};

}  // namespace

Peer nanoflann_peer(bool presorted) {
  Peer peer{.name = presorted ? "nanoflann presorted" : "nanoflann"};
  peer.pairs = [=](const PeerSetup& setup) -> std::unique_ptr<PairFinder> {
    if (setup.workload.flat) return std::make_unique<NanoflannPairs<2>>(setup, presorted);
    return std::make_unique<NanoflannPairs<3>>(setup, presorted);
  };
  peer.neighbors = [=](const PeerSetup& setup, double radius) {
    return std::make_unique<Neighbors>(setup, presorted, radius);
  };
  peer.nearest = [=](const PeerSetup& setup, int k, double radius) {
    return std::make_unique<Nearest>(setup, presorted, k, radius);
  };
  return peer;
}

}  // namespace bench
