#pragma once

namespace jostle {

/// The linked library's version, as "major.minor.patch".
[[nodiscard]] const char* version() noexcept;

}  // namespace jostle
