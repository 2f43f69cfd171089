#pragma once

#include <jostle/detail/compiler.hpp>
#include <xsimd/xsimd.hpp>

#define JOSTLE_ISA avx512

namespace jostle::avx512 {
using Floats = xsimd::batch<float, xsimd::avx512bw>;
using Ints = xsimd::batch<std::int32_t, xsimd::avx512bw>;
using Wides = xsimd::batch<double, xsimd::avx512bw>;
using Doubles = xsimd::batch<double, xsimd::avx2>;  // One position fills no more.
}  // namespace jostle::avx512

#include "simd/xsimd_lanes.hpp"

namespace jostle::avx512 {

inline unsigned bits(Floats::batch_bool_type mask) { return mask.data; }
inline unsigned bits(Ints::batch_bool_type mask) { return mask.data; }
inline unsigned bits(Wides::batch_bool_type mask) { return mask.data; }
inline unsigned bits(Doubles::batch_bool_type mask) { return _mm256_movemask_pd(mask); }

inline Ints where(Floats::batch_bool_type mask, Ints v) {
  return _mm512_maskz_mov_epi32(mask.data, v);
}

inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats square_root(Floats v) { return xsimd::sqrt(v); }
inline Wides divide(Wides a, Wides b) { return a / b; }
inline Wides square_root(Wides v) { return xsimd::sqrt(v); }
inline void store_floats(float* to, Doubles v) { _mm_storeu_ps(to, _mm256_cvtpd_ps(v)); }
inline void store_floats(float* to, Wides v) { _mm256_storeu_ps(to, _mm512_cvtpd_ps(v)); }
inline Doubles load_every_third(const double* from) {
  return _mm256_set_pd(from[9], from[6], from[3], from[0]);
}
inline Doubles load_floats(const float* from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
inline Floats narrowed(Wides low, Wides high) {
  return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)), _mm512_cvtpd_ps(high), 1);
}

// Compressing straight to memory is microcoded on Zen 4.
inline Ints lanes_in(unsigned chosen) {
  const __m512i all = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
  return _mm512_mask_compress_epi32(all, static_cast<__mmask16>(chosen), all);
}
inline std::uint32_t count_of(unsigned chosen) { return JOSTLE_COUNT_BITS(chosen); }

inline std::uint32_t pack(std::uint32_t* out, Ints v, unsigned chosen) {
  store(out, Ints(_mm512_permutexvar_epi32(lanes_in(chosen), v)));
  return count_of(chosen);
}

inline Floats unpack_low(Floats a, Floats b) { return _mm512_unpacklo_ps(a, b); }
inline Floats unpack_high(Floats a, Floats b) { return _mm512_unpackhi_ps(a, b); }

template <std::size_t Stride>
Floats load_every_fourth(const float* base, const std::uint32_t* ids) {
  __m512 quads = _mm512_castps128_ps512(_mm_loadu_ps(base + ids[0] * Stride));
  quads = _mm512_insertf32x4(quads, _mm_loadu_ps(base + ids[4] * Stride), 1);
  quads = _mm512_insertf32x4(quads, _mm_loadu_ps(base + ids[8] * Stride), 2);
  return _mm512_insertf32x4(quads, _mm_loadu_ps(base + ids[12] * Stride), 3);
}

}  // namespace jostle::avx512

#include "simd/gather.hpp"
