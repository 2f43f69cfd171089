#pragma once

namespace jostle::detail {
struct QueryIndexes {
  void expire() noexcept {}
};
}  // namespace jostle::detail
