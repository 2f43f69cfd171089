#include "query/indexes.hpp"

namespace jostle::detail {
namespace {

// After this many steps without a query for lists, their memory is given back.
constexpr int steps_to_keep_memory = 16;

/// The last step's tiles, unless motion had made them unfit.
Partition settled_tiles(const QuerySource& source) {
  if (const Partition* tiles = source.broad_phase.balanced_partition()) return *tiles;
  std::optional<Bodies> copy;
  const Bodies& bodies = source.bodies.settled_state(copy);
  Partition tiles;
  tiles.build(bodies, bodies.live(), bodies.live().count(), false);
  return tiles;
}

}  // namespace

void QueryIndexes::expire() noexcept {
  for (Shapes& shapes : shapes_) {
    shapes.ready.store(false, std::memory_order_relaxed);
    shapes.index = nullptr;
  }
  for (Centers& centers : centers_) centers.mask = std::nullopt;
  replaced_ = 0;
  idle_steps_ = std::min(idle_steps_ + 1, steps_to_keep_memory);
  if (idle_steps_ == steps_to_keep_memory) {
    centers_ = {};
    builder_ = nullptr;
  }
}

const TileIndex& QueryIndexes::shapes(const QuerySource& source, bool only_obstacles) {
  Shapes& shapes = shapes_[only_obstacles ? 1 : 0];
  if (shapes.ready.load(std::memory_order_acquire)) return *shapes.index;
  const std::lock_guard lock(mutex_);
  if (shapes.index) return *shapes.index;

  std::optional<Bodies> copy;
  const Bodies& bodies = source.bodies.settled_state(copy);
  BitSet members = bodies.live();
  for (std::size_t w = 0; only_obstacles && w < members.word_count(); ++w) {
    members.words()[w] &= ~bodies.movable().words()[w];
    for_each_bit(w, members.words()[w], [&](std::uint32_t i) {
      if (!bodies.has(i, tag::fixed) || bodies.has(i, Bodies::trigger)) members.reset(i);
    });
  }
  Buffer<std::uint16_t> hints = source.broad_phase.hints();
  Team team(source.executor);
  shapes.index = std::make_unique<TileIndex>(bodies, members, settled_tiles(source), hints,
                                             source.kernels, team);
  shapes.ready.store(true, std::memory_order_release);
  return *shapes.index;
}

std::shared_ptr<const PointIndex> QueryIndexes::centers(const QuerySource& source,
                                                        std::uint64_t mask) {
  const std::lock_guard lock(mutex_);
  idle_steps_ = 0;
  for (const Centers& kept : centers_) {
    if (kept.mask == mask) return kept.index;
  }
  Centers& centers = centers_[mask == all_layers ? 0 : 1 + replaced_++ % (centers_.size() - 1)];
  // An index from an earlier step has no readers, so its memory can serve again.
  if (!centers.index || centers.mask) centers.index = std::make_shared<PointIndex>();
  centers.mask = std::nullopt;
  Team team(source.executor);
  centers.index->build(source.bodies, mask, settled_tiles(source), source.broad_phase.hints(),
                       team);
  centers.mask = mask;
  return centers.index;
}

std::unique_ptr<ListBuilder> QueryIndexes::borrow_builder() {
  const std::lock_guard lock(mutex_);
  return builder_ ? std::move(builder_) : std::make_unique<ListBuilder>();
}

void QueryIndexes::give_back(std::unique_ptr<ListBuilder> builder) noexcept {
  const std::lock_guard lock(mutex_);
  builder_.swap(builder);
}

}  // namespace jostle::detail
