#pragma once

#include <cstdint>
#include <jostle/body.hpp>
#include <optional>
#include <span>

#include "geometry/solid.hpp"
#include "simd/kernels.hpp"
#include "storage/column.hpp"
#include "support/access.hpp"
#include "support/bit_set.hpp"
#include "support/executor.hpp"
#include "support/prefetch.hpp"

namespace jostle::detail {

struct Filter {
  std::uint64_t layers = 1;
  std::uint64_t mask = all_layers;

  friend bool operator==(const Filter&, const Filter&) = default;
};

inline bool can_pair(const Filter& a, const Filter& b) {
  return (a.layers & b.mask) != 0 && (b.layers & a.mask) != 0;
}

/// The test of a query's or a gate's mask.
inline bool selects(std::uint64_t mask, const Filter& body) {
  return mask == all_layers || (mask & body.layers) != 0;
}

/// A body as the last step left it.
struct Settled {
  Solid solid;
  Vec3 position;
  Filter filter;
};

/// The bodies, a column for each field, in order of index. It holds two states: the pending one,
/// with the edits and moves since the last step, and the settled one that the step left.
///
/// Whatever can fail happens before anything changes.
class Bodies {
 public:
  /// Beyond the tag:: bits, which the broad phase copies into its records.
  enum Flag : std::uint16_t {
    trigger = 1U << 8,
    box = 1U << 9,
    existed = 1U << 10,     // Was live at the last step.
    teleported = 1U << 11,  // Its settled position is in old_position_.
    restyled = 1U << 12,    // Its settled shape and filter are in old_styles_.
  };

  // Ids (bodies.cpp).

  void check_room(const char* caller, std::size_t count) const;
  void add(const char* caller, std::span<const BodyDef> defs, BodyId* ids);
  void remove(std::uint32_t i);
  [[nodiscard]] bool contains(BodyId id) const { return issued(id) && live_.test(id.index); }
  /// Live, or removed so lately that an event can still name it.
  [[nodiscard]] bool issued(BodyId id) const {
    return id.index < slots() && generation_[id.index] == id.generation && !free_.test(id.index);
  }
  /// The index of a live body; throws for any other id.
  std::uint32_t index_of(const char* name, BodyId id) const {
    if (!contains(id)) throw_stale(name, id);
    return id.index;
  }
  [[noreturn]] void throw_stale(const char* name, BodyId id) const;

  // Edits (edits.cpp).

  void teleport(std::uint32_t i, Vec3 position);
  void teleport_all(const Rows& rows, const Kernels& kernels, Team& team);
  void set_shape(std::uint32_t i, const Shape& shape);
  void set_filter(std::uint32_t i, const Filter& filter);
  /// For a body that existed at the last step.
  [[nodiscard]] Settled settled(std::uint32_t i) const {
    if (!any_edited_ || !has(i, restyled)) return {solid(i), settled_position(i), filter_[i]};
    const Style& style = old_styles_[old_style_row_[i]];
    return {style.solid, settled_position(i), style.filter};
  }
  [[nodiscard]] const Vec3& settled_position(std::uint32_t i) const {
    return any_edited_ && has(i, teleported) ? old_position_[i] : start_[i];
  }
  /// These bodies or, if edits are pending, a copy without them, fit only for building an index.
  [[nodiscard]] const Bodies& settled_state(std::optional<Bodies>& storage) const;

  // Motion (motion.cpp).

  void move_to(std::uint32_t i, Vec3 position) {
    target_[i] = position;
    moved_.set(i);
    any_moved_ = true;
  }
  void move_all(const Rows& rows, const Kernels& kernels, Team& team);
  /// Makes target() valid for every body.
  void complete_targets(Team& team);
  /// Makes the pending state the settled one. Cannot fail.
  void settle(Team& team);

  // The pending state.

  [[nodiscard]] std::size_t slots() const { return flags_.size(); }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] BodyId id(std::uint32_t i) const { return {i, generation_[i]}; }
  [[nodiscard]] bool has(std::uint32_t i, unsigned flags) const { return (flags_[i] & flags) != 0; }
  [[nodiscard]] bool is_trigger(std::uint32_t i) const { return had_triggers_ && has(i, trigger); }
  [[nodiscard]] unsigned tags(std::uint32_t i) const { return flags_[i] & tag::all; }
  [[nodiscard]] Vec3 start(std::uint32_t i) const { return start_[i]; }
  [[nodiscard]] Vec3 target(std::uint32_t i) const { return target_[i]; }
  [[nodiscard]] const Filter& filter(std::uint32_t i) const { return filter_[i]; }
  [[nodiscard]] std::uint64_t user_data(std::uint32_t i) const { return user_data_[i]; }
  [[nodiscard]] Shape shape(std::uint32_t i) const;
  [[nodiscard]] Solid solid(std::uint32_t i) const {
    const bool turned = orientation_.data() != nullptr && has(i, tag::turned);
    return {half_[i], radius_[i], turned, turned ? orientation_[i] : Quat{}};
  }
  [[nodiscard]] Path path(std::uint32_t i) const { return {start_[i], target_[i]}; }
  [[nodiscard]] bool has_radius(std::uint32_t i) const { return radius_[i] > 0; }
  /// solid() of a body that has a radius. It does not read the other columns.
  [[nodiscard]] Solid sphere(std::uint32_t i) const { return {{}, radius_[i], false, {}}; }
  /// Starts to load what a sweep of this body reads.
  void prefetch(std::uint32_t i, bool is_sphere = false) const {
    detail::prefetch(target_[i]);
    prefetch_still(i, is_sphere);
  }
  void prefetch_still(std::uint32_t i, bool is_sphere = false) const {
    detail::prefetch(start_[i]);
    detail::prefetch(radius_[i]);
    if (half_.data() != nullptr && !is_sphere) detail::prefetch(half_[i]);
  }
  void pull_in(std::uint32_t i) const {
    for (const double* value : {&start_[i].x, &start_[i].z, &half_[i].x, &half_[i].z, &radius_[i]})
      detail::pull_in(*value);
    detail::pull_in(flags_[i]);
  }
  void prefetch_id(std::uint32_t i) const {
    detail::prefetch(generation_[i]);
    if (had_triggers_) detail::prefetch(flags_[i]);
  }

  [[nodiscard]] const BitSet& live() const { return live_; }
  /// Live, in some layer and accepting some layer.
  [[nodiscard]] const BitSet& sociable() const { return sociable_; }
  [[nodiscard]] const BitSet& movable() const { return movable_; }
  /// Told to move; perhaps by no distance.
  [[nodiscard]] const BitSet& moved() const { return moved_; }
  /// Removed bodies too.
  [[nodiscard]] const BitSet& edited() const { return edited_; }
  [[nodiscard]] bool any_edited() const { return any_edited_; }

  /// Whether a body that is not fixed has ever been a box.
  [[nodiscard]] bool had_moving_boxes() const { return had_moving_boxes_; }

  /// The columns, for sweeping from start to target or else for standing at the start.
  [[nodiscard]] BodyColumns columns(bool moving) const;

 private:
  struct Style {
    Solid solid;
    Filter filter;
  };

  void reserve(std::size_t slots);
  void resize(std::size_t slots);
  std::uint32_t take_free_slot();
  void write_shape(std::uint32_t i, const Solid& solid, bool is_box);
  void write_filter(std::uint32_t i, const Filter& filter);
  void set_flag(std::uint32_t i, unsigned flag, bool on);
  void mark_edited(std::uint32_t i);
  void remember_style(std::uint32_t i);
  void place(std::uint32_t i, Vec3 position);
  void check_rows_in_range(const char* name, const Rows& rows, const Kernels& kernels,
                           Team& team) const;
  [[nodiscard]] bool mostly_still(const Rows& rows) const;

  Buffer<Vec3> start_;
  Buffer<Vec3> target_;  // Valid for moved bodies, and for the rest if targets_complete_.
  Buffer<double> radius_;
  Buffer<std::uint16_t> flags_;
  SparseColumn<Vec3> half_;
  SparseColumn<Quat> orientation_;
  SparseColumn<Filter> filter_;
  SparseColumn<std::uint64_t> user_data_;
  SparseColumn<std::uint32_t> generation_{1};

  SparseColumn<Vec3> old_position_;
  SparseColumn<std::uint32_t> old_style_row_;
  Buffer<Style> old_styles_;

  BitSet live_, fixed_, sociable_, movable_, moved_, edited_;
  // A slot goes from live_ to removed_, to retiring_ at the next step and to free_ at the one
  // after.
  BitSet removed_, retiring_, free_;
  std::size_t count_ = 0, removed_count_ = 0, retiring_count_ = 0, free_count_ = 0;
  std::size_t first_free_word_ = 0;  // No earlier word has a free slot.
  bool any_moved_ = false, any_edited_ = false, targets_complete_ = true;
  bool had_triggers_ = false;  // Until then, no event needs to read flags_.
  bool had_moving_boxes_ = false;
};

}  // namespace jostle::detail
