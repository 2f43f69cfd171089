#pragma once

#include <cstdint>
#include <jostle/gate.hpp>
#include <span>
#include <vector>

#include "tracks/tracks.hpp"

namespace jostle::tracks {

struct GateCrossing {
  std::uint32_t person;  ///< Indexes Tracks::ids.
  std::uint32_t gate;    ///< Indexes the gates, from 0.
  double time;           ///< When the center left the line.
  std::int64_t frame;    ///< Of the first sample past the line; see Tracks::frame_of.
  int direction;         ///< 1 toward the left of from -> to, else -1.
};

/// In order of time, then gate, then person. The posts are (x, y) on the ground, in meters.
/// `first_only` keeps each person's first crossing of each gate.
[[nodiscard]] std::vector<GateCrossing> find_crossings(const Tracks& tracks,
                                                       std::span<const GateDef> gates,
                                                       bool first_only);

}  // namespace jostle::tracks
