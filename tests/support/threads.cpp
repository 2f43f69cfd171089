#include "support/threads.hpp"

#include <array>
#include <cstdlib>

#ifndef JOSTLE_STD_THREADS
#include <tbb/global_control.h>
#endif

namespace support {

void allow_eight_threads() {
#ifndef JOSTLE_STD_THREADS
  static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 8);
#endif
}

std::vector<jostle::WorldDef> every_configuration() {
  allow_eight_threads();
  constexpr std::array thread_counts{1, 2, 8};
  const bool few = std::getenv("JOSTLE_FEW_CONFIGURATIONS") != nullptr;
  std::vector<jostle::WorldDef> defs;
  for (const jostle::InstructionSet set : jostle::supported_instruction_sets()) {
    const int only = thread_counts[defs.size() % thread_counts.size()];
    for (const int threads : thread_counts) {
      if (!few || threads == only) defs.push_back({.threads = threads, .instruction_set = set});
    }
  }
  return defs;
}

}  // namespace support
