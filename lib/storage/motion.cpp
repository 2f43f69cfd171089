// Bulk input, and the passage from one step to the next. The work goes a word of the bit sets, 64
// bodies, at a time.
#include <atomic>

#include "storage/bodies.hpp"
#include "storage/rows.hpp"
#include "support/checks.hpp"

namespace jostle::detail {
namespace {

// 16,384 bodies: long enough to hide the cost of a task.
constexpr std::size_t words_per_task = 256;

template <class Visit>
void for_each_word(Team& team, std::size_t slots, const Visit& visit) {
  team.for_ranges(ceil_div(slots, word_bits), words_per_task,
                  [&](std::size_t begin, std::size_t end) {
                    for (std::size_t w = begin; w < end; ++w)
                      visit(w, std::min(word_bits, slots - w * word_bits));
                  });
}

std::uint64_t lowest_bits(std::size_t count) { return ~std::uint64_t{0} >> (word_bits - count); }

/// Finds the first bad row, whichever thread meets which first.
class BadRow {
 public:
  /// `block` holds the rows of word `w`, of which those in `wanted` count.
  void search(std::size_t w, std::uint64_t wanted, const Vec3* block) {
    for_each_bit(w, wanted, [&](std::uint32_t i) {
      if (in_range(block[i % word_bits])) return;
      for (std::uint32_t seen = first_; i < seen && !first_.compare_exchange_weak(seen, i);) {
      }
    });
  }
  [[nodiscard]] bool found() const { return first_ != none; }
  [[noreturn]] void report(const char* name, const Rows& rows) const {
    throw_bad_row(name, first_, read_row(rows, first_));
  }

 private:
  static constexpr std::uint32_t none = ~0U;
  std::atomic<std::uint32_t> first_{none};
};

}  // namespace

void Bodies::check_rows_in_range(const char* name, const Rows& rows, const Kernels& kernels,
                                 Team& team) const {
  BadRow bad;
  for_each_word(team, slots(), [&](std::size_t w, std::size_t count) {
    std::array<Vec3, word_bits> block;
    if (!read_rows(rows, w * word_bits, count, block.data(), kernels)) {
      bad.search(w, movable_.words()[w], block.data());
    }
  });
  if (bad.found()) bad.report(name, rows);
}

// Finding out exactly who moved costs a pass over the old positions, which pays only if the rest
// can sleep.
bool Bodies::mostly_still(const Rows& rows) const {
  constexpr std::uint64_t samples = 32;
  std::uint64_t moving = 0;
  for (std::uint64_t k = 1; k <= samples; ++k) {
    const std::uint64_t spread = (k * 0x9e3779b97f4a7c15) >> 32;  // Golden ratio steps.
    const std::size_t i = spread * slots() >> 32;
    moving += movable_.test(i) && read_row(rows, i) != start_[i] ? 1 : 0;
  }
  return moving <= samples / 3;
}

void Bodies::move_all(const Rows& rows, const Kernels& kernels, Team& team) {
  constexpr const char* name = "move_all: position";
  check_rows("move_all: the array", rows.count, slots(), "slot_count()");
  if (slots() == 0) return;
  // With no moves pending there is nothing to lose, so one pass can both check and copy.
  if (any_moved_) check_rows_in_range(name, rows, kernels, team);
  const bool compare = mostly_still(rows);
  BadRow bad;
  for_each_word(team, slots(), [&](std::size_t w, std::size_t count) {
    std::uint64_t moved = movable_.words()[w];
    Vec3* block = &target_[w * word_bits];
    if (!read_rows(rows, w * word_bits, count, block, kernels)) bad.search(w, moved, block);
    for_each_bit(w, ~moved & lowest_bits(count), [&](std::uint32_t i) { target_[i] = start_[i]; });
    if (compare) {
      for_each_bit(w, moved, [&](std::uint32_t i) {
        if (target_[i] == start_[i]) moved ^= std::uint64_t{1} << (i % word_bits);
      });
    }
    moved_.words()[w] = moved;
  });
  any_moved_ = targets_complete_ = !bad.found();
  if (bad.found()) {
    moved_.clear();
    bad.report(name, rows);
  }
}

void Bodies::teleport_all(const Rows& rows, const Kernels& kernels, Team& team) {
  check_rows("teleport_all: the array", rows.count, slots(), "slot_count()");
  check_rows_in_range("teleport_all: position", rows, kernels, team);
  old_position_.use(slots());
  for_each_word(team, slots(), [&](std::size_t w, std::size_t count) {
    std::array<Vec3, word_bits> block;
    read_rows(rows, w * word_bits, count, block.data(), kernels);
    for_each_bit(w, movable_.words()[w], [&](std::uint32_t i) { place(i, block[i % word_bits]); });
  });
  any_moved_ = false;
  any_edited_ = true;
}

void Bodies::complete_targets(Team& team) {
  if (targets_complete_) return;
  for_each_word(team, slots(), [&](std::size_t w, std::size_t count) {
    for_each_bit(w, ~moved_.words()[w] & lowest_bits(count),
                 [&](std::uint32_t i) { target_[i] = start_[i]; });
  });
  targets_complete_ = true;
}

void Bodies::settle(Team& team) {
  // Swapping the columns is free, but then the next step must fill in whoever does not move.
  const bool swap = any_moved_ && moved_.count() > slots() / 4;
  if (swap) {
    start_.swap(target_);
    targets_complete_ = false;
  }
  if (any_edited_ || (any_moved_ && !swap)) {
    for_each_word(team, slots(), [&](std::size_t w, std::size_t /*count*/) {
      if (!swap)
        for_each_bit(w, moved_.words()[w], [&](std::uint32_t i) { start_[i] = target_[i]; });
      for_each_bit(w, std::exchange(edited_.words()[w], 0), [&](std::uint32_t i) {
        set_flag(i, tag::edited | teleported | restyled, false);
        set_flag(i, existed, live_.test(i));
      });
    });
  }
  if (any_moved_) moved_.clear();
  old_styles_.clear();
  any_moved_ = any_edited_ = false;

  if (removed_count_ + retiring_count_ > 0) {
    for (std::size_t w = 0; w < free_.word_count(); ++w) {
      free_.words()[w] |=
          std::exchange(retiring_.words()[w], std::exchange(removed_.words()[w], 0));
    }
    free_count_ += std::exchange(retiring_count_, std::exchange(removed_count_, 0));
    first_free_word_ = 0;
  }
}

}  // namespace jostle::detail
