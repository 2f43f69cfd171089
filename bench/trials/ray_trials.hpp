// The rays of aim_rays. The answer is the first body that each one hits.
#pragma once

#include "harness/settings.hpp"
#include "harness/trial.hpp"
#include "peers/peer.hpp"
#include "workloads/workload.hpp"

namespace bench {

/// Each run follows a step, so it pays for whatever index it needs.
[[nodiscard]] Entry jostle_rays(const Workload& workload, double length, const Settings& settings);

/// The peer's index is built untimed, and it only has to find the bounds that a ray meets. With
/// `presorted`, its rays are put in Z order beforehand, also untimed.
[[nodiscard]] Entry peer_rays(const Peer& peer, const Workload& workload, double length,
                              bool presorted, const Settings& settings);

}  // namespace bench
