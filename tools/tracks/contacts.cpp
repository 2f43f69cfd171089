#include "tracks/contacts.hpp"

#include <algorithm>
#include <future>
#include <jostle/error.hpp>
#include <numeric>
#include <thread>
#include <tuple>

#include "tracks/text.hpp"
#include "tracks/window_search.hpp"

namespace jostle::tracks {
namespace {

// Results are precise to this many seconds, so a duration may fall short by as much.
constexpr double time_precision = 1e-9;

// A thread needs this many samples in all, and of each run, to be worth its time and memory.
constexpr std::size_t samples_per_thread = 20'000, samples_per_run_and_thread = 4;
// With more, reading the file takes most of the time anyway.
constexpr std::size_t max_threads = 8;

void check(const Tracks& tracks, const ContactOptions& options) {
  if (!options.radius && tracks.radius.size() != tracks.size()) {
    throw InvalidInput("the table has no radius column, so it needs a radius");
  }
  if (options.radius && !(*options.radius >= 0 && *options.radius <= max_meters)) {
    throw InvalidInput("the radius is " + number_text(*options.radius) +
                       ", but must be from 0 to " + number_text(max_meters) + " m");
  }
  if (!(options.min_duration >= 0)) {
    throw InvalidInput("the minimum duration is " + number_text(options.min_duration) +
                       ", but must be 0 or more seconds");
  }
}

constexpr auto in_order = [](const Encounter& p, const Encounter& q) {
  return std::tie(p.begin, p.a, p.b) < std::tie(q.begin, q.a, q.b);
};

// One for each thread, with about as many samples in each.
std::vector<Window> cut_into_periods(const Tracks& tracks) {
  constexpr std::size_t probes = 1009;  // A prime, so as not to keep in step with the runs.
  const std::size_t count =
      std::min({std::size_t{std::thread::hardware_concurrency()}, max_threads,
                tracks.size() / samples_per_thread,
                tracks.size() / (samples_per_run_and_thread * tracks.runs.size())});
  const double start = tracks.summary.start, end = tracks.summary.end;
  std::vector<double> times;
  for (std::size_t i = 0; i < probes; ++i) times.push_back(tracks.time[i * tracks.size() / probes]);
  std::sort(times.begin(), times.end());
  std::vector<Window> periods{{start, end}};
  for (std::size_t i = 1; i < count; ++i) {
    periods.back().end = std::clamp(times[i * probes / count], start, end);
    periods.push_back({periods.back().end, end});
  }
  return periods;
}

std::vector<Encounter> search_periods(const Tracks& tracks, const ContactOptions& options) {
  std::vector<std::uint32_t> by_start(tracks.runs.size());
  std::iota(by_start.begin(), by_start.end(), 0U);
  std::ranges::stable_sort(by_start, {},
                           [&](std::uint32_t run) { return tracks.time[tracks.runs[run].first]; });

  const std::vector<Window> periods = cut_into_periods(tracks);
  std::vector<std::future<std::vector<Encounter>>> searches;
  for (const Window& period : periods) {
    // The first runs on this thread, and its progress stands for all.
    const bool is_first = searches.empty();
    const auto policy =
        is_first ? std::launch::deferred : std::launch::async | std::launch::deferred;
    searches.push_back(std::async(policy, [&, is_first] {
      std::vector<Encounter> part = search_period(
          tracks, by_start, period, is_first ? options : ContactOptions{.radius = options.radius});
      std::sort(part.begin(), part.end(), in_order);
      return part;
    }));
  }
  std::vector<Encounter> found, at_cuts;
  for (std::size_t i = 0; i < periods.size(); ++i) {
    for (const Encounter& encounter : searches[i].get()) {
      const bool is_whole = encounter.begin > periods[i].begin && encounter.end < periods[i].end;
      (is_whole ? found : at_cuts).push_back(encounter);
    }
  }
  join_parts(at_cuts);
  std::sort(at_cuts.begin(), at_cuts.end(), in_order);
  const auto middle = found.insert(found.end(), at_cuts.begin(), at_cuts.end());
  std::inplace_merge(found.begin(), middle, found.end(), in_order);
  return found;
}

}  // namespace

std::vector<Encounter> find_contacts(const Tracks& tracks, const ContactOptions& options) {
  check(tracks, options);
  if (tracks.runs.empty()) return {};
  std::vector<Encounter> found = search_periods(tracks, options);
  std::erase_if(found, [&](const Encounter& encounter) {
    return encounter.end - encounter.begin < options.min_duration - time_precision;
  });
  return found;
}

}  // namespace jostle::tracks
