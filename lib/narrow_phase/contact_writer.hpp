#pragma once

#include <atomic>
#include <jostle/detail/work.hpp>
#include <jostle/error.hpp>
#include <jostle/events.hpp>
#include <string>

#include "support/bit_set.hpp"
#include "support/chain.hpp"

namespace jostle::detail {

/// Counts the pairs that touch during a step, across all workers.
class PairBudget {
 public:
  /// It takes `room` pairs, and blames `limit` for any more.
  PairBudget(std::size_t limit, std::size_t room) : limit_(limit), room_(room) {}

  /// Every batch of pairs comes by here, so this is where a step can be cut short.
  void spend(std::size_t pairs) {
    check_interrupt();
    if (pairs == 0 || spent_.fetch_add(pairs, std::memory_order_relaxed) + pairs <= room_) return;
    throw LimitExceeded(
        "step: more than " + std::to_string(limit_) +
        " pairs touch, which is this world's max_pairs. Check for bodies piled at one "
        "point, or raise WorldDef::max_pairs");
  }

 private:
  std::size_t limit_, room_;
  std::atomic<std::size_t> spent_{0};
};

/// A close call that has a body at the seam, or a gate where space repeats.
struct SeamCall {
  static constexpr std::uint32_t gate = 1U << 31;  // Added to b.

  std::uint32_t a, b;

  friend auto operator<=>(const SeamCall&, const SeamCall&) = default;
};

/// One worker's share of the step's output.
struct Writer {
  PageWriter pages;
  BitSet touching;  // Its own, so that setting a bit needs no atomics.
  Chain<SeamCall> seam_calls;

  /// Appends those of `count` pairs for which pair(n, contact) returns true. Returns how many.
  template <class Pair>
  std::size_t add_contacts(Chain<Contact>& chain, std::size_t count, const Pair& pair) {
    const std::size_t before = chain.size();
    chain.append(pages, count, [&](Contact* first) {
      Contact* out = first;
      for (std::size_t n = 0; n < count; ++n) out += pair(n, *out) ? 1 : 0;
      const BitSet::ByteView marks(touching);
      for (const auto [a, b] : std::span(first, out)) {
        marks.set(a);
        marks.set(b);
      }
      return out - first;
    });
    return chain.size() - before;
  }
};

}  // namespace jostle::detail
