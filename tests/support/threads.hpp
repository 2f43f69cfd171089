#pragma once

#include <jostle/world.hpp>
#include <vector>

namespace support {

/// Lets worlds use 8 threads until the process ends, however few cores the machine has.
void allow_eight_threads();

/// Every instruction set that this machine runs, each at 1, 2 and 8 threads. If
/// JOSTLE_FEW_CONFIGURATIONS is set, each at only one of those, for builds that run slowly.
std::vector<jostle::WorldDef> every_configuration();

}  // namespace support
