#pragma once

#include <cstddef>
#include <jostle/instruction_set.hpp>
#include <string>
#include <vector>

namespace bench {

/// The size for which the targets are set.
inline constexpr std::size_t standard_bodies = 1'000'000;

struct Settings {
  std::size_t bodies = standard_bodies;
  int threads = 2;
  int turns = 5;
  jostle::InstructionSet instruction_set = jostle::InstructionSet::automatic;
  /// Runs only the entries whose names start with one of these. Empty: all.
  std::vector<std::string> only;
};

}  // namespace bench
