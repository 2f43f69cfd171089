#pragma once

#include <jostle/gate.hpp>
#include <optional>

#include "geometry/vec_math.hpp"

namespace jostle::detail {

/// Throws unless the definition is valid. `caller` names the public function.
void check_gate(const char* caller, const GateDef& gate);

/// 1 on the gate's left, -1 on its right, 0 on its line.
int side_of(const GateDef& gate, Vec3 point);

/// The rule for crossings. `came_from` is the side from which a center that is on the line reached
/// it between the posts, or else 0. It is updated for the end of the leg.
std::optional<GateTracker::Passage> pass_gate(const GateDef& gate, Vec3 from, Vec3 to,
                                              int& came_from);

}  // namespace jostle::detail
