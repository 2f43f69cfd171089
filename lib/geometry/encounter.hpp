#pragma once

#include <optional>

#include "geometry/exact_aligned.hpp"
#include "geometry/offset.hpp"
#include "geometry/pair_routines.hpp"
#include "geometry/space.hpp"

namespace jostle::detail {

inline Vec3 offset_between(Vec3 from, Vec3 to) {
  return {offset_on_axis(from.x, to.x), offset_on_axis(from.y, to.y), offset_on_axis(from.z, to.z)};
}

/// Where space repeats, the whole periods that make one scene of two paths in the cell.
struct Laps {
  Vec3 start, end;  // Added to the offsets from a to b.
  Vec3 own;         // Added to the end of a's path.
};

/// A point of contact and its normal, in the world.
struct ContactPoint {
  Vec3 point, normal;
};

/// Two solids on their paths. It takes the ends as they were given, and the routines see only the
/// offsets between them, so their accuracy does not depend on where in the world the pair is.
class Encounter {
 public:
  /// `laps` is null in open space.
  Encounter(const Solid& a, const Path& path_a, const Solid& b, const Path& path_b,
            const Laps* laps = nullptr)
      : a_(a),
        b_(b),
        test_(test_for(a.kind, b.kind)),
        path_a_(path_a),
        path_b_(path_b),
        laps_(laps),
        start_(laps != nullptr ? offset_to_image(path_a.from, path_b.from, laps->start)
                               : offset_between(path_a.from, path_b.from)),
        end_(laps != nullptr ? offset_to_image(path_a.to, path_b.to, laps->end)
                             : offset_between(path_a.to, path_b.to)) {}
  /// Standing still.
  Encounter(const Solid& a, Vec3 position_a, const Solid& b, Vec3 position_b,
            const Laps* laps = nullptr)
      : Encounter(a, Path{position_a, position_a}, b, Path{position_b, position_b}, laps) {}

  /// From a's center to b's.
  [[nodiscard]] Path offsets() const { return {start_, end_}; }

  [[nodiscard]] std::optional<Touch> sweep() const {
    return is_aligned() ? sweep_aligned() : sweep_turned(a_, b_, start_, end_);
  }

  /// Most events come from two spheres that plainly touch at just one end. For those, this is
  /// `sweep` up to its root.
  [[nodiscard]] bool crosses_ball(BallCrossing& out) const {
    const RoundedBox box = summed(a_, b_);
    const double first = box.excess(start_), last = box.excess(end_);
    out = {start_, end_ - start_, box.radius, first < 0};
    return is_aligned() && box.is_ball() && (first < 0) != (last < 0) &&
           std::min(std::abs(first), std::abs(last)) > box.doubt();
  }

  /// For a pair that touches at this fraction of the paths, with b moved by `shift`.
  [[nodiscard]] ContactPoint contact_at(double fraction, const Vec3* shift = nullptr) const {
    const double noise = fraction == 0 || fraction == 1 ? 0 : 0x1p-50;
    const Vec3 offset = lerp(start_, end_, fraction);
    const Manifold where =
        manifold(shift != nullptr ? offset + *shift : offset, (abs(start_) + abs(end_)) * noise);
    const Vec3 last = laps_ != nullptr ? path_a_.to + laps_->own : path_a_.to;
    return {lerp(path_a_.from, last, fraction) + where.point, where.normal};
  }

  // These are for the start of the paths.

  [[nodiscard]] bool touching() const {
    if (!is_aligned()) return sweep_turned(a_, b_, start_, start_).has_value();
    const RoundedBox box = summed(a_, b_);
    const double excess = box.excess(start_);
    return std::abs(excess) > box.doubt() ? excess < 0 : touch_exactly(given());
  }

  /// For a pair that touches. Its point is in the world.
  [[nodiscard]] Manifold manifold() const {
    const Manifold where = manifold(start_, {});
    return {where.distance, path_a_.from + where.point, where.normal};
  }

  /// Negative if they overlap. The sign follows `touching`, even where a root rounds the other way.
  [[nodiscard]] double separation() const {
    return touching()
               ? std::min(manifold().distance, 0.0)
               : std::max(routines().gap(a_, b_, start_), std::numeric_limits<double>::min());
  }

  /// For a pair that touches: whether it parts, or slides, and so never overlaps more deeply.
  /// Centers that are level to within `noise` count as level.
  [[nodiscard]] bool parting(double noise) const {
    const Vec3 normal = manifold().normal;
    const Vec3 travel = end_ - start_;
    const double rounding = (length(start_) + length(travel)) * 0x1p-44;
    // Between centers that are level along the normal, its opposite is as good.
    if (dot(normal, travel) >= -rounding || std::abs(dot(normal, start_)) <= noise) return true;
    // Where faces tie, as at an edge, leaving by any is enough. A little way on, that one leads.
    const Vec3 onward = start_ + travel * (length(start_) / length(travel) * 0x1p-36);
    return dot(manifold(onward, {}).normal, travel) >= -rounding;
  }

 private:
  // The commonest pairs are called by name, so that they inline.
  [[nodiscard]] bool is_aligned() const { return test_ == PairTest::aligned; }
  [[nodiscard]] const PairRoutines& routines() const {
    return pair_routines[static_cast<int>(test_)];
  }
  [[nodiscard]] GivenPair given() const {
    return {{a_.half, a_.radius},
            {b_.half, b_.radius},
            {path_a_.from, path_b_.from, laps_ != nullptr ? laps_->start : Vec3{}},
            {path_a_.to, path_b_.to, laps_ != nullptr ? laps_->end : Vec3{}}};
  }

  /// Doubles settle all that is not within their rounding of a touch.
  [[nodiscard]] std::optional<Touch> sweep_aligned() const {
    const RoundedBox box = summed(a_, b_);
    const double first = box.excess(start_), last = box.excess(end_);
    if (std::min(std::abs(first), std::abs(last)) <= box.doubt()) return sweep_exactly(given());
    if ((first < 0) != (last < 0)) return box.enter_or_leave(start_, end_, first < 0);
    if (first < 0) return Touch{0, 1, true, true};
    if (!box.may_be_passed(start_, end_)) return std::nullopt;

    const Vec3 travel = end_ - start_;
    const double margin = box.margin(start_, end_);
    const Interval during = box.interval(start_, travel);
    if (during.empty()) {
      if (box.grown(margin).interval(start_, travel).empty()) return std::nullopt;
    } else if (box.excess(start_ + travel * ((during.first + during.last) / 2)) <
               -2 * margin * box.radius) {
      return reconcile(false, false, during);
    }
    return sweep_exactly(given());
  }

  [[nodiscard]] Manifold manifold(Vec3 offset, Vec3 noise) const {
    return is_aligned() ? manifold_aligned(a_, b_, offset, noise)
                        : routines().manifold(a_, b_, offset, noise);
  }

  const Solid& a_;
  const Solid& b_;
  PairTest test_;
  Path path_a_, path_b_;
  const Laps* laps_;
  Vec3 start_, end_;
};

}  // namespace jostle::detail
