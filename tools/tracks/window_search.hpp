#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tracks/contacts.hpp"
#include "tracks/pair_sweep.hpp"

namespace jostle::tracks {

/// The contacts that reach into a period, in no order. One that goes on beyond the period may be
/// incomplete, and then overlaps its other part in time.
/// `by_start` lists the runs in order of their first time.
[[nodiscard]] std::vector<Encounter> search_period(const Tracks& tracks,
                                                   std::span<const std::uint32_t> by_start,
                                                   Window period, const ContactOptions& options);

/// Joins the parts of each contact, and leaves them in order of pair. The first `sorted` already
/// are.
void join_parts(std::vector<Encounter>& parts, std::size_t sorted = 0);

}  // namespace jostle::tracks
