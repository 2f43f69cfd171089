#pragma once

#include <jostle/gate.hpp>
#include <optional>

#include "oracle/vector.hpp"

namespace oracle {

struct Passage {
  Real fraction;
  int direction;
};

/// Follows a center along one leg of its path. `side` is its memory between legs: where it came
/// from if it stands on the line and reached it between the posts, and otherwise 0.
std::optional<Passage> pass_gate(const jostle::GateDef& gate, const Vector& from, const Vector& to,
                                 int& side);

}  // namespace oracle
