#include "world/tile_worker.hpp"

#include "broad_phase/pair_search.hpp"

namespace jostle::detail {
void TileWorker::begin_step(PagePool& pages, std::size_t slots, const TileBins& bins) {
  writer.pages.open(pages);
  writer.touching.resize(slots);
  // A crowded tile is rare, and only the worker that gets it makes room for it.
  const std::size_t largest_tile =
      std::min(bins.largest_count(), 4 * Partition::bodies_per_tile(slots));
  sorter_.reserve(largest_tile);
  sorted_.reserve(largest_tile, bins.has_extents());
  suspects_.reserve(2 * batch_size + max_lanes);
  impact.reserve();
  work = {};
}

void TileWorker::run(const TileJob& job, std::uint32_t tile, Findings& out) {
  job_ = &job;
  out_ = &out;
  stopwatch_.lap();
  sorter_.sort(job.bins, tile, job.kernels, sorted_);
  work.sorting_seconds += stopwatch_.lap();

  for_each_grid_pair(sorted_.grids(), [&](const Grid& first, const Grid& second) {
    search(first, second, nullptr);
  });
  if (const TileIndex* resting = job.broad_phase.resting()) {
    for_each_grid_pair(sorted_.grids(), resting->grids(tile),
                       [&](const Grid& first, const Grid& second) {
                         search(first, second, &job.broad_phase.awake());
                       });
  }
  work.search_seconds += stopwatch_.lap();
  flush_suspects();
}

void TileWorker::search(const Grid& first, const Grid& second, const BitSet* ignored_second) {
  sides_ = {first.records, second.records, ignored_second};
  const PairSink sink{&narrow_phase_.batch(), this,
                      [](void* self) { static_cast<TileWorker*>(self)->flush_candidates(); }};
  if (&first == &second) {
    job_->kernels.search_within(first, sorter_.scratch(), sink);
  } else {
    job_->kernels.search_between(first, second, sink);
  }
  flush_candidates();
}

void TileWorker::flush_candidates() {
  if (narrow_phase_.batch().count == 0) return;
  work.search_seconds += stopwatch_.lap();
  work.candidates += narrow_phase_.batch().count;
  job_->budget.spend(
      narrow_phase_.run(sides_, job_->kernels, writer, out_->sure_contacts, suspects_));
  work.narrow_phase_seconds += stopwatch_.lap();
  if (suspects_.size() >= batch_size) flush_suspects();
}

void TileWorker::flush_suspects() {
  if (suspects_.empty()) return;
  work.exact_tests += suspects_.size();
  job_->budget.spend(impact.resolve(job_->scene, suspects_, writer, *out_));
  suspects_.clear();
  work.impact_seconds += stopwatch_.lap();
}

}  // namespace jostle::detail
