// Time is cut into windows. In each, a World finds the people whose bounds overlap, and those
// pairs are swept leg by leg. Nobody has to share sample times with anybody.
#include "tracks/window_search.hpp"

#include <algorithm>
#include <cmath>
#include <jostle/error.hpp>
#include <limits>
#include <numeric>
#include <tuple>

#include "tracks/candidates.hpp"
#include "tracks/presence.hpp"
#include "tracks/text.hpp"

namespace jostle::tracks {
namespace {

// In sample intervals: about right for walkers filmed at 25 fps. Later windows adapt.
constexpr double first_window = 6;
// Finding one person's candidates costs about as much as sweeping this many legs.
constexpr std::size_t legs_per_person = 40;
// A window grows to at most about this many samples a person, which keeps them in the cache...
constexpr std::size_t most_samples = 24;
// ...and shrinks to at least one sample in this many people, which keeps the work linear.
constexpr std::size_t fewest_samples_in = 8;
// A window in which a strip has more candidates than this is halved and tried again.
constexpr std::size_t crowded_pairs = 1 << 19;
// So few arrivals cannot crowd a window, however long it is.
constexpr std::size_t small_crowd = 100;
constexpr double never = std::numeric_limits<double>::infinity();

class WindowSearch {
 public:
  WindowSearch(const Tracks& tracks, std::span<const std::uint32_t> by_start,
               std::optional<double> radius)
      : tracks_(tracks), present_(tracks, by_start, radius) {}

  std::vector<Encounter> run(Window period, const std::function<void(double)>& progress) {
    const double fresh_length = first_window * tracks_.summary.interval;
    double length = fresh_length;
    for (auto time = present_.advance_to(period.begin); time && *time <= period.end;) {
      // A length that suits a few people may not suit a crowd, so one that arrives starts afresh.
      const double crowd = present_.arrival_of(present_.size() + small_crowd).value_or(never);
      const double stop =
          std::max(std::min(*time + length, crowd + fresh_length), std::nextafter(*time, never));
      window_ = {*time, std::min(stop, period.end)};
      search_window();
      if (window_.end == period.end) break;
      length = (window_.end - window_.begin) * growth();
      if (window_.end >= crowd) length = std::min(length, fresh_length);
      if (progress) progress((window_.end - period.begin) / (period.end - period.begin));
      time = present_.advance_to(window_.end);
    }
    found_.insert(found_.end(), open_.begin(), open_.end());
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_sparse() const {
    return present_.samples_inside() * fewest_samples_in <= present_.size();
  }

  [[nodiscard]] bool can_shrink() const {
    const double middle = std::midpoint(window_.begin, window_.end);
    return !is_sparse() && middle > window_.begin && middle < window_.end &&
           window_.end - window_.begin > tracks_.summary.interval / fewest_samples_in;
  }

  // Long windows waste legs on pairs that never touch, and short ones repeat the search for pairs.
  [[nodiscard]] double growth() const {
    const std::size_t unavoidable = useful_legs_ + legs_per_person * present_.size();
    const std::size_t samples = present_.samples_inside() / present_.size();
    if (wasted_legs_ > unavoidable && can_shrink()) return 0.7;
    if (is_sparse() || (2 * wasted_legs_ < unavoidable && samples < most_samples)) return 1.6;
    return samples > 2 * most_samples ? 0.5 : 1;
  }

  void search_window() {
    const std::size_t carried = open_.size();
    while (!try_window()) {
      open_.resize(carried);
      window_.end = std::midpoint(window_.begin, window_.end);
    }
    join_parts(open_, carried);
    const auto is_over = [&](const Encounter& encounter) { return encounter.end < window_.end; };
    std::ranges::copy_if(open_, std::back_inserter(found_), is_over);
    std::erase_if(open_, is_over);
  }

  bool try_window() {
    present_.set_window(window_);
    useful_legs_ = wasted_legs_ = 0;
    const std::size_t max_pairs = can_shrink() ? crowded_pairs : 0;
    try {
      for (const Strip& strip : cut_into_strips(present_.bounds())) {
        gather(strip);
        sweep_pairs(overlapping_pairs(present_.bounds(), strip, max_pairs));
      }
    } catch (const LimitExceeded&) {
      if (can_shrink()) return false;
      throw LimitExceeded("at " + number_text(window_.begin) + " s, too many pairs among " +
                          counted(present_.size(), "person", "people") +
                          " touch at once; check the radius, the unit and the columns");
    }
    return true;
  }

  // Copies the strip's people and their samples side by side, where the cache holds them.
  void gather(const Strip& strip) {
    people_.clear();
    for (const StripMember& member : strip) people_.push_back(present_.member(member.index));
    samples_.clear();
    first_samples_.assign(1, 0);
    for (std::size_t i = 0; i < people_.size(); ++i) {
      if (i + lookahead < people_.size()) present_.prefetch(people_[i + lookahead]);
      present_.copy_samples(people_[i], samples_);
      first_samples_.push_back(samples_.size());
    }
  }

  [[nodiscard]] std::span<const Sample> samples_of(std::size_t i) const {
    return {samples_.data() + first_samples_[i], samples_.data() + first_samples_[i + 1]};
  }

  void sweep_pairs(std::span<const Contact> pairs) {
    for (auto [i, j] : pairs) {
      if (people_[i].run.person > people_[j].run.person) std::swap(i, j);
      const Presence::Member &a = people_[i], &b = people_[j];
      const std::size_t legs = sweep_pair(samples_of(i), samples_of(j), window_, touches_);
      (touches_.empty() ? wasted_legs_ : useful_legs_) += legs;
      for (const Touch& touch : touches_) {
        open_.push_back({a.run.person, b.run.person, touch.begin, touch.end, touch.min_distance,
                         touch.begin == std::max(a.start, b.start),
                         touch.end == std::min(a.end, b.end)});
      }
    }
  }

  const Tracks& tracks_;
  Presence present_;
  Window window_{};
  std::size_t useful_legs_ = 0, wasted_legs_ = 0;
  std::vector<Presence::Member> people_;
  std::vector<std::size_t> first_samples_;
  std::vector<Sample> samples_;
  std::vector<Touch> touches_;
  std::vector<Encounter> open_;  // Those that reach the end of the window.
  std::vector<Encounter> found_;
};

}  // namespace

std::vector<Encounter> search_period(const Tracks& tracks, std::span<const std::uint32_t> by_start,
                                     Window period, const ContactOptions& options) {
  return WindowSearch(tracks, by_start, options.radius).run(period, options.progress);
}

void join_parts(std::vector<Encounter>& parts, std::size_t sorted) {
  const auto by_pair = [](const Encounter& p, const Encounter& q) {
    return std::tie(p.a, p.b, p.begin) < std::tie(q.a, q.b, q.begin);
  };
  const auto unsorted = parts.begin() + static_cast<std::ptrdiff_t>(sorted);
  std::sort(unsorted, parts.end(), by_pair);
  std::inplace_merge(parts.begin(), unsorted, parts.end(), by_pair);

  std::size_t kept = 0;
  for (const Encounter& part : parts) {
    Encounter& whole = parts[kept > 0 ? kept - 1 : 0];
    if (kept == 0 || whole.a != part.a || whole.b != part.b || whole.end < part.begin) {
      parts[kept++] = part;
      continue;
    }
    whole.end = std::max(whole.end, part.end);
    whole.min_distance = std::min(whole.min_distance, part.min_distance);
    whole.ended_by_disappearance = whole.ended_by_disappearance || part.ended_by_disappearance;
  }
  parts.resize(kept);
}

}  // namespace jostle::tracks
