#pragma once

#include <jostle/lists.hpp>
#include <mutex>

namespace jostle::detail {

/// Takes back the memory of a result that its user has dropped, for the next result. A fresh block
/// of that size comes from the system, and clearing its pages takes a quarter of a query's time.
class SpareBytes {
 public:
  /// Gives empty `bytes` the spare block if it suits `size`, and makes them return here.
  static void lend(const std::shared_ptr<SpareBytes>& spare, Bytes& bytes, std::size_t size);
  /// Keeps the block of `bytes`, and leaves them the one kept before.
  void take_back(Bytes& bytes) noexcept;

 private:
  std::mutex mutex_;
  Bytes kept_;
};

}  // namespace jostle::detail
