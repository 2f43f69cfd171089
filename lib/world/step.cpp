#include <vector>

#include "impact/edit_review.hpp"
#include "report/report.hpp"
#include "support/checks.hpp"
#include "world/state.hpp"
#include "world/tile_worker.hpp"

namespace jostle {
namespace detail {

struct Workspace {
  Bins bins;
  PagePool pages;
  std::vector<TileWorker> workers;
  Buffer<Findings> findings;  // The review's tasks, the tiles, and then the seam's tasks.
  Buffer<SeamCall> seam_calls;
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

void Scratch::forget_bodies() noexcept {
  if (workspace_) workspace_->bins.blocks.forget();
}

namespace {

constexpr std::size_t least_default_max_pairs = std::size_t{1} << 24;
constexpr std::size_t default_pairs_per_body = 32;
constexpr std::size_t contacts_per_task = 16384;
constexpr std::size_t words_per_task = 2048;
constexpr std::size_t seam_calls_per_task = 256;
// Only a pile-up puts off so many calls for each pair that may touch.
constexpr std::size_t seam_calls_per_pair = 2;

std::size_t default_max_pairs(const WorldState& world) {
  return std::max(least_default_max_pairs, default_pairs_per_body * world.store.ids.count());
}

/// One step. The world changes only in `commit`, which cannot fail.
class Step {
 public:
  Step(WorldState& world, double dt)
      : world_(world),
        space_(world.scratch.get()),
        team_(world.executor),
        dt_(dt),
        max_pairs_(world.max_pairs > 0 ? world.max_pairs : default_max_pairs(world)),
        budget_(max_pairs_, max_pairs_),
        seam_budget_(max_pairs_, std::clamp(max_pairs_, default_max_pairs(world), SIZE_MAX / 4) *
                                     seam_calls_per_pair) {}

  void run(const std::function<void(const ResultSizes&)>& consent) {
    bin_bodies();
    review_old_contacts();
    sweep_tiles();
    sweep_seam();
    prepare_report();
    if (consent) consent(sizes());
    commit();
  }

 private:
  void bin_bodies() {
    Store& store = world_.store;
    store.motion.complete_targets(store.bodies.movable(), team_);
    world_.broad_phase.bin(store, world_.gates, world_.kernels, team_, space_.bins);
    space_.pages.rewind(store.slots());
    const std::size_t tasks = std::max<std::size_t>(
        tiles().tile_count(), ceil_div(world_.results.contacts.size(), contacts_per_task));
    const std::size_t workers = std::min<std::size_t>(team_.size(), tasks);
    if (space_.workers.size() < workers) space_.workers = std::vector<TileWorker>(workers);
    for (TileWorker& worker : space_.workers) {
      worker.writer.pages.open(space_.pages);
      worker.writer.touching.resize(store.slots());
      worker.writer.seam_calls = {};
      worker.work = {};
      worker.near_misses = 0;
    }
    stats_.binning_seconds = stopwatch_.lap();
  }

  /// Finds the contacts that edits ended, and those among resting bodies, which stand.
  void review_old_contacts() {
    const Sleep& sleep = world_.broad_phase.sleep;
    const Results& old = world_.results;
    const bool same_rest = sleep.same_bodies_rest();
    const BitSet* awake = sleep.resting() != nullptr && !same_rest ? &sleep.awake() : nullptr;
    kept_contacts_ = same_rest ? old.resting_contacts : 0;
    std::span<const Contact> contacts;
    if (awake != nullptr || world_.store.journal.any_edited())
      contacts = std::span(old.contacts).subspan(kept_contacts_);

    review_tasks_ = ceil_div(contacts.size(), contacts_per_task);
    space_.findings.overwrite(ceil_div(old.contacts.size(), contacts_per_task) +
                              tiles().tile_count() * (world_.store.space.repeats() ? 2 : 1));
    space_.findings.assign(review_tasks_ + tiles().tile_count(), {});
    team_.for_each(review_tasks_, [&](std::size_t task, int number) {
      const std::span<const Contact> rest = contacts.subspan(task * contacts_per_task);
      review_contacts(world_.store, rest.first(std::min(rest.size(), contacts_per_task)), awake,
                      space_.workers[number].writer, space_.findings[task]);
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
    const Store& store = world_.store;
    const Sleep& sleep = world_.broad_phase.sleep;
    const TileJob job{scene(),
                      world_.kernels,
                      sleep,
                      space_.bins.movable_source(store, tiles()),
                      space_.bins.fixed_source(store, tiles()),
                      {store, world_.kernels, tiles(), world_.broad_phase.fixed.pending(),
                       sleep.resting() != nullptr ? &sleep.awake() : nullptr},
                      budget_,
                      seam_budget_};
    const std::size_t most_movable = usual_room(job.movable), most_fixed = usual_room(job.fixed);
    for (TileWorker& worker : space_.workers) worker.reserve(job, most_movable, most_fixed);
    team_.for_each(tiles().tile_count(), [&](std::size_t tile, int worker) {
      space_.workers[worker].run(job, static_cast<std::uint32_t>(tile),
                                 space_.findings[review_tasks_ + tile]);
    });
    share_out(stopwatch_.lap());
  }

  void sweep_seam() {
    Buffer<SeamCall>& calls = space_.seam_calls;
    std::size_t count = 0;
    for (const TileWorker& worker : space_.workers) count += worker.writer.seam_calls.size();
    if (count == 0) return;
    calls.overwrite(count);
    SeamCall* end = calls.begin();
    for (const TileWorker& worker : space_.workers) end = worker.writer.seam_calls.copy_to(end);
    std::sort(calls.begin(), end);
    count = std::unique(calls.begin(), end) - calls.begin();

    const std::size_t first = space_.findings.size();
    const std::size_t tasks =
        std::min<std::size_t>(tiles().tile_count(), ceil_div(count, seam_calls_per_task));
    space_.findings.resize(first + tasks, {});
    team_.for_each(tasks, [&](std::size_t task, int number) {
      TileWorker& worker = space_.workers[number];
      const std::span share(&calls[count * task / tasks], &calls[count * (task + 1) / tasks]);
      for (std::size_t n = 0; n < share.size(); n += seam_calls_per_task) {
        budget_.spend(sweep_at_seam(
            scene(), share.subspan(n, std::min(seam_calls_per_task, share.size() - n)),
            worker.spells, worker.writer, space_.findings[first + task]));
      }
    });
    stats_.impact_seconds += stopwatch_.lap();
  }

  void prepare_report() {
    const BitSet& at_rest =
        rest_changed_ ? space_.touching_at_rest : world_.results.touching_at_rest;
    collect_touching(resting_contacts_ > 0 ? &at_rest : nullptr, space_.touching);
    space_.pages.fit(static_cast<int>(space_.workers.size()));
    space_.report.prepare(space_.findings, kept_contacts_, scene(), world_.results, team_.size());
  }

  void commit() noexcept {
    Results& results = world_.results;
    space_.report.publish(space_.findings, scene(), {world_.time, dt_}, space_.touching, team_,
                          results);
    results.resting_contacts = resting_contacts_;
    if (rest_changed_) std::swap(results.touching_at_rest, space_.touching_at_rest);
    std::size_t near_misses = 0;
    for (const TileWorker& worker : space_.workers) near_misses += worker.near_misses;
    world_.broad_phase.commit(near_misses);
    space_.bins.blocks.end_step();
    world_.store.motion.expect_bounds(space_.bins.blocks.in_use());
    world_.store.end_step(team_);
    world_.indexes.expire();
    world_.time += dt_;
    world_.stamp.value = Stamp::next();

    stats_.bodies = world_.store.ids.count();
    stats_.awake_bodies = space_.bins.awake_count;
    stats_.contacts = results.contacts.size();
    stats_.events = results.events.size();
    stats_.report_seconds = stopwatch_.lap();
    stats_.total_seconds = stats_.binning_seconds + stats_.sorting_seconds + stats_.search_seconds +
                           stats_.narrow_phase_seconds + stats_.impact_seconds +
                           stats_.report_seconds;
    stats_.serial_seconds = std::max(0.0, stats_.total_seconds - team_.parallel_seconds());
    world_.stats = stats_;
  }

  [[nodiscard]] ResultSizes sizes() const {
    ResultSizes total{};
    for (const Findings& found : space_.findings) {
      total.events += found.events.size();
      total.crossings += found.crossings.size();
    }
    return total;
  }
  [[nodiscard]] const Partition& tiles() const { return world_.broad_phase.tiling.partition(); }
  [[nodiscard]] Scene scene() const {
    return {world_.store, world_.gates, world_.results.straddlers, tiles().grain()};
  }

  /// For the fullest tile. A crowded one is rare, and only the worker that gets it makes room.
  [[nodiscard]] std::size_t usual_room(const TileSource& source) const {
    std::size_t most = 0;
    for (std::uint32_t tile = 0; tile < tiles().tile_count(); ++tile)
      most = std::max(most, TileSorter::most_records(source, tile));
    return std::min(most, 4 * Partition::bodies_per_tile(tiles().population()));
  }

  /// Moves the workers' touching bits to `out`, along with those of `base`.
  void collect_touching(const BitSet* base, BitSet& out) {
    out.resize(world_.store.slots());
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
  std::size_t max_pairs_;
  PairBudget budget_, seam_budget_;
  StepStats stats_;
  std::size_t review_tasks_ = 0, kept_contacts_ = 0, resting_contacts_ = 0;
  bool rest_changed_ = false;
};

}  // namespace

void check_dt(const WorldState& world, double dt) {
  check_finite("step: dt", dt);
  check_reach("step: dt", dt);
  check_finite("step: time() + dt", world.time + dt);
}

void take_step(WorldState& world, double dt,
               const std::function<void(const ResultSizes&)>& consent) {
  try {
    Step(world, dt).run(consent);
  } catch (...) {
    world.scratch.release();  // It is half used, and after a refusal it is huge.
    throw;
  }
}

}  // namespace detail

void World::step(double dt) {
  detail::check_dt(state(), dt);
  detail::take_step(state(), dt, {});
}

}  // namespace jostle
