#include <vector>

#include "support/checks.hpp"
#include "world/state.hpp"
#include "world/tile_worker.hpp"

namespace jostle {
namespace detail {

struct Workspace {
  TileBins bins;
  PagePool pages;
  std::vector<TileWorker> workers;
  Buffer<Findings> findings;  // The review's tasks, then the tiles.
  BitSet touching_at_rest, touching;
  Report report;
};

Scratch::Scratch() = default;
Scratch::Scratch(const Scratch& /*other*/) {}
Scratch::~Scratch() = default;

Workspace& Scratch::get() {
  if (!workspace_) workspace_ = std::make_unique<Workspace>();
  return *workspace_;
}

void Scratch::release() noexcept { workspace_ = nullptr; }

namespace {

constexpr std::size_t least_default_max_pairs = std::size_t{1} << 24;
constexpr std::size_t default_pairs_per_body = 32;
constexpr std::size_t contacts_per_task = 16384;
constexpr std::size_t words_per_task = 2048;

/// One step. The world changes only in `commit`, which cannot fail.
class Step {
 public:
  Step(WorldState& world, double dt)
      : world_(world),
        space_(world.scratch.get()),
        team_(world.executor),
        dt_(dt),
        budget_(world.max_pairs > 0 ? world.max_pairs
                                    : std::max(least_default_max_pairs,
                                               default_pairs_per_body * world.bodies.count())) {}

  void run() {
    bin_bodies();
    review_old_contacts();
    sweep_tiles();
    prepare_report();
    commit();
  }

 private:
  void bin_bodies() {
    world_.bodies.complete_targets(team_);
    world_.broad_phase.bin(world_.bodies, world_.gates, world_.kernels, team_, space_.bins);
    space_.pages.rewind();
    if (space_.workers.size() != static_cast<std::size_t>(team_.size()))
      space_.workers = std::vector<TileWorker>(team_.size());
    for (TileWorker& worker : space_.workers)
      worker.begin_step(space_.pages, world_.bodies.slots(), space_.bins);
    stats_.binning_seconds = stopwatch_.lap();
  }

  /// Finds the contacts that edits ended, and those among resting bodies, which stand.
  void review_old_contacts() {
    const BroadPhase& broad_phase = world_.broad_phase;
    const Results& old = world_.results;
    const bool same_rest = broad_phase.same_bodies_rest();
    const BitSet* awake =
        broad_phase.resting() != nullptr && !same_rest ? &broad_phase.awake() : nullptr;
    kept_contacts_ = same_rest ? old.resting_contacts : 0;
    std::span<const Contact> contacts;
    if (awake != nullptr || world_.bodies.any_edited())
      contacts = std::span(old.contacts).subspan(kept_contacts_);

    review_tasks_ = ceil_div(contacts.size(), contacts_per_task);
    space_.findings.overwrite(ceil_div(old.contacts.size(), contacts_per_task) +
                              broad_phase.partition().tile_count());
    space_.findings.assign(review_tasks_ + broad_phase.partition().tile_count(), {});
    team_.for_each(review_tasks_, [&](std::size_t task, int number) {
      const std::span<const Contact> rest = contacts.subspan(task * contacts_per_task);
      TileWorker& worker = space_.workers[number];
      worker.impact.review(world_.bodies, rest.first(std::min(rest.size(), contacts_per_task)),
                           awake, worker.writer, space_.findings[task]);
    });

    resting_contacts_ = kept_contacts_;
    for (std::size_t task = 0; task < review_tasks_; ++task)
      resting_contacts_ += space_.findings[task].sure_contacts.size();
    budget_.spend(resting_contacts_);
    if (awake != nullptr) collect_touching(nullptr, space_.touching_at_rest);
    rest_changed_ = awake != nullptr;
    stats_.impact_seconds = stopwatch_.lap();
  }

  /// The rest of the broad phase, the narrow phase and the time of impact, a tile at a time.
  void sweep_tiles() {
    const Partition& partition = world_.broad_phase.partition();
    const TileJob job{{world_.bodies, world_.gates, partition.grain()},
                      world_.kernels,
                      world_.broad_phase,
                      space_.bins,
                      budget_};
    team_.for_each(partition.tile_count(), [&](std::size_t tile, int worker) {
      space_.workers[worker].run(job, static_cast<std::uint32_t>(tile),
                                 space_.findings[review_tasks_ + tile]);
    });
    share_out(stopwatch_.lap());
  }

  void prepare_report() {
    const BitSet& at_rest =
        rest_changed_ ? space_.touching_at_rest : world_.results.touching_at_rest;
    collect_touching(resting_contacts_ > 0 ? &at_rest : nullptr, space_.touching);
    space_.pages.fit(team_.size());
    space_.report.prepare(space_.findings, kept_contacts_, world_.bodies, world_.gates,
                          world_.results, team_.size());
  }

  void commit() noexcept {
    Results& results = world_.results;
    space_.report.publish(space_.findings, world_.bodies, world_.gates, {world_.time, dt_},
                          space_.touching, team_, results);
    results.resting_contacts = resting_contacts_;
    if (rest_changed_) std::swap(results.touching_at_rest, space_.touching_at_rest);
    stats_.awake_bodies = world_.broad_phase.binned_count();
    world_.broad_phase.commit(stats_.exact_tests -
                              std::min(stats_.exact_tests, results.events.size()));
    world_.bodies.settle(team_);
    world_.indexes.expire();
    world_.time += dt_;
    world_.stamp.value = Stamp::next();

    stats_.bodies = world_.bodies.count();
    stats_.contacts = results.contacts.size();
    stats_.events = results.events.size();
    stats_.report_seconds = stopwatch_.lap();
    stats_.total_seconds = stats_.binning_seconds + stats_.sorting_seconds + stats_.search_seconds +
                           stats_.narrow_phase_seconds + stats_.impact_seconds +
                           stats_.report_seconds;
    stats_.serial_seconds = std::max(0.0, stats_.total_seconds - team_.parallel_seconds());
    world_.stats = stats_;
  }

  /// Moves the workers' touching bits to `out`, along with those of `base`.
  void collect_touching(const BitSet* base, BitSet& out) {
    out.resize(world_.bodies.slots());
    team_.for_ranges(out.word_count(), words_per_task, [&](std::size_t begin, std::size_t end) {
      std::uint64_t* words = out.words();
      const std::size_t based =
          base != nullptr ? std::clamp(base->word_count(), begin, end) : begin;
      if (based > begin) std::copy(base->words() + begin, base->words() + based, words + begin);
      std::fill(words + based, words + end, 0);
      for (TileWorker& worker : space_.workers) {
        std::uint64_t* own = worker.writer.touching.words();
        for (std::size_t w = begin; w < end; ++w) words[w] |= std::exchange(own[w], 0);
      }
    });
  }

  /// Divides the tiles' wall-clock time among their stages, and sums their counts.
  void share_out(double seconds) {
    constexpr std::array stages{&StepStats::sorting_seconds, &StepStats::search_seconds,
                                &StepStats::narrow_phase_seconds, &StepStats::impact_seconds};
    double total = std::numeric_limits<double>::min();
    for (const TileWorker& worker : space_.workers) {
      for (const auto stage : stages) total += worker.work.*stage;
    }
    for (const TileWorker& worker : space_.workers) {
      for (const auto stage : stages) stats_.*stage += worker.work.*stage / total * seconds;
      stats_.candidates += worker.work.candidates;
      stats_.exact_tests += worker.work.exact_tests;
    }
  }

  Stopwatch stopwatch_;
  WorldState& world_;
  Workspace& space_;
  Team team_;
  double dt_;
  PairBudget budget_;
  StepStats stats_;
  std::size_t review_tasks_ = 0, kept_contacts_ = 0, resting_contacts_ = 0;
  bool rest_changed_ = false;
};

}  // namespace
}  // namespace detail

void World::step(double dt) {
  detail::WorldState& world = state();
  detail::check_finite("step: dt", dt);
  detail::check_reach("step: dt", dt);
  detail::check_finite("step: time() + dt", world.time + dt);
  try {
    detail::Step(world, dt).run();
  } catch (...) {
    world.scratch.release();  // It is half used, and after a refusal it is huge.
    throw;
  }
}

}  // namespace jostle
