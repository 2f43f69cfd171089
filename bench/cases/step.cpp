#include <map>
#include <string>

#include "cases/cases.hpp"
#include "reference/census.hpp"
#include "trials/jostle_trials.hpp"
#include "trials/peer_trials.hpp"

namespace bench {
namespace {

/// The touching pairs at the checked frame, which are known for the standard size.
void check_known_count(Contest& contest, const Workload& workload) {
  const std::map<std::string, std::uint64_t> known{
      {"crowd", 790'018}, {"swarm", 405'161}, {"city", 1'161'802}};
  const auto count = known.find(workload.name);
  if (workload.size() != standard_bodies || count == known.end()) return;
  for (const Measurement& entry : contest.result().measurements) {
    if (entry.answer && entry.answer->count != count->second) {
      contest.fail(entry.name + " did not find " + std::to_string(count->second) + " pairs");
    }
  }
}

Case against_peers(const std::string& name, const std::string& scene, std::size_t divisor,
                   const std::vector<Rival>& rivals) {
  const auto hold = [=](Contest& contest) {
    const Workload workload = standard_workload(scene, contest.settings().bodies / divisor);
    contest.enter(jostle_step("jostle", workload, world_def(contest.settings())));
    for (const Rival& rival : rivals) {
      const Peer* peer = find_peer(rival.name);
      if (peer) contest.enter(peer_step(*peer, workload, contest.settings()));
    }
    if (scene == "crowd") contest.enter(copy_positions(workload));
    contest.run();

    check_known_count(contest, workload);
    contest.compare_speeds(rivals);
    contest.ratio("time against memcpy", "jostle", "memcpy");
  };
  return {name, hold};
}

void bullets(Contest& contest) {
  const Workload crowd = standard_workload("crowd", contest.settings().bodies);
  const Workload fast = standard_workload("bullets", contest.settings().bodies);
  contest.expect(fast.name, "the census", take_census(fast, checked_frame).contacts);
  contest.enter(jostle_step("jostle crowd", crowd, world_def(contest.settings())));
  contest.enter(jostle_step("jostle bullets", fast, world_def(contest.settings())));
  contest.run();
  contest.ratio("time against crowd", "jostle bullets", "jostle crowd", at_most(2));
}

}  // namespace

std::vector<Case> step_cases() {
  // TreeNSearch has one search radius and a bounded grid, so city's walls and stray are beyond it.
  // Only FCL and Bullet can skip bodies at rest: for the others, idle is crowd again.
  return {against_peers("step/crowd", "crowd", 1,
                        {{"TreeNSearch", at_least(5)},
                         {"nanoflann", at_least(16)},
                         {"nanoflann presorted"},
                         {"FCL", at_least(10)},
                         {"CGAL"},
                         {"Bullet"}}),
          against_peers("step/swarm", "swarm", 1,
                        {{"TreeNSearch", at_least(4)},
                         {"nanoflann", at_least(12)},
                         {"nanoflann presorted"},
                         {"FCL"},
                         {"CGAL"},
                         {"Bullet"}}),
          against_peers("step/city", "city", 1,
                        {{"nanoflann", at_least(14)},
                         {"nanoflann presorted"},
                         {"FCL", at_least(7)},
                         {"CGAL"},
                         {"Bullet"}}),
          against_peers("step/idle", "idle", 1, {{"FCL", at_least(2)}, {"Bullet"}}),
          {"step/bullets", bullets},
          against_peers("step/tenth", "crowd", 10,
                        {{"TreeNSearch", at_least(4)},
                         {"nanoflann", at_least(10)},
                         {"nanoflann presorted"},
                         {"FCL"}})};
}

}  // namespace bench
