#include "world/tile_worker.hpp"

#include "broad_phase/pair_search.hpp"
#include "support/assert.hpp"

namespace jostle::detail {

void TileWorker::reserve(const TileJob& job, std::size_t most_movable, std::size_t most_fixed) {
  const auto make_room = [&](SortedTile& sorted, std::size_t count, const TileSource& source) {
    if (count == 0) return;
    sorter_.reserve(count, source);
    sorted.reserve(count, source.extents);
  };
  make_room(movable_, most_movable, job.movable);
  make_room(fixed_, most_fixed, job.fixed);
  fixed_search_.reserve(job.fixed_search, most_movable);
  close_calls_.reserve(
      std::min<std::size_t>(4 * job.scene.store.slots(), 2 * batch_size + max_lanes));
}

void TileWorker::run(const TileJob& job, std::uint32_t tile, Findings& out) {
  job_ = &job;
  out_ = &out;
  stopwatch_.lap();
  sorter_.sort(job.fixed, tile, job.kernels, fixed_);
  sorter_.sort(job.movable, tile, job.kernels, movable_);
  work.sorting_seconds += stopwatch_.lap();

  const auto among_awake = [&](const Grid& first, const Grid& second) {
    search(first, second, nullptr);
  };
  for_each_grid_pair(movable_.grids(), among_awake);
  for_each_grid_pair(fixed_.grids(), movable_.grids(), among_awake);
  for (const Grid& grid : movable_.grids()) search_fixed(tile, grid);
  work.search_seconds += stopwatch_.lap();
  flush_close_calls();
  if (job.sleep.resting() != nullptr) search_resting(tile);
}

// Resting bodies have stayed by their tiles' origins, so a near miss with one says nothing of
// those.
void TileWorker::search_resting(std::uint32_t tile) {
  const Sleep& sleep = job_->sleep;
  const std::size_t among_awake = near_misses;
  for (const SortedTile* awake : {&movable_, &fixed_}) {
    for_each_grid_pair(awake->grids(), sleep.resting()->grids(tile),
                       [&](const Grid& first, const Grid& second) {
                         // The resting grids are not in the cache. Many lookers would bring them in
                         // soon enough.
                         if (first.count < second.count / 16)
                           job_->kernels.prefetch_between(first, second);
                         search(first, second, &sleep.awake());
                       });
  }
  work.search_seconds += stopwatch_.lap();
  flush_close_calls();
  near_misses = among_awake;
  out_->in_any_order = true;
}

void TileWorker::search(const Grid& first, const Grid& second, const BitSet* ignored_second) {
  sides_ = {first.records, second.records, ignored_second, false};
  const PairSink sink{&narrow_phase_.batch(), this,
                      [](void* self) { static_cast<TileWorker*>(self)->flush_candidates(); }};
  if (&first == &second) {
    job_->kernels.search_within(first, sorter_.scratch(), sink);
  } else {
    job_->kernels.search_between(first, second, sink);
  }
  flush_candidates();
}

void TileWorker::search_fixed(std::uint32_t tile, const Grid& grid) {
  sides_ = {{}, grid.records, nullptr, true};
  fixed_search_.run(job_->fixed_search, tile, grid,
                    {&narrow_phase_.batch(), this, [](void* self) {
                       TileWorker& worker = *static_cast<TileWorker*>(self);
                       worker.sides_.first = worker.fixed_search_.records();
                       worker.flush_candidates();
                     }});
}

void TileWorker::flush_candidates() {
  if (narrow_phase_.batch().count == 0) return;
  work.search_seconds += stopwatch_.lap();
  work.candidates += narrow_phase_.batch().count;
  job_->budget.spend(narrow_phase_.run(sides_, job_->kernels, job_->scene.store.bodies.turns(),
                                       writer, out_->sure_contacts, close_calls_));
  JOSTLE_ASSERT(all_touch_throughout(job_->scene.store, narrow_phase_.sure_contacts()));
  work.narrow_phase_seconds += stopwatch_.lap();
  if (close_calls_.size() >= batch_size) flush_close_calls();
}

void TileWorker::flush_close_calls() {
  if (close_calls_.empty()) return;
  const std::size_t put_off = writer.seam_calls.size();
  const ImpactPass::Counts counts = impact_.resolve(job_->scene, close_calls_, writer, *out_);
  job_->budget.spend(counts.touching);
  job_->seam_budget.spend(writer.seam_calls.size() - put_off);
  near_misses += counts.near_misses;
  work.exact_tests += close_calls_.size();
  close_calls_.clear();
  work.impact_seconds += stopwatch_.lap();
}

}  // namespace jostle::detail
