// Compiles every stage's kernels for the instruction set whose lanes were included before it.
#pragma once

#include "broad_phase/bin_kernel.hpp"
#include "broad_phase/block_kernel.hpp"
#include "broad_phase/search_kernel.hpp"
#include "broad_phase/sort_kernel.hpp"
#include "broad_phase/tree_kernel.hpp"
#include "broad_phase/within_kernel.hpp"
#include "kernels/table.hpp"
#include "narrow_phase/classify_kernel.hpp"
#include "query/cloud_kernel.hpp"
#include "query/neighbor_kernel.hpp"
#include "query/obstacle_kernel.hpp"
#include "query/rank_kernel.hpp"
#include "query/sight_kernel.hpp"
#include "storage/rows_kernel.hpp"

namespace jostle::JOSTLE_ISA {

extern const Kernels kernels;
// NOLINTNEXTLINE(misc-definitions-in-headers): once in each namespace
constexpr Kernels kernels{{{{copy_in_range, copy_wrapped, bound_block},
                            bin,
                            load_blocks,
                            survey,
                            sort,
                            prefetch_between,
                            search_within,
                            search_between,
                            search_box,
                            search_boxes,
                            search_slanted,
                            collect,
                            cross_node},
                           {classify, drop_apart},
                           survey_block,
                           gather_block,
                           keep_between,
                           fill_strip,
                           pack_neighbors,
                           rank_nearest,
                           select_neighbors,
                           complete_entries,
                           rank_keys,
                           rank_squares,
                           reach_groups,
                           pair_with_groups,
                           measure_obstacles,
                           shade},
                          InstructionSet::JOSTLE_ISA};

}  // namespace jostle::JOSTLE_ISA
