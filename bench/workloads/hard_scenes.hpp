// Scenes that a uniform grid is known to find hard.
#pragma once

#include <cstddef>
#include <span>

#include "workloads/workload.hpp"

namespace bench {

struct HardScene {
  const char* name;
  Workload (*make)(std::size_t bodies);
};

[[nodiscard]] std::span<const HardScene> hard_scenes();

/// The length of the square that `crowd` fills.
[[nodiscard]] double crowd_side(std::size_t bodies);

}  // namespace bench
