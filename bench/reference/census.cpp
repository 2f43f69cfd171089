// Finds the overlapping bounds with a tree of boxes, which no scene can make slow.
#include "reference/census.hpp"

#include <tbb/combinable.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <span>
#include <vector>

#include "reference/shape_tests.hpp"

namespace bench {
namespace {

struct Box {
  scenes::Vec low, high;

  [[nodiscard]] bool overlaps(const Box& other) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (low[axis] > other.high[axis] || other.low[axis] > high[axis]) return false;
    }
    return true;
  }

  void enclose(const Box& other) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], other.low[axis]);
      high[axis] = std::max(high[axis], other.high[axis]);
    }
  }
};

Box bounds_at(const scenes::Body& body, Vec3 center) {
  const auto [x, y, z] = body.half;
  return {{center.x - x, center.y - y, center.z - z}, {center.x + x, center.y + y, center.z + z}};
}

struct Sweep {
  Box bounds;
  std::uint32_t index;
};

/// Node n holds a run of the sweeps, and its children 2n and 2n + 1 hold the halves of that run.
class BoxTree {
 public:
  explicit BoxTree(std::span<Sweep> sweeps)
      : sweeps_(sweeps), nodes_(4 * sweeps.size() / leaf_size + 2) {
    build(1, sweeps);
  }

  /// Visits the sweeps that overlap this one and come after it in the tree's order.
  template <class Visit>
  void for_later_overlaps(const Sweep& sweep, const Visit& visit) const {
    search(1, sweeps_, sweep, visit);
  }

 private:
  static constexpr std::size_t leaf_size = 16;

  void build(std::size_t node, std::span<Sweep> run) {
    Box corners{run[0].bounds.low, run[0].bounds.low};
    Box bounds = run[0].bounds;
    for (const Sweep& sweep : run) {
      corners.enclose({sweep.bounds.low, sweep.bounds.low});
      bounds.enclose(sweep.bounds);
    }
    nodes_[node] = bounds;
    if (run.size() <= leaf_size) return;

    const auto width = [&](int along) { return corners.high[along] - corners.low[along]; };
    const int wider = width(0) >= width(1) ? 0 : 1;
    const int axis = width(wider) >= width(2) ? wider : 2;
    const std::size_t half = run.size() / 2;
    std::ranges::nth_element(run, run.begin() + std::ptrdiff_t(half), {},
                             [&](const Sweep& sweep) { return sweep.bounds.low[axis]; });
    tbb::parallel_invoke([&] { build(2 * node, run.first(half)); },
                         [&] { build(2 * node + 1, run.subspan(half)); });
  }

  template <class Visit>
  void search(std::size_t node, std::span<const Sweep> run, const Sweep& sweep,
              const Visit& visit) const {
    if (&run.back() <= &sweep || !nodes_[node].overlaps(sweep.bounds)) return;
    if (run.size() > leaf_size) {
      search(2 * node, run.first(run.size() / 2), sweep, visit);
      search(2 * node + 1, run.subspan(run.size() / 2), sweep, visit);
      return;
    }
    for (const Sweep& other : run) {
      if (&other > &sweep && other.bounds.overlaps(sweep.bounds)) visit(other);
    }
  }

  std::span<const Sweep> sweeps_;
  std::vector<Box> nodes_;
};

void count_pair(const Workload& workload, int frame, std::uint32_t i, std::uint32_t j,
                Census& census) {
  const scenes::Body &a = workload[i], &b = workload[j];
  if (a.fixed && b.fixed) return;
  const scenes::Vec start =
      offset(workload.position(i, frame - 1), workload.position(j, frame - 1));
  const scenes::Vec end = offset(workload.position(i, frame), workload.position(j, frame));
  const bool touched = touch(a, b, start), touches = touch(a, b, end);

  ++census.swept_pairs;
  if (touches) census.contacts.add_pair(i, j);
  if (touched != touches) census.events += 1;
  if (!touched && !touches && touch_on_the_way(a, b, start, end)) census.events += 2;
}

}  // namespace

Census take_census(const Workload& workload, int frame) {
  std::vector<Sweep> sweeps(workload.size());
  for (std::uint32_t i = 0; i < sweeps.size(); ++i) {
    sweeps[i] = {bounds_at(workload[i], workload.position(i, frame - 1)), i};
    sweeps[i].bounds.enclose(bounds_at(workload[i], workload.position(i, frame)));
  }
  const BoxTree tree(sweeps);

  tbb::combinable<Census> parts;
  tbb::parallel_for(std::size_t{0}, sweeps.size(), [&](std::size_t i) {
    Census& part = parts.local();
    tree.for_later_overlaps(sweeps[i], [&](const Sweep& other) {
      count_pair(workload, frame, sweeps[i].index, other.index, part);
    });
  });

  Census total{.bodies = workload.size()};
  parts.combine_each([&](const Census& part) {
    total.swept_pairs += part.swept_pairs;
    total.events += part.events;
    total.contacts += part.contacts;
  });
  return total;
}

}  // namespace bench
