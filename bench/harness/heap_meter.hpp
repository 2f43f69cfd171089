#pragma once

#include <cstddef>

namespace bench {

/// Watches global operator new, on every thread, for as long as it lives. One may live at a time,
/// and nothing that is older may be freed meanwhile. TBB has its own allocator, and is not seen.
class HeapMeter {
 public:
  struct Reading {
    std::size_t peak_bytes;  ///< The most that was held at once, of all allocated under this meter.
    std::size_t allocations;
  };

  HeapMeter();
  ~HeapMeter();
  HeapMeter(const HeapMeter&) = delete;
  HeapMeter& operator=(const HeapMeter&) = delete;

  /// What happened since the last reading.
  Reading read();
};

}  // namespace bench
