#include "storage/motion.hpp"

namespace jostle::detail {

// Finding out exactly who moved costs a pass over the old positions, which pays only if the rest
// can sleep.
bool Motion::mostly_still(const RowReader& rows, const BitSet& movable) const {
  constexpr std::uint64_t samples = 32, most_tries = 1024;
  std::uint64_t taken = 0, moving = 0;
  for (std::uint64_t k = 1; k <= most_tries && taken < samples; ++k) {
    const std::uint64_t spread = (k * 0x9e3779b97f4a7c15) >> 32;  // Golden ratio steps.
    const std::size_t i = spread * start_.size() >> 32;
    if (!movable.test(i)) continue;
    ++taken;
    moving += rows[i] != start_[i] ? 1 : 0;
  }
  return moving <= taken / 3;
}

void Motion::move_all(const RowReader& rows, const BitSet& movable, Team& team) {
  constexpr const char* name = "move_all: position";
  if (start_.empty()) return;
  // With no moves pending there is nothing to lose, so one pass can both check and copy.
  if (any_moved_) rows.check(name, movable, team);
  const bool compare = mostly_still(rows, movable);
  bounded_.clear();
  if (bounds_wanted_) {
    bounds_.overwrite(moved_.word_count());
    bounded_.assign(moved_.word_count(), 0);
  }
  std::atomic<bool> all_good{true};
  for_each_word(team, start_.size(), [&](std::size_t w, std::size_t count) {
    std::uint64_t moved = movable.word(w);
    if (moved == 0) return;
    if (!rows.read(w, moved, &target_[w * word_bits])) all_good = false;
    for_each_bit(w, ~moved & lowest_bits(count), [&](std::uint32_t i) { target_[i] = start_[i]; });
    if (bounds_wanted_) rows.bound(&target_[w * word_bits], bounded_[w] = moved, bounds_[w]);
    if (compare) {
      for_each_bit(w, moved, [&](std::uint32_t i) {
        if (target_[i] == start_[i]) moved ^= std::uint64_t{1} << (i % word_bits);
      });
    }
    moved_.words()[w] = moved;
  });
  any_moved_ = targets_complete_ = all_good;
  if (all_good) return;
  moved_.clear();
  bounded_.clear();
  rows.check(name, movable, team);
}

void Motion::complete_targets(const BitSet& movable, Team& team) {
  if (targets_complete_) return;
  for_each_word(team, start_.size(), [&](std::size_t w, std::size_t /*count*/) {
    for_each_bit(w, movable.word(w) & ~moved_.word(w),
                 [&](std::uint32_t i) { target_[i] = start_[i]; });
  });
  targets_complete_ = true;
}

void Motion::end_step(const BitSet& movable, Team& team) {
  if (!any_moved_) return;
  // Swapping the columns is free, but then the next step must fill in whoever does not move.
  if (moved_.count() > movable.count() / 4) {
    start_.swap(target_);
    targets_complete_ = false;
  } else {
    for_each_word(team, start_.size(), [&](std::size_t w, std::size_t /*count*/) {
      for_each_bit(w, moved_.word(w), [&](std::uint32_t i) { start_[i] = target_[i]; });
    });
  }
  moved_.clear();
  bounded_.clear();
  any_moved_ = false;
}

void Motion::renumber(Renumbering& renumbering) {
  bounded_.clear();
  renumbering.apply(start_);
  if (any_moved_) {
    renumbering.apply(target_);
    renumbering.apply(moved_);
  } else {
    targets_complete_ = false;
  }
}

}  // namespace jostle::detail
