#include "query/neighbor_choice.hpp"

#include "geometry/images.hpp"

namespace jostle::detail {

void NeighborChoice::begin_strip(const NearJob& job, const Cloud& listed,
                                 std::span<const std::uint32_t> slots) {
  job_ = &job;
  listed_ = &listed;
  slots_ = slots;
  places_.overwrite(slots.size());
  squares_.overwrite(slots.size());
}

template <class Keep>
void NeighborChoice::keep_if(const Keep& keep) {
  std::size_t kept = 0;
  for (std::size_t n = 0; n < places_.size(); ++n) {
    const bool stays = keep(n);
    places_[kept] = places_[n];
    squares_[kept] = squares_[n];
    kept += stays ? 1 : 0;
  }
  places_.resize(kept);
}

bool NeighborChoice::select(Sweeping& sweeping, Vec3 center, double radius,
                            std::uint32_t longest_window) {
  center_ = center;
  slack_ = sweeping.slack;
  asker_ = sweeping.asking.ids[sweeping.asker];
  const Selection found =
      job_->kernels.select_neighbors(sweeping, longest_window, places_.data(), squares_.data());
  places_.resize(found.count);
  const Space& space = job_->store.space;
  if (job_->may_reach_twice(sweeping.reach)) {
    keep_if([&](std::size_t n) {
      const Vec3 own = center_of(places_[n]);
      return space.whole_periods(position(places_[n]) - own) == space.nearest_shift(center, own);
    });
  }
  if (!found.sure) {
    keep_if(
        [&](std::size_t n) { return within_radius(space, center, center_of(places_[n]), radius); });
  }
  return !found.crowded;
}

void NeighborChoice::drop_hidden() {
  targets_.overwrite(places_.size());
  for (std::size_t n = 0; n < places_.size(); ++n)
    targets_[n] = {center_of(places_[n]), id(places_[n])};
  const std::span<const std::uint8_t> hidden = sight_.hidden(*job_, center_, asker_, targets_);
  keep_if([&](std::size_t n) { return hidden[n] == 0; });
}

void NeighborChoice::keep_nearest(std::uint32_t k) {
  k = static_cast<std::uint32_t>(std::min<std::size_t>(k, places_.size()));
  const bool only_counting = job_->detail == Detail::count && !job_->pairs_once;
  if (k > 0 && !only_counting && !rank_in_floats(k)) rank_in_doubles(k);
  places_.resize(k);
}

bool NeighborChoice::rank_in_floats(std::uint32_t k) {
  const auto count = static_cast<std::uint32_t>(places_.size());
  if (count == 0 || count > few_keys) return false;
  std::array<std::uint32_t, few_keys> order;
  job_->kernels.rank_squares(squares_.data(), count, order.data());

  const auto surely_before = [&](std::uint32_t first, std::uint32_t second) {
    return surely_nearer(squares_[order[first]], squares_[order[second]], slack_);
  };
  std::uint32_t contenders = k;
  while (contenders < count && !surely_before(k - 1, contenders)) ++contenders;
  bool clear = contenders == k;
  for (std::uint32_t n = 1; n < k; ++n) clear &= surely_before(n - 1, n);

  for (std::uint32_t n = 0; n < contenders; ++n) order[n] = places_[order[n]];
  std::copy_n(order.begin(), contenders, places_.begin());
  places_.resize(contenders);
  return clear;
}

void NeighborChoice::rank_in_doubles(std::uint32_t k) {
  ranked_.overwrite(places_.size());
  for (std::size_t n = 0; n < places_.size(); ++n)
    ranked_[n] = {squared_distance(center_, center_of(places_[n])),
                  job_->store.bodies.rank(id(places_[n])), places_[n]};
  // A few contenders come nearly in order, and selecting among them would shuffle them.
  constexpr std::size_t few_more = 16;
  const std::size_t sorted = ranked_.size() > k + few_more ? k : ranked_.size();
  std::nth_element(ranked_.begin(), ranked_.begin() + sorted, ranked_.end());
  std::sort(ranked_.begin(), ranked_.begin() + sorted);
  for (std::uint32_t n = 0; n < k; ++n) places_[n] = ranked_[n].place;
}

void NeighborChoice::drop_mutual() {
  if (!job_->listed.contains(asker_)) return;
  const Bodies& bodies = job_->store.bodies;
  keep_if([&](std::size_t n) {
    const std::uint32_t other = id(places_[n]);
    if (bodies.rank(other) > bodies.rank(asker_)) return true;
    const Vec3 there = center_of(places_[n]);
    const double squared = squared_distance(there, center_);
    if (!within_radius(job_->store.space, there, center_, job_->radius_of(other)) ||
        job_->k_of(other) == 0)
      return true;
    const std::uint32_t last = job_->k.given() ? job_->last_neighbors[other] : NearJob::nobody;
    return last != NearJob::nobody &&
           std::pair(squared, bodies.rank(asker_)) >
               std::pair(squared_distance(there, job_->store.settled_position(last)),
                         bodies.rank(last));
  });
}

}  // namespace jostle::detail
