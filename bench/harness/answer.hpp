#pragma once

#include <algorithm>
#include <cstdint>

namespace bench {

/// A fingerprint of a set of results that does not depend on their order.
struct Answer {
  std::uint64_t count = 0;
  std::uint64_t hash = 0;

  void add(std::uint64_t row, std::uint64_t value) {
    ++count;
    hash += scramble(scramble(row) + value);
  }
  void add_pair(std::uint32_t a, std::uint32_t b) { add(std::min(a, b), std::max(a, b)); }

  Answer& operator+=(const Answer& other) {
    count += other.count;
    hash += other.hash;
    return *this;
  }
  friend bool operator==(const Answer&, const Answer&) = default;

 private:
  /// One round of SplitMix64.
  static std::uint64_t scramble(std::uint64_t z) {
    z += 0x9e3779b97f4a7c15ULL;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
    return z ^ (z >> 31);
  }
};

}  // namespace bench
