// The bodies as the kernels see them. Like every kernels.hpp, it holds plain data alone.
#pragma once

#include <cstddef>
#include <cstdint>

#include "geometry/kind.hpp"

namespace jostle::detail {

/// A body's flags. Bits 0 to 2 and 7 are left for the broad phase, which copies the low byte.
namespace flag {
inline constexpr unsigned edited = 1U << 3;    // Since the last step.
inline constexpr unsigned filtered = 1U << 4;  // Its layers or its mask may rule out a pair.
/// During the next step. Its Kind here is then a turned one, whatever it starts as.
inline constexpr unsigned turning = 1U << 5;
inline constexpr unsigned grouped = 1U << 6;
inline constexpr unsigned kind_shift = 8;  // The high byte is its Kind.
}  // namespace flag

/// A body's turn, for the tests in floats.
struct FloatTurn {
  float orientation[4] = {0, 0, 0, 1};  // Of unit length, at mid-step.
  float growth[3] = {};  // From its half extents to at least those of its bounds, all step long.
  float slack = 0;       // The farthest that turning takes a point from where `orientation` has it.

  friend bool operator==(const FloatTurn&, const FloatTurn&) = default;
};

/// The fourth values pad the loads.
struct alignas(32) DoubleBox {
  double low[4], high[4];
};

struct BodyColumns {
  const double* from;  // x, y, z for each body.
  const double* to;
  const double* radius;
  const double* half;      // Null if there are only spheres.
  const FloatTurn* turns;  // Null if no body is turned.
  const std::uint16_t* flags;
};

/// A period, for the coordinates of eight points in a row. On an open axis all but `limit` are 0.
struct Wrapping {
  static constexpr std::size_t length = 24;

  double inverse[length];
  double high[length], low[length];  // Its first 26 bits and the rest, so that multiples are exact.
  double limit[length];              // Half of it.
};

struct Wrapped {
  bool in_range;
  bool exactly;  // If not, some value that is a number was too far off, or on the cell's face.
};

struct StorageKernels {
  /// Whether every value is within +/-limit. The arrays may be the same.
  bool (*copy_in_range)(const double* from, double* to, std::size_t count, double limit);
  /// The same with Space::wrap, for a multiple of Wrapping::length values.
  Wrapped (*copy_wrapped)(const double* from, double* to, std::size_t count, double limit,
                          const Wrapping& wrapping);
  /// The bounds of the `members` among 64 points.
  void (*bound_block)(const double* points, std::uint64_t members, DoubleBox& out);
};

}  // namespace jostle::detail
