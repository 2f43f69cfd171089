// CGAL's box intersection: streamed segment trees, from nothing each step, on one thread.
#include <CGAL/box_intersection_d.h>

#include "peers/float_shapes.hpp"
#include "peers/peer.hpp"

namespace bench {
namespace {

/// Below this many boxes CGAL scans instead of splitting. The fastest of 100 to 10,000.
constexpr std::ptrdiff_t cutoff = 3000;

/// Smaller than CGAL's own box type, and so quicker to sort.
template <int Dimensions>
struct Box {
  using NT = float;
  using ID = std::uint32_t;

  std::array<float, Dimensions> low, high;
  std::uint32_t body;

  static int dimension() { return Dimensions; }
  [[nodiscard]] float min_coord(int axis) const { return low[axis]; }
  [[nodiscard]] float max_coord(int axis) const { return high[axis]; }
  [[nodiscard]] std::uint32_t id() const { return body; }
};

template <int Dimensions>
class CgalPairs final : public PairFinder {
 public:
  explicit CgalPairs(const PeerSetup& setup)
      : shapes_(padded_shapes(setup.workload, setup.positions)), boxes_(shapes_.size()) {}

  void step(std::span<const Vec3> positions) override {
    for (std::uint32_t body = 0; body < boxes_.size(); ++body) {
      const Float3 center = to_floats(positions[body]), extent = shapes_[body].extent();
      boxes_[body].body = body;
      for (int axis = 0; axis < Dimensions; ++axis) {
        boxes_[body].low[axis] = center[axis] - extent[axis];
        boxes_[body].high[axis] = center[axis] + extent[axis];
      }
    }
    pairs_.clear();
    const auto collect = [&](const auto& a, const auto& b) { pairs_.push_back({a.body, b.body}); };
    CGAL::box_self_intersection_d(boxes_.begin(), boxes_.end(), collect, cutoff);
  }

  void for_each_pair(const PairVisitor& visit) override {
    for (const auto [a, b] : pairs_) visit(a, b);
  }

 private:
  std::vector<FloatShape> shapes_;
  std::vector<Box<Dimensions>> boxes_;
  std::vector<Pair> pairs_;
};

}  // namespace

Peer cgal_peer() {
  return {.name = "CGAL",
          .slow = true,
          .pairs = [](const PeerSetup& setup) -> std::unique_ptr<PairFinder> {
            if (setup.workload.flat) return std::make_unique<CgalPairs<2>>(setup);
            return std::make_unique<CgalPairs<3>>(setup);
          }};
}

}  // namespace bench
