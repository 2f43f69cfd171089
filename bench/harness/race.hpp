#pragma once

#include <span>
#include <vector>

#include "harness/results.hpp"
#include "harness/trial.hpp"

namespace bench {

/// Times the entries under Google Benchmark, their turns shuffled together so that a slow spell of
/// the machine falls on all alike. Gives one measurement for each, in order.
[[nodiscard]] std::vector<Measurement> race(std::span<const Entry> entries, int turns);

}  // namespace bench
