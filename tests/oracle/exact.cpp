#include "oracle/exact.hpp"

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <initializer_list>

namespace oracle {
namespace {

namespace mp = boost::multiprecision;

/// Of unlimited size. The first 512 bits need no allocation.
using Integer = mp::number<
    mp::cpp_int_backend<512, 0, mp::signed_magnitude, mp::unchecked, std::allocator<mp::limb_type>>,
    mp::et_off>;

constexpr int mantissa_bits = 53;

double coordinate(const jostle::Vec3& v, int axis) { return std::array{v.x, v.y, v.z}[axis]; }

double half_size(const jostle::Shape& shape, int axis) {
  return shape.kind() == jostle::ShapeKind::box ? coordinate(shape.size(), axis) / 2 : 0;
}

/// Turns doubles into whole multiples of one power of two.
class CommonUnit {
 public:
  void include(std::initializer_list<double> values) {
    for (const double value : values) {
      if (value != 0) exponent_ = std::min(exponent_, last_place(value));
    }
  }

  Integer operator()(double value) const {
    if (value == 0) return 0;
    const Integer mantissa(static_cast<long long>(std::ldexp(value, -last_place(value))));
    return mantissa * (Integer(1) << unsigned(last_place(value) - exponent_));
  }

 private:
  static int last_place(double value) { return std::ilogb(value) + 1 - mantissa_bits; }

  int exponent_ = 0;
};

/// A point that moves from `start` by `travel`, and a box about the origin grown by `radius`.
struct Approach {
  std::array<Integer, 3> start, travel, half;
  Integer radius;

  /// At the fraction numerator / denominator.
  [[nodiscard]] bool touches_at(const Integer& numerator, const Integer& denominator) const {
    Integer squares = 0;
    for (int i = 0; i < 3; ++i) {
      const Integer beyond =
          abs(start[i] * denominator + travel[i] * numerator) - half[i] * denominator;
      if (beyond > 0) squares += beyond * beyond;
    }
    const Integer reach = radius * denominator;
    return squares <= reach * reach;
  }

  /// The box's planes cut space into 27 regions, in each of which the squared distance is one
  /// parabola. Its least value is at an end of the path or at the vertex of one of those.
  [[nodiscard]] bool ever_touches() const {
    if (touches_at(0, 1) || touches_at(1, 1)) return true;
    for (int region = 0; region < 27; ++region) {
      const std::array<int, 3> sides{region % 3 - 1, region / 3 % 3 - 1, region / 9 - 1};
      Integer numerator = 0, denominator = 0;
      for (int i = 0; i < 3; ++i) {
        if (sides[i] == 0) continue;
        numerator += (half[i] * sides[i] - start[i]) * travel[i];
        denominator += travel[i] * travel[i];
      }
      if (numerator > 0 && numerator < denominator && touches_at(numerator, denominator)) {
        return true;
      }
    }
    return false;
  }
};

}  // namespace

bool comes_within(const Encounter& encounter, double margin) {
  const auto& [a, b, path_a, path_b] = encounter;
  CommonUnit exact;
  exact.include({a.radius(), b.radius(), margin});
  for (int i = 0; i < 3; ++i) {
    exact.include({half_size(a, i), half_size(b, i), coordinate(path_a.from, i),
                   coordinate(path_a.to, i), coordinate(path_b.from, i), coordinate(path_b.to, i)});
  }

  // A negative margin wears away the radius first, and then the box.
  const Integer grown = exact(a.radius()) + exact(b.radius()) + exact(margin);
  Approach approach;
  approach.radius = grown > 0 ? grown : 0;
  for (int i = 0; i < 3; ++i) {
    approach.start[i] = exact(coordinate(path_b.from, i)) - exact(coordinate(path_a.from, i));
    approach.travel[i] =
        exact(coordinate(path_b.to, i)) - exact(coordinate(path_a.to, i)) - approach.start[i];
    approach.half[i] = exact(half_size(a, i)) + exact(half_size(b, i)) + grown - approach.radius;
    if (approach.half[i] < 0) return false;
  }
  return approach.ever_touches();
}

}  // namespace oracle
