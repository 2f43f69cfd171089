#pragma once

#include <jostle/geometry.hpp>

#include "storage/renumbering.hpp"
#include "storage/rows.hpp"
#include "support/prefetch.hpp"

namespace jostle::detail {

/// Where each body starts the next step, and where it ends it.
class Motion {
 public:
  [[nodiscard]] const Vec3& start(std::uint32_t i) const { return start_[i]; }
  /// Only after complete_targets, like `path` and `targets`.
  [[nodiscard]] const Vec3& target(std::uint32_t i) const { return target_[i]; }
  [[nodiscard]] Path path(std::uint32_t i) const { return {start_[i], target_[i]}; }
  [[nodiscard]] const Vec3* starts() const { return start_.data(); }
  [[nodiscard]] const Vec3* targets() const { return target_.data(); }
  /// Told to move; perhaps by no distance.
  [[nodiscard]] const BitSet& moved() const { return moved_; }
  /// The bounds of the targets of just these members of word `w`, or null if they are not known.
  [[nodiscard]] const DoubleBox* target_bounds(std::size_t w, std::uint64_t members) const {
    return w < bounded_.size() && bounded_[w] == members ? &bounds_[w] : nullptr;
  }
  void prefetch(std::uint32_t i) const {
    detail::prefetch(start_[i]);
    detail::prefetch(target_[i]);
  }

  void reserve(std::size_t slots) { reserve_each(slots, start_, target_, moved_); }
  void resize(std::size_t slots) { resize_each(slots, start_, target_, moved_); }

  /// Puts a body there, at rest. It touches only that body's rows and word.
  void place(std::uint32_t i, Vec3 position) {
    start_[i] = target_[i] = position;
    moved_.reset(i);
    forget_bounds(i);
  }
  void move_to(std::uint32_t i, Vec3 position) {
    target_[i] = position;
    moved_.set(i);
    forget_bounds(i);
    any_moved_ = true;
  }
  /// Changes nothing if it throws. A body that can move but is not in `movable` must then be placed
  /// or moved before the step.
  void move_all(const RowReader& rows, const BitSet& movable, Team& team);
  /// Whether move_all should find target_bounds, which costs least while it has the rows in hand.
  void expect_bounds(bool wanted) noexcept { bounds_wanted_ = wanted; }
  /// Makes target() valid for every body.
  void complete_targets(const BitSet& movable, Team& team);
  /// The targets become the starts. Cannot fail.
  void end_step(const BitSet& movable, Team& team);
  void renumber(Renumbering& renumbering);

 private:
  [[nodiscard]] bool mostly_still(const RowReader& rows, const BitSet& movable) const;
  void forget_bounds(std::uint32_t i) {
    if (i / word_bits < bounded_.size()) bounded_[i / word_bits] = 0;
  }

  Buffer<Vec3> start_;
  // Out of date only for movable bodies that have not moved, and only until targets_complete_.
  Buffer<Vec3> target_;
  BitSet moved_;
  // By word. They last from move_all until the step.
  Buffer<DoubleBox> bounds_;
  Buffer<std::uint64_t> bounded_;
  bool any_moved_ = false, targets_complete_ = true, bounds_wanted_ = false;
};

}  // namespace jostle::detail
