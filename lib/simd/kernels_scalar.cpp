// The kernels with one lane: the build for other CPUs, and the one to compare SIMD against.
#include <cstddef>
#include <cstdint>

// The kernels join masks with &, which here are bools.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif

#define JOSTLE_ISA scalar

namespace jostle::scalar {

using Floats = float;
using Ints = std::int32_t;
using Doubles = double;

inline constexpr std::uint32_t lanes = 1;
inline constexpr std::uint32_t double_lanes = 1;

inline float abs(float v) { return __builtin_fabsf(v); }
inline double abs(double v) { return __builtin_fabs(v); }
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
inline Ints load(const std::uint32_t* from) { return static_cast<Ints>(*from); }

inline void store(float* to, Floats v) { *to = v; }
inline void store(double* to, Doubles v) { *to = v; }
inline void store(std::uint32_t* to, Ints v) { *to = static_cast<std::uint32_t>(v); }
inline void store_floats(float* to, Doubles v) { *to = static_cast<float>(v); }

inline Ints truncate(Floats v) { return static_cast<Ints>(v); }
inline Floats to_floats(Ints v) { return static_cast<Floats>(v); }
inline Ints as_ints(Floats v) { return __builtin_bit_cast(Ints, v); }
inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats square_root(Floats v) { return __builtin_sqrtf(v); }

inline unsigned bits(int mask) { return static_cast<unsigned>(mask); }

inline Ints lanes_in(unsigned /*chosen*/) { return 0; }
inline std::uint32_t count_of(unsigned chosen) { return chosen; }

inline std::uint32_t pack(std::uint32_t* out, Ints v, unsigned chosen) {
  store(out, v);
  return chosen;
}

struct Quads {
  Floats x, y, z, w;
};

template <std::size_t Stride>
Quads gather(const float* base, const std::uint32_t* ids) {
  Quads quad;
  __builtin_memcpy(&quad, base + *ids * Stride, sizeof quad);
  return quad;
}

}  // namespace jostle::scalar

#include "simd/kernel_table.hpp"
