// The kernels with one lane: the build for other CPUs, and the one to compare SIMD against.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <jostle/detail/compiler.hpp>

#define JOSTLE_ISA scalar

namespace jostle::scalar {

using Floats = float;
using Ints = std::int32_t;
using Wides = double;
using Doubles = double;

inline constexpr std::uint32_t lanes = 1;
inline constexpr std::uint32_t wide_lanes = 1;
inline constexpr std::uint32_t double_lanes = 1;

inline float abs(float v) { return std::abs(v); }
inline double abs(double v) { return std::abs(v); }
template <class T>
T min(T a, T b) {
  return a < b ? a : b;
}
template <class T>
T max(T a, T b) {
  return a > b ? a : b;
}

inline Floats load(const float* from) { return *from; }
inline Doubles load(const double* from) { return *from; }
inline Wides load_wide(const double* from) { return *from; }
inline void store_wide(double* to, Wides v) { *to = v; }
inline Doubles load_every_third(const double* from) { return *from; }
inline Doubles load_floats(const float* from) { return *from; }
inline Floats offsets(const double* from, double center) {
  return static_cast<float>(*from - center);
}
inline Ints load(const std::uint32_t* from) { return static_cast<Ints>(*from); }

inline void store(float* to, Floats v) { *to = v; }
inline void store(double* to, Doubles v) { *to = v; }
inline void store(std::uint32_t* to, Ints v) { *to = static_cast<std::uint32_t>(v); }
inline void store_floats(float* to, Doubles v) { *to = static_cast<float>(v); }

inline Ints where(int mask, Ints v) { return -mask & v; }
inline Ints wrapping_add(Ints a, Ints b) {
  return static_cast<Ints>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}
inline Ints truncate(Floats v) { return static_cast<Ints>(v); }
inline Floats to_floats(Ints v) { return static_cast<Floats>(v); }
inline Ints as_ints(Floats v) { return JOSTLE_BIT_CAST(Ints, v); }
inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats square_root(Floats v) { return std::sqrt(v); }
inline Wides divide(Wides a, Wides b) { return a / b; }
inline Wides square_root(Wides v) { return std::sqrt(v); }

inline unsigned bits(int mask) { return static_cast<unsigned>(mask); }

inline Ints lanes_in(unsigned /*chosen*/) { return 0; }
inline std::uint32_t count_of(unsigned chosen) { return chosen; }

inline std::uint32_t pack(std::uint32_t* out, Ints v, unsigned chosen) {
  std::memcpy(out, &v, sizeof v);  // `out` may point to floats.
  return chosen;
}

struct Quads {
  Floats x, y, z, w;
};

template <std::size_t Stride>
Quads gather(const float* base, const std::uint32_t* ids) {
  Quads quad;
  std::memcpy(&quad, base + *ids * Stride, sizeof quad);
  return quad;
}

}  // namespace jostle::scalar
