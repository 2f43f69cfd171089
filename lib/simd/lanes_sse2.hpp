#pragma once

#include <cstring>
#include <jostle/detail/compiler.hpp>
#include <xsimd/xsimd.hpp>

#define JOSTLE_ISA sse2

namespace jostle::sse2 {
using Floats = xsimd::batch<float, xsimd::sse2>;
using Ints = xsimd::batch<std::int32_t, xsimd::sse2>;
using Wides = xsimd::batch<double, xsimd::sse2>;
using Doubles = xsimd::batch<double, xsimd::sse2>;
}  // namespace jostle::sse2

#include "simd/xsimd_lanes.hpp"

#include "simd/pack_table.hpp"

namespace jostle::sse2 {

inline unsigned bits(Floats::batch_bool_type mask) { return _mm_movemask_ps(mask); }
inline unsigned bits(Ints::batch_bool_type mask) { return _mm_movemask_ps(_mm_castsi128_ps(mask)); }
inline unsigned bits(Doubles::batch_bool_type mask) { return _mm_movemask_pd(mask); }

inline Ints where(Floats::batch_bool_type mask, Ints v) {
  return _mm_and_si128(_mm_castps_si128(mask), v);
}

inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats square_root(Floats v) { return xsimd::sqrt(v); }
inline Wides divide(Wides a, Wides b) { return a / b; }
inline Wides square_root(Wides v) { return xsimd::sqrt(v); }
inline void store_floats(float* to, Doubles v) {
  _mm_storeu_si64(to, _mm_castps_si128(_mm_cvtpd_ps(v)));
}
inline Doubles load_every_third(const double* from) { return _mm_set_pd(from[3], from[0]); }
inline Doubles load_floats(const float* from) {
  return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadu_si64(from)));
}
inline Floats narrowed(Wides low, Wides high) {
  return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
}

inline constexpr PackTable<std::uint32_t, 1> pack_table;

inline Ints lanes_in(unsigned chosen) { return load(pack_table.shuffles[chosen]); }
inline std::uint32_t count_of(unsigned chosen) { return pack_table.counts[chosen]; }

// SSE2 has no shuffle that is chosen at run time.
inline std::uint32_t pack(std::uint32_t* out, Ints v, unsigned chosen) {
  std::uint32_t values[lanes];
  store(values, v);
  for (unsigned lane = 0; lane < lanes; ++lane)
    std::memcpy(out + lane, values + pack_table.shuffles[chosen][lane], sizeof *out);
  return count_of(chosen);
}

inline Floats unpack_low(Floats a, Floats b) { return _mm_unpacklo_ps(a, b); }
inline Floats unpack_high(Floats a, Floats b) { return _mm_unpackhi_ps(a, b); }

template <std::size_t Stride>
Floats load_every_fourth(const float* base, const std::uint32_t* ids) {
  return load(base + ids[0] * Stride);
}

}  // namespace jostle::sse2

#include "simd/gather.hpp"
