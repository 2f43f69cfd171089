#pragma once

#include <jostle/detail/work.hpp>

#include "broad_phase/fixed_index.hpp"
#include "query/path_walk.hpp"

namespace jostle::detail {

/// Takes a moving solid through the fixed bodies, nearest first, so that an early hit spares the
/// rest. `meet` is as for PathWalk::run.
template <class Meet>
class TreeWalk {
 public:
  TreeWalk(const BroadPhaseKernels& kernels, const Solid& solid, const Path& path, const Meet& meet)
      : kernels_(kernels), meet_(meet) {
    const Vec3 travel = path.to - path.from, reach = solid.reach();
    const double padding = (largest(reach) + largest(abs(travel))) * relative_padding;
    constexpr float least_travel = 0x1p-60F;  // Within least_error, and no quotient overflows.
    for (int k = 0; k < 3; ++k) {
      probe_.from[k] = at(path.from, k);
      const float way = narrow(at(travel, k)), sign = std::copysign(1.0F, way);
      const float own = narrow(at(reach, k) + padding);
      probe_.rate[k] = sign / std::max(std::abs(way), least_travel);
      probe_.reach[k] = sign * (own + least_error + (std::abs(way) + own) * length_error);
      probe_.error[k] = sign * length_error;
      probe_.falling[k] = std::signbit(way) ? 1 : 0;
    }
  }

  /// Hits from `limit` on do not matter.
  void run(const FixedTree& tree, Rank limit) {
    check_interrupt();
    limit_ = limit;
    descend(tree, tree.boxes->levels().top, 0);
  }

 private:
  void descend(const FixedTree& tree, int level, std::uint32_t number) {
    std::array<float, tree_width> fractions;
    unsigned waiting =
        kernels_.cross_node(tree.boxes->levels().levels[level][number], probe_, fractions.data());
    while (waiting != 0) {
      auto first = static_cast<std::uint32_t>(std::countr_zero(waiting));
      for_each_bit(0, waiting,
                   [&](std::uint32_t i) { first = fractions[i] < fractions[first] ? i : first; });
      if (fractions[first] > limit_.fraction) return;
      waiting ^= 1U << first;
      const std::uint32_t child = number * tree_width + first;
      if (level > 0) {
        descend(tree, level - 1, child);
      } else if (const std::uint32_t i = tree.boxes->index(child); tree.is_current(i)) {
        limit_ = std::min(limit_, meet_(i));
      }
    }
  }

  const BroadPhaseKernels& kernels_;
  const Meet& meet_;
  TreeProbe probe_{};
  Rank limit_ = PathWalk::everything;
};

}  // namespace jostle::detail
