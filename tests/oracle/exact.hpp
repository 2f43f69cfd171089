#pragma once

#include <jostle/geometry.hpp>

namespace oracle {

/// Two spheres or axis-aligned boxes in motion.
struct Encounter {
  jostle::Shape a, b;
  jostle::Path path_a, path_b;
};

/// Whether the signed distance ever falls to `margin` or below, in exact rational arithmetic.
bool comes_within(const Encounter& encounter, double margin);

}  // namespace oracle
