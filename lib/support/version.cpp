#include <jostle/version.hpp>

namespace jostle {

const char* version() noexcept { return JOSTLE_VERSION; }

}  // namespace jostle
