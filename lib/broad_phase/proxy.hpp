// What the broad phase knows of a body: a moving axis-aligned box grown by a radius. A long turned
// box is cut into pieces with a proxy each, so that it costs by its length and not by its bounds.
#pragma once

#include <bit>
#include <jostle/gate.hpp>

#include "geometry/solid.hpp"
#include "simd/kernels.hpp"

namespace jostle::detail {

/// bin_kernel.hpp computes the same values for bodies that are not turned.
struct Proxy {
  Vec3 from, to;  // The body's center.
  Vec3 offset;    // From there to the piece's.
  Vec3 half;
  double radius;

  [[nodiscard]] Vec3 motion() const { return (to - from) * 0.5; }

  /// They overlap for any pair that the exact routines find touching. The position is added last,
  /// and rounding keeps order, so that holds far from the origin too.
  [[nodiscard]] Bounds swept_bounds() const {
    Vec3 reach = splat(radius) + half;
    reach = reach + ((reach + abs(motion())) * relative_padding + splat(absolute_padding));
    return {min(from, to) + (offset - reach), max(from, to) + (offset + reach)};
  }

  [[nodiscard]] Record record(Vec3 origin, std::uint32_t index, unsigned tags) const {
    const Vec3 step = motion();
    const Vec3 center = (from - origin) + step + offset;
    const auto radius_bits = std::bit_cast<std::uint32_t>(narrow(radius + least_radius));
    return {{narrow(center.x), narrow(center.y), narrow(center.z)},
            (radius_bits & ~tag::all) | tags,
            {narrow(step.x), narrow(step.y), narrow(step.z)},
            index};
  }

  [[nodiscard]] Extent extent(std::uint32_t piece) const {
    return {{narrow(half.x), narrow(half.y), narrow(half.z)}, piece};
  }

  static float narrow(double value) { return static_cast<float>(value); }
};

/// Rounding keeps order, so the result meets every float box that `box` meets.
inline FloatBox to_floats(const Bounds& box) {
  return {{Proxy::narrow(box.min.x), Proxy::narrow(box.min.y), Proxy::narrow(box.min.z)},
          {Proxy::narrow(box.max.x), Proxy::narrow(box.max.y), Proxy::narrow(box.max.z)}};
}

/// A row of proxies that covers a body or a gate.
class Pieces {
 public:
  /// `grain` is a length below which cutting finer gains nothing.
  Pieces(const Solid& solid, Vec3 from, Vec3 to, double grain);
  Pieces(const GateDef& gate, double grain);

  [[nodiscard]] std::uint32_t count() const { return count_; }

  [[nodiscard]] Proxy operator[](std::uint32_t piece) const {
    Proxy proxy = first_;
    proxy.offset = first_.offset + stride_ * piece;
    return proxy;
  }

  /// The first piece whose swept bounds meet `bounds`, or count().
  [[nodiscard]] std::uint32_t first_meeting(const Bounds& bounds) const;

 private:
  /// Cuts the box `center` +/- `along`, grown by `across`.
  void cut(Vec3 center, Vec3 along, Vec3 across, double grain);

  Proxy first_;
  Vec3 stride_;
  std::uint32_t count_ = 1;
};

/// Two bodies can meet through many pairs of pieces. Whether this is the pair that speaks for them:
/// the first whose bounds overlap.
bool first_to_meet(const Pieces& a, std::uint32_t piece_a, const Pieces& b, std::uint32_t piece_b);

}  // namespace jostle::detail
