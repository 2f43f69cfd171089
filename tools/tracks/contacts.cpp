// Time is cut into windows. In each, a World finds the people whose bounds overlap, and those
// pairs are swept leg by leg. Nobody has to share sample times with anybody.
#include "tracks/contacts.hpp"

#include <algorithm>
#include <cmath>
#include <jostle/error.hpp>
#include <limits>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "tracks/candidates.hpp"
#include "tracks/pair_sweep.hpp"
#include "tracks/text.hpp"

namespace jostle::tracks {
namespace {

// Finding one person's candidates costs about as much as sweeping this many legs.
constexpr std::size_t legs_per_person = 40;
// A window grows to at most about this many samples a person, which keeps them in the cache...
constexpr std::size_t most_samples = 24;
// ...and shrinks to at least one sample in this many people, which keeps the work linear.
constexpr std::size_t fewest_samples_in = 8;
// A window with more candidates than both of these is halved and tried again.
constexpr std::size_t crowded_pairs = 1 << 20, crowded_pairs_per_person = 16;
// So few arrivals cannot crowd a window, however long it is.
constexpr std::size_t small_crowd = 100;
constexpr double never = std::numeric_limits<double>::infinity();
// Results are precise to this many seconds, so a duration may fall short by as much.
constexpr double time_precision = 1e-9;

class ContactSearch {
 public:
  ContactSearch(const Tracks& tracks, std::span<const std::uint32_t> by_start,
                const ContactOptions& options)
      : tracks_(tracks), options_(options), present_(tracks, by_start, options.radius) {}

  std::vector<Encounter> run() {
    const double start = tracks_.summary.start, end = tracks_.summary.end;
    const double interval = tracks_.summary.interval;
    double length = interval;
    for (auto time = present_.advance_to(start); time;) {
      // A length that suits a few people may not suit a crowd, so one that arrives starts afresh.
      const double crowd = present_.arrival_of(present_.size() + small_crowd).value_or(never);
      const double stop = std::min(*time + length, crowd + interval);
      Window window{*time, std::max(stop, std::nextafter(*time, never))};
      const std::vector<Contact> pairs = candidates(window);
      const double growth = sweep_pairs(pairs, window);
      length = window.end >= crowd ? interval : (window.end - window.begin) * growth;
      if (window.end >= end) break;
      if (options_.progress) options_.progress((window.end - start) / (end - start));
      time = present_.advance_to(window.end);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool can_shrink(Window window) const {
    const double middle = std::midpoint(window.begin, window.end);
    return present_.samples_inside() * fewest_samples_in > present_.size() &&
           window.end - window.begin > tracks_.summary.interval / fewest_samples_in &&
           middle > window.begin && middle < window.end;
  }

  std::vector<Contact> candidates(Window& window) {
    for (;; window.end = std::midpoint(window.begin, window.end)) {
      present_.load(window);
      const std::size_t crowded =
          std::max(crowded_pairs, crowded_pairs_per_person * present_.size());
      try {
        return overlapping_pairs(present_.bounds(), can_shrink(window) ? crowded : 0);
      } catch (const LimitExceeded&) {
        if (can_shrink(window)) continue;
        throw LimitExceeded("at " + number_text(window.begin) + " s, too many pairs among " +
                            counted(present_.size(), "person", "people") +
                            " touch at once; check the radius, the unit and the columns");
      }
    }
  }

  // Returns the factor for the next window's length: long windows waste legs on pairs that never
  // touch, and short ones repeat the search for candidates.
  double sweep_pairs(std::span<const Contact> pairs, Window window) {
    open_before_.swap(open_);
    open_.clear();
    std::size_t wasted = 0, useful = 0;
    for (auto [a, b] : pairs) {
      if (present_.run(a) > present_.run(b)) std::swap(a, b);
      if (tracks_.runs[present_.run(a)].person == tracks_.runs[present_.run(b)].person) continue;
      const std::size_t legs =
          sweep_pair(present_.samples(a), present_.samples(b), window, touches_);
      (touches_.empty() ? wasted : useful) += legs;
      for (const Touch& touch : touches_) record(present_.run(a), present_.run(b), touch, window);
    }
    const std::size_t unavoidable = useful + legs_per_person * present_.size();
    if (wasted > unavoidable && can_shrink(window)) return 0.7;
    const bool sparse = present_.samples_inside() * fewest_samples_in <= present_.size();
    const bool full = present_.samples_inside() >= most_samples * present_.size();
    if (sparse || (2 * wasted < unavoidable && !full)) return 1.6;
    return present_.samples_inside() > 2 * most_samples * present_.size() ? 0.5 : 1;
  }

  void record(std::uint32_t run_a, std::uint32_t run_b, const Touch& touch, Window window) {
    const Run &a = tracks_.runs[run_a], &b = tracks_.runs[run_b];
    const std::vector<double>& time = tracks_.time;
    const std::uint64_t pair = std::uint64_t{run_a} << 32 | run_b;
    const auto earlier = touch.begin <= window.begin ? open_before_.find(pair) : open_before_.end();
    std::size_t index = found_.size();
    if (earlier != open_before_.end()) {
      index = earlier->second;
    } else {
      found_.push_back({a.person, b.person, touch.begin, touch.end, touch.min_distance,
                        touch.begin == std::max(time[a.first], time[b.first]), false});
    }
    Encounter& encounter = found_[index];
    encounter.end = std::max(encounter.end, touch.end);
    encounter.min_distance = std::min(encounter.min_distance, touch.min_distance);
    encounter.ended_by_disappearance = encounter.end == std::min(time[a.last], time[b.last]);
    if (touch.end >= window.end) open_.emplace(pair, index);
  }

  const Tracks& tracks_;
  const ContactOptions& options_;
  Presence present_;
  std::vector<Touch> touches_;
  std::vector<Encounter> found_;
  // By pair of runs: the contacts that reach the end of this window, and of the one before.
  std::unordered_map<std::uint64_t, std::size_t> open_, open_before_;
};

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

}  // namespace

std::vector<Encounter> find_contacts(const Tracks& tracks, const ContactOptions& options) {
  check(tracks, options);
  std::vector<std::uint32_t> by_start(tracks.runs.size());
  std::iota(by_start.begin(), by_start.end(), 0U);
  std::ranges::stable_sort(by_start, {},
                           [&](std::uint32_t run) { return tracks.time[tracks.runs[run].first]; });

  std::vector<Encounter> found = ContactSearch(tracks, by_start, options).run();
  std::erase_if(found, [&](const Encounter& encounter) {
    return encounter.end - encounter.begin < options.min_duration - time_precision;
  });
  std::sort(found.begin(), found.end(), [](const Encounter& p, const Encounter& q) {
    return std::tie(p.begin, p.a, p.b) < std::tie(q.begin, q.a, q.b);
  });
  return found;
}

}  // namespace jostle::tracks
