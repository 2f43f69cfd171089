#pragma once

#include "simd/kernels.hpp"

namespace jostle::detail {

/// Chooses a grid's axes and cells for the records that were just surveyed. Sets all but its
/// arrays. It has no more cells than bodies.
Grid lay_out(const Survey& survey, const GridScratch& scratch, std::uint32_t count);

}  // namespace jostle::detail
