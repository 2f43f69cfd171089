#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <jostle/vec3.hpp>
#include <scenes.hpp>

namespace support {

/// Seeded numbers that are the same on every CPU and compiler: they use no rounded math functions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : uniform_{seed} {}

  double uniform(double low, double high) { return uniform_(low, high); }
  bool chance(double probability) { return uniform(0, 1) < probability; }
  /// From `low` to `high`, both included.
  int integer(int low, int high) { return low + int(uniform(0, high - low + 1)); }
  std::size_t index(std::size_t count) { return std::size_t(uniform(0, double(count))); }
  /// From 2^low to 2^(high + 1), spread evenly over the powers of two.
  double magnitude(int low, int high) {
    const int exponent = integer(low, high);
    return std::ldexp(uniform(1, 2), exponent);
  }
  /// In the box from -half to half.
  jostle::Vec3 within(const jostle::Vec3& half) {
    return {uniform(-half.x, half.x), uniform(-half.y, half.y), uniform(-half.z, half.z)};
  }
  jostle::Vec3 within(double half) { return within({half, half, half}); }
  jostle::Quat rotation() {
    return {uniform(-1, 1), uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)};
  }

 private:
  scenes::Random uniform_;
};

inline jostle::Vec3 sum(const jostle::Vec3& a, const jostle::Vec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline jostle::Vec3 scaled(const jostle::Vec3& v, double k) { return {v.x * k, v.y * k, v.z * k}; }

}  // namespace support
