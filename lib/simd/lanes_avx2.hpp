#pragma once

#include <jostle/detail/compiler.hpp>
#include <xsimd/xsimd.hpp>

#define JOSTLE_ISA avx2

namespace jostle::avx2 {
using Floats = xsimd::batch<float, xsimd::avx2>;
using Ints = xsimd::batch<std::int32_t, xsimd::avx2>;
using Wides = xsimd::batch<double, xsimd::avx2>;
using Doubles = xsimd::batch<double, xsimd::avx2>;
}  // namespace jostle::avx2

#include "simd/xsimd_lanes.hpp"

#include "simd/pack_table.hpp"

namespace jostle::avx2 {

inline unsigned bits(Floats::batch_bool_type mask) { return _mm256_movemask_ps(mask); }
inline unsigned bits(Ints::batch_bool_type mask) {
  return _mm256_movemask_ps(_mm256_castsi256_ps(mask));
}
inline unsigned bits(Doubles::batch_bool_type mask) { return _mm256_movemask_pd(mask); }

inline Ints where(Floats::batch_bool_type mask, Ints v) {
  return _mm256_and_si256(_mm256_castps_si256(mask), v);
}

inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats square_root(Floats v) { return xsimd::sqrt(v); }
inline Wides divide(Wides a, Wides b) { return a / b; }
inline Wides square_root(Wides v) { return xsimd::sqrt(v); }
inline void store_floats(float* to, Doubles v) { _mm_storeu_ps(to, _mm256_cvtpd_ps(v)); }
inline Doubles load_every_third(const double* from) {
  return _mm256_set_pd(from[9], from[6], from[3], from[0]);
}
inline Doubles load_floats(const float* from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
inline Floats narrowed(Wides low, Wides high) {
  return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}

inline constexpr PackTable<std::uint8_t, 1> pack_table;

inline Ints lanes_in(unsigned chosen) {
  return _mm256_cvtepu8_epi32(_mm_loadu_si64(pack_table.shuffles[chosen]));
}
inline std::uint32_t count_of(unsigned chosen) { return JOSTLE_COUNT_BITS(chosen); }

inline std::uint32_t pack(std::uint32_t* out, Ints v, unsigned chosen) {
  store(out, Ints(_mm256_permutevar8x32_epi32(v, lanes_in(chosen))));
  return count_of(chosen);
}

inline Floats unpack_low(Floats a, Floats b) { return _mm256_unpacklo_ps(a, b); }
inline Floats unpack_high(Floats a, Floats b) { return _mm256_unpackhi_ps(a, b); }

template <std::size_t Stride>
Floats load_every_fourth(const float* base, const std::uint32_t* ids) {
  return _mm256_loadu2_m128(base + ids[4] * Stride, base + ids[0] * Stride);
}

}  // namespace jostle::avx2

#include "simd/gather.hpp"
