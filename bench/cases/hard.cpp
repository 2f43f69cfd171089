#include <algorithm>
#include <jostle/error.hpp>
#include <map>
#include <string>

#include "cases/cases.hpp"
#include "harness/heap_meter.hpp"
#include "reference/census.hpp"
#include "trials/jostle_trials.hpp"
#include "workloads/hard_scenes.hpp"

namespace bench {
namespace {

/// Its answer is the contacts, with the number of events mixed in.
class EventCountingTrial final : public StepTrial {
 public:
  using StepTrial::StepTrial;

  static Answer combine(Answer contacts, std::size_t events) {
    contacts.hash += events;
    return contacts;
  }
  std::optional<Answer> answer() override {
    return combine(contacts_of(world()), world().events().size());
  }
};

/// Remembered, because every case asks about crowd.
const Census& census_of(const Workload& workload) {
  static std::map<std::pair<std::string, std::size_t>, Census> known;
  const auto [census, is_new] = known.try_emplace({workload.name, workload.size()});
  if (is_new) census->second = take_census(workload, checked_frame);
  return census->second;
}

/// Enters jostle, and holds it to the census.
void enter_checked(Contest& contest, const Workload& workload) {
  const Census& census = census_of(workload);
  contest.expect(workload.name, "the census (contacts and number of events)",
                 EventCountingTrial::combine(census.contacts, census.events));
  const auto make = [&workload, def = world_def(contest.settings())](int frame) {
    return std::make_unique<EventCountingTrial>(workload, def, frame);
  };
  contest.enter({"jostle " + workload.name, make, step_schedule(workload), workload.name});
}

void against_crowd(Contest& contest, const HardScene& scene) {
  const Workload crowd = standard_workload("crowd", contest.settings().bodies);
  const Workload hard = scene.make(contest.settings().bodies);
  enter_checked(contest, crowd);
  enter_checked(contest, hard);
  contest.run();

  const double work = double(census_of(hard).work()) / double(census_of(crowd).work());
  const double time = contest.seconds("jostle " + hard.name) / contest.seconds("jostle crowd");
  contest.figure("work against crowd", work, "x");
  contest.figure("time per work against crowd", time / work, "x", at_most(5));
}

/// Every sphere at one point, as a zero-filled array puts them.
void pile(Contest& contest) {
  // Fewer than about 6,000 would fit in the default max_pairs.
  const Workload crowd =
      standard_workload("crowd", std::max<std::size_t>(contest.settings().bodies, 10'000));
  std::vector<jostle::BodyDef> defs = crowd.defs(0);
  for (jostle::BodyDef& def : defs) def.position = {};
  const Playback apart(crowd, checked_frame);

  bool refused = false;
  double seconds = 0;
  std::size_t peak_bytes = 0;
  Answer recovered;
  {
    HeapMeter meter;
    jostle::World world(world_def(contest.settings()));
    world.add_all(defs);
    seconds = seconds_for([&] {
      try {
        world.step(crowd.scene.dt);
      } catch (const jostle::LimitExceeded&) {
        refused = true;
      }
    });
    peak_bytes = meter.read().peak_bytes;
    world.teleport_all(apart.positions());
    world.step(crowd.scene.dt);
    recovered = contacts_of(world);
  }

  if (!refused) contest.fail("the step was not refused");
  contest.expect(crowd.name, "the census", census_of(crowd).contacts);
  contest.expect(crowd.name, "jostle after the refusal", recovered);
  contest.figure("time to refuse", seconds, " s", at_most(5));
  contest.figure("peak heap", double(peak_bytes) / (1 << 20), " MiB", at_most(2048));
}

}  // namespace

std::vector<Case> hard_cases() {
  std::vector<Case> cases;
  for (const HardScene& scene : hard_scenes()) {
    cases.push_back({std::string("hard/") + scene.name,
                     [&scene](Contest& contest) { against_crowd(contest, scene); }});
  }
  cases.push_back({"hard/pile", pile});
  return cases;
}

}  // namespace bench
