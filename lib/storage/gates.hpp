#pragma once

#include <cstdint>
#include <jostle/gate.hpp>

#include "support/buffer.hpp"

namespace jostle::detail {

/// A body whose center stopped on a gate's line, and may yet cross it.
struct Straddler {
  std::uint32_t gate, body;
  std::int64_t came_from;  // The side: 1 or -1.

  friend auto operator<=>(const Straddler&, const Straddler&) = default;
};

class Gates {
 public:
  GateId add(const GateDef& def);
  void remove(GateId gate);

  [[nodiscard]] std::uint32_t slots() const { return static_cast<std::uint32_t>(slots_.size()); }
  [[nodiscard]] bool live(std::uint32_t i) const { return slots_[i].live; }
  [[nodiscard]] const GateDef& def(std::uint32_t i) const { return slots_[i].def; }
  [[nodiscard]] GateId id(std::uint32_t i) const { return {i, slots_[i].generation}; }

  /// Sorted.
  Buffer<Straddler> straddlers;

 private:
  struct Slot {
    GateDef def;
    std::uint32_t generation;
    bool live;
  };

  Buffer<Slot> slots_;
  std::uint32_t first_free_ = 0;  // No earlier slot is free.
};

}  // namespace jostle::detail
