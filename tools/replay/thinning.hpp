// Ways to fit a large recording into a page, and the notices that own up to them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <jostle/vec3.hpp>
#include <span>
#include <string>
#include <vector>

#include "replay/replay.hpp"

namespace jostle::replay {

/// The median of each coordinate on the ground, which a stray does not move.
[[nodiscard]] Vec3 middle_of(std::span<const Vec3> points);

/// The indices of the `count` points nearest the middle, in ascending order.
[[nodiscard]] std::vector<std::uint32_t> nearest_the_middle(std::span<const Vec3> points,
                                                            std::size_t count);

/// Keeps the max_events longest, and returns how many it dropped.
std::size_t keep_longest(std::vector<Contact>& contacts);

/// At most a few thousand counts that draw the same chart, peaks included.
[[nodiscard]] std::vector<Count> thin_counts(std::span<const Count> counts);

struct Thinning {
  std::size_t bodies = 0, bodies_drawn = 0;
  std::size_t stride = 1;  ///< One keyframe in this many was kept.
  std::size_t contacts_dropped = 0;
};

/// Cuts the events down to max_events, and adds a notice for each thing that was left out.
void finish_thinning(Replay& replay, Thinning thinning);

}  // namespace jostle::replay
