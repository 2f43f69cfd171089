// The operations that xsimd 8 and later all have, under the names that the kernels use. The
// including file has defined Floats, Ints and Doubles.
#pragma once

#include <cstdint>
#include <xsimd/xsimd.hpp>

namespace jostle::JOSTLE_ISA {

inline constexpr std::uint32_t lanes = Floats::size;
inline constexpr std::uint32_t double_lanes = Doubles::size;

using xsimd::abs;
using xsimd::max;
using xsimd::min;

inline Floats load(const float* from) { return Floats::load_unaligned(from); }
inline Doubles load(const double* from) { return Doubles::load_unaligned(from); }
inline Ints load(const std::uint32_t* from) {
  return Ints::load_unaligned(reinterpret_cast<const std::int32_t*>(from));
}

inline void store(float* to, Floats v) { v.store_unaligned(to); }
inline void store(double* to, Doubles v) { v.store_unaligned(to); }
inline void store(std::uint32_t* to, Ints v) {
  v.store_unaligned(reinterpret_cast<std::int32_t*>(to));
}

inline Ints truncate(Floats v) { return xsimd::to_int(v); }
inline Floats to_floats(Ints v) { return xsimd::to_float(v); }
inline Ints as_ints(Floats v) { return __builtin_bit_cast(Ints, v); }

struct Quads {
  Floats x, y, z, w;
};

}  // namespace jostle::JOSTLE_ISA
