#include "query/neighbor_search.hpp"

#include <jostle/detail/work.hpp>

#include "broad_phase/proxy.hpp"
#include "support/assert.hpp"

namespace jostle::detail {
namespace {

// A batch ends after this many askers or entries, so that it stays in the L1 cache.
constexpr std::uint32_t askers_per_batch = Centers::most;
constexpr std::uint32_t entries_per_batch = 1024;

}  // namespace

Strip NeighborSearch::StripBuffer::fill(const CloudView& cloud, std::span<std::uint32_t> slots,
                                        const QueryKernels& kernels) {
  const std::size_t stride = padded(slots.size());
  floats_.overwrite((3 + 4 * quads_for(cloud.columns)) * stride);
  ids_.overwrite(stride);
  if (cloud.exact != nullptr) doubles_.overwrite(3 * stride);
  Strip strip{{},          {},
              ids_.data(), floats_.data() + 3 * stride,
              stride,      static_cast<std::uint32_t>(slots.size())};
  for (std::size_t k = 0; k < 3; ++k) {
    strip.coordinates[k] = &floats_[k * stride];
    if (cloud.exact != nullptr) strip.exact[k] = &doubles_[k * stride];
  }
  kernels.fill_strip(cloud, slots.data(), strip);
  JOSTLE_ASSERT(std::is_sorted(strip.coordinates[0], strip.coordinates[0] + strip.count));
  return strip;
}

void NeighborSearch::begin(const Cloud& asking, const Cloud& listed, const StripCutter::Cut& cut,
                           double reach) {
  const NearJob& job = *job_;
  asking_ = &asking;
  asker_slots_ = cut.asking;
  axes_ = listed.layout().axes;
  CloudView askers = asking.view(), neighbors = listed.view();
  askers.columns = 0;
  // Only offsets need the doubles, unless floats would leave many close calls. Their rounding moves
  // an offset by less than a quarter of the cut's margin.
  const double rounding = listed.layout().space.rounding();  // Of an image.
  float slack = least_square + narrow((2 * reach + rounding) * rounding);
  const double margin = cut.reach - reach;
  if (neighbors.exact != nullptr && job.detail != Detail::offsets && margin <= reach * 0x1p-12) {
    slack += narrow((2 * reach + margin) * margin / 4);
    neighbors.exact = nullptr;
    if (!ObstacleSearch::is_needed(job)) askers.exact = nullptr;
  }
  unsure_.overwrite(cut.asking.size());
  sweeping_ = {listed_strip_.fill(neighbors, cut.listed, job.kernels),
               asking_strip_.fill(askers, cut.asking, job.kernels),
               unsure_.data(),
               cut.reach,
               slack,
               axes_.count,
               job.from_bodies,
               job.pairs_once && !job.k.given() && !job.radius.varies() &&
                   &job.asking == &job.listed && job.store.bodies.keys() == nullptr,
               0,
               0};
  const auto close_to = [slack](double radius) {
    const float square = narrow(radius * radius);
    return Range<float>{square * (1 - square_error) - slack, square * (1 + square_error) + slack};
  };
  std::fill(unsure_.begin(), unsure_.end(), close_to(reach));
  for (std::size_t n = 0; job.radius.varies() && n < cut.asking.size(); ++n)
    unsure_[n] = close_to(std::min(job.radius_of(sweeping_.asking.ids[n]), reach));
  choice_.begin_strip(job, listed, cut.listed);

  const auto columns = static_cast<std::uint32_t>(job.columns.size());
  lists_.reserve(entries_per_batch + cut.listed.size(), columns);
  out_ = {lists_.starts.data(), lists_.index(), {}, columns, 0};
  if (job.detail != Detail::offsets) return;
  for (int k = 0; k < 3; ++k) out_.offsets[k] = lists_.offsets(axes_.axis[k]);
  lists_.level(axes_.count == 2 ? axes_.axis[2] : -1);
}

void NeighborSearch::run(const NearJob& job, int worker, const Cloud& asking, const Cloud& listed,
                         const StripCutter::Cut& cut, Round& round, ObstacleSearch& obstacles) {
  job_ = &job;
  worker_ = worker;
  begin(asking, listed, cut, round.reach);
  const std::uint32_t count = sweeping_.asking.count;
  batch_start_ = ranking_.end = 0;
  while (sweeping_.asker < count) {
    check_interrupt();
    const std::uint32_t end = std::min(count, sweeping_.asker + askers_per_batch - out_.lists);
    if (!search_many(round, end)) search_one(round);
    if (out_.lists == askers_per_batch || out_.starts[out_.lists] > entries_per_batch)
      deliver(obstacles);
  }
  if (out_.lists > 0) deliver(obstacles);
}

bool NeighborSearch::search_many(const Round& round, std::uint32_t end) {
  const NearJob& job = *job_;
  if ((job.query.visible_only && !job.trees.empty()) || job.pairs_once != sweeping_.only_higher)
    return false;
  if (job.may_reach_twice(round.reach)) return false;
  if (!job.k.given()) return job.kernels.pack_neighbors(sweeping_, end, entries_per_batch, out_);
  if (job.k.varies() || job.detail != Detail::indices) return false;

  const std::uint32_t k = job.k_of(0);
  const bool last_round = !job.radius.varies() && round.reach >= job.radius_of(0);
  std::uint32_t from = sweeping_.asker, to = batch_start_ + out_.lists;
  const bool done = list_nearest({last_round ? 0 : k, k}, end);
  while (from != to && from < sweeping_.asker) close_ranks(from++, to++);
  return done;
}

bool NeighborSearch::list_nearest(const Quota& quota, std::uint32_t end) {
  for (std::uint32_t total = out_.starts[out_.lists];
       sweeping_.asker < end && total <= entries_per_batch; ++sweeping_.asker) {
    if (sweeping_.asker >= ranking_.end) job_->kernels.rank_nearest(sweeping_, quota, ranking_);
    const std::uint32_t lane = sweeping_.asker - ranking_.first;
    sweeping_.window = ranking_.windows[lane];
    if ((ranking_.ranked >> lane & 1) == 0) return false;
    const std::size_t count = std::min(ranking_.counts[lane], quota.most), stride = ranking_.stride;
    std::uint32_t* const list = out_.index + total;
    for (std::size_t n = 0; n < count; ++n)
      list[n] = sweeping_.listed.ids[ranking_.places[n * stride + lane]];
    out_.starts[++out_.lists] = total += static_cast<std::uint32_t>(count);
  }
  return true;
}

void NeighborSearch::search_one(Round& round) {
  const NearJob& job = *job_;
  const std::uint32_t slot = asker_slots_[sweeping_.asker];
  const std::uint32_t id = sweeping_.asking.ids[sweeping_.asker];
  const Vec3 center = asking_->position(slot);
  const double radius = job.radius_of(id);
  const bool selected =
      choice_.select(sweeping_, center, std::min(radius, round.reach), round.longest_window);
  ++sweeping_.asker;
  if (!selected) return round.dense.push_back(slot);
  if (job.query.visible_only) choice_.drop_hidden();
  if (job.k.given()) {
    const std::uint32_t k = job.k_of(id);
    if (choice_.places().size() < k && round.reach < radius) return round.sparse.push_back(slot);
    choice_.keep_nearest(k);
  }
  if (job.pairs_once && !sweeping_.only_higher) choice_.drop_mutual();
  close_ranks(sweeping_.asker - 1, batch_start_ + out_.lists);
  append(center);
}

void NeighborSearch::close_ranks(std::uint32_t from, std::uint32_t to) {
  const Strip& strip = sweeping_.asking;
  strip.ids[to] = strip.ids[from];
  for (int k = 0; k < axes_.count; ++k) {
    strip.coordinates[k][to] = strip.coordinates[k][from];
    if (strip.exact[k] != nullptr) strip.exact[k][to] = strip.exact[k][from];
  }
}

void NeighborSearch::append(Vec3 center) {
  const std::span<const std::uint32_t> places = choice_.places();
  const Strip& strip = sweeping_.listed;
  const std::uint32_t first = out_.starts[out_.lists];
  out_.starts[++out_.lists] = first + static_cast<std::uint32_t>(places.size());
  for (std::size_t n = 0; n < places.size(); ++n)
    out_.index[first + n] = out_.columns > 0 ? places[n] : strip.ids[places[n]];
  for (std::size_t n = 0; job_->detail == Detail::offsets && n < places.size(); ++n) {
    const Vec3 offset = offset_between(center, choice_.position(places[n]));
    for (int k = 0; k < axes_.count; ++k)
      out_.offsets[k][first + n] = narrow(at(offset, axes_.axis[k]));
  }
}

void NeighborSearch::deliver(ObstacleSearch& obstacles) {
  const std::uint32_t count = std::exchange(out_.lists, 0);
  if (job_->detail == Detail::offsets)
    lists_.finish(out_.starts[count], job_->kernels, out_.columns, &sweeping_.listed);
  const Strip& strip = sweeping_.asking;
  for (int k = 0; k < 3 && ObstacleSearch::is_needed(*job_); ++k) {
    double* const centers = obstacles.coordinates(axes_.axis[k]);
    if (k >= axes_.count) {
      std::fill_n(centers, count, at(asking_->hull().min, axes_.axis[k]));
    } else if (strip.exact[k] != nullptr) {
      std::copy_n(strip.exact[k] + batch_start_, count, centers);
    } else {
      std::copy_n(strip.coordinates[k] + batch_start_, count, centers);
    }
  }
  obstacles.deliver(*job_,
                    {{count, strip.ids + batch_start_, lists_.arrays(), {}, worker_}, nullptr});
  batch_start_ = sweeping_.asker;
}

}  // namespace jostle::detail
