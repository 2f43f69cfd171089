// The end of each kernels_<isa>.cpp. That file names its namespace JOSTLE_ISA, and defines there:
//
//   Floats, Ints, Doubles  batches. Floats and Ints have `lanes` lanes; Doubles have at most 4.
//   bits(mask)             a comparison as one bit for each lane
//   pack(out, v, bits)     stores the chosen lanes side by side, and may write all `lanes`
//   lanes_in(bits)         the numbers of the chosen lanes, side by side
//   count_of(bits)         how many are chosen
//   Quads, gather(...)     four floats from each of `lanes` records, as four batches
//   store_floats(out, d)   narrows Doubles
//   divide, square_root    correctly rounded
//
// Every operation that the kernels use rounds alike on every instruction set, and they keep their
// output in one order whatever the width. So all builds give the same results.
#pragma once

#include "broad_phase/bin_kernel.hpp"
#include "broad_phase/search_kernel.hpp"
#include "broad_phase/sort_kernel.hpp"
#include "narrow_phase/classify_kernel.hpp"
#include "query/point_kernel.hpp"
#include "storage/copy_kernel.hpp"

namespace jostle::JOSTLE_ISA {

extern const detail::Kernels kernels;
// NOLINTNEXTLINE(misc-definitions-in-headers): once in each namespace
const detail::Kernels kernels{InstructionSet::JOSTLE_ISA,
                              copy_in_range,
                              bin,
                              survey,
                              sort,
                              search_within,
                              search_between,
                              search_box,
                              classify,
                              gather_points,
                              select_points,
                              sort_few};

}  // namespace jostle::JOSTLE_ISA
