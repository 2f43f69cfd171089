#include "support/threads.hpp"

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
  std::vector<jostle::WorldDef> defs;
  for (const jostle::InstructionSet set : jostle::supported_instruction_sets()) {
    for (const int threads : {1, 2, 8})
      defs.push_back({.threads = threads, .instruction_set = set});
  }
  return defs;
}

}  // namespace support
