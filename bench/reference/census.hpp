#pragma once

#include <cstddef>

#include "harness/answer.hpp"
#include "workloads/workload.hpp"

namespace bench {

/// What happens in one step, counted without the library.
struct Census {
  std::size_t bodies = 0;
  std::size_t swept_pairs = 0;  ///< Pairs whose swept bounds overlap.
  std::size_t events = 0;
  Answer contacts{};

  /// The size of the problem, by which scenes of different kinds are compared.
  [[nodiscard]] std::size_t work() const { return bodies + swept_pairs + events; }
};

/// For the step that ends on `frame`.
[[nodiscard]] Census take_census(const Workload& workload, int frame);

}  // namespace bench
