#pragma once

#include <jostle/shape.hpp>
#include <jostle/vec3.hpp>
#include <vector>

namespace jostle::replay {

/// The corners of a box's shadow on the ground, counterclockwise around its center.
[[nodiscard]] std::vector<Vec3> outline(const Shape& box);

}  // namespace jostle::replay
