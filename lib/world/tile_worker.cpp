#include "world/tile_worker.hpp"

#include "broad_phase/pair_search.hpp"

namespace jostle::detail {
void TileWorker::begin_step(PagePool& pages, std::size_t slots, std::size_t largest_tile) {
  writer.pages.open(pages);
  writer.touching.resize(slots);
  // A crowded tile is rare, and only the worker that gets it makes room for it.
  largest_tile = std::min(largest_tile, 4 * Partition::bodies_per_tile(slots));
  sorter_.reserve(largest_tile);
  sorted_.reserve(largest_tile);
  suspects_.reserve(2 * batch_size + max_lanes);
  impact.reserve();
  work = {};
}

void TileWorker::run(const TileJob& job, std::uint32_t tile, Findings& out) {
  job_ = &job;
  out_ = &out;
  const PairSink sink{&narrow_phase_.batch(), this,
                      [](void* self) { static_cast<TileWorker*>(self)->flush_candidates(); }};

  stopwatch_.lap();
  sorter_.sort(job.bins, tile, job.kernels, sorted_);
  work.sorting_seconds += stopwatch_.lap();

  sides_ = {job.bins.pool(), job.bins.pool(), nullptr};
  search_tile(sorted_.grids(), sorter_.scratch(), job.kernels, sink);
  flush_candidates();
  if (const TileIndex* resting = job.broad_phase.resting()) {
    sides_ = {job.bins.pool(), resting->pool(), &job.broad_phase.awake()};
    search_resting(sorted_.grids(), resting->grids(tile), job.kernels, sink);
    flush_candidates();
  }
  flush_suspects();
}

void TileWorker::flush_candidates() {
  work.search_seconds += stopwatch_.lap();
  if (narrow_phase_.batch().count == 0) return;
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
