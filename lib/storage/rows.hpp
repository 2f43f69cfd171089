#pragma once

#include <span>

#include "simd/kernels.hpp"
#include "support/access.hpp"

namespace jostle::detail {

Positions view_of(std::span<const Vec3> positions);

/// Copies `count` rows from row `first` on. False if some coordinate is out of range or NaN.
bool read_rows(const Rows& rows, std::size_t first, std::size_t count, Vec3* out,
               const Kernels& kernels);

/// One row, unchecked.
Vec3 read_row(const Rows& rows, std::size_t row);

}  // namespace jostle::detail
