#pragma once

#include <cstdint>

namespace jostle::JOSTLE_ISA {

/// For each mask, the shuffle that brings its lanes to the front. A lane has `Parts` table entries.
template <class Entry, unsigned Parts>
struct PackTable {
  alignas(32) Entry shuffles[1U << lanes][lanes * Parts]{};
  std::uint8_t counts[1U << lanes]{};

  constexpr PackTable() {
    for (unsigned mask = 0; mask < 1U << lanes; ++mask) {
      for (unsigned lane = 0; lane < lanes; ++lane) {
        if ((mask >> lane & 1) == 0) continue;
        for (unsigned part = 0; part < Parts; ++part) {
          shuffles[mask][counts[mask] * Parts + part] = static_cast<Entry>(lane * Parts + part);
        }
        ++counts[mask];
      }
    }
  }
};

}  // namespace jostle::JOSTLE_ISA
