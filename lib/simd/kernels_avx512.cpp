// g++ 12 takes the deliberately undefined vectors in its own AVX-512 header for mistakes.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <xsimd/xsimd.hpp>

#define JOSTLE_ISA avx512

namespace jostle::avx512 {
using Floats = xsimd::batch<float, xsimd::avx512bw>;
using Ints = xsimd::batch<std::int32_t, xsimd::avx512bw>;
using Doubles = xsimd::batch<double, xsimd::avx2>;  // One position fills no more.
}  // namespace jostle::avx512

#include "simd/xsimd_lanes.hpp"

namespace jostle::avx512 {

inline unsigned bits(Floats::batch_bool_type mask) { return mask.data; }
inline unsigned bits(Ints::batch_bool_type mask) { return mask.data; }
inline unsigned bits(Doubles::batch_bool_type mask) { return _mm256_movemask_pd(mask); }

inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats square_root(Floats v) { return xsimd::sqrt(v); }
inline void store_floats(float* to, Doubles v) { _mm_storeu_ps(to, _mm256_cvtpd_ps(v)); }

// Compressing straight to memory is microcoded on Zen 4.
inline Ints compressed(Ints v, unsigned chosen) {
  return _mm512_mask_compress_epi32(v, static_cast<__mmask16>(chosen), v);
}

inline Ints lanes_in(unsigned chosen) {
  return compressed(_mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0), chosen);
}
inline std::uint32_t count_of(unsigned chosen) { return __builtin_popcount(chosen); }

inline std::uint32_t pack(std::uint32_t* out, Ints v, unsigned chosen) {
  store(out, compressed(v, chosen));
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

#include "simd/kernel_table.hpp"
