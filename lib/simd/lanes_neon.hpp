#pragma once

#include <jostle/detail/compiler.hpp>
#include <xsimd/xsimd.hpp>

#define JOSTLE_ISA neon

namespace jostle::neon {
using Floats = xsimd::batch<float, xsimd::neon64>;
using Ints = xsimd::batch<std::int32_t, xsimd::neon64>;
using Wides = xsimd::batch<double, xsimd::neon64>;
using Doubles = xsimd::batch<double, xsimd::neon64>;
}  // namespace jostle::neon

#include "simd/xsimd_lanes.hpp"

#include "simd/pack_table.hpp"

namespace jostle::neon {

inline unsigned mask_bits(uint32x4_t mask) {
  constexpr std::uint32_t weights[] = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}
inline unsigned bits(Floats::batch_bool_type mask) { return mask_bits(mask); }
inline unsigned bits(Ints::batch_bool_type mask) { return mask_bits(mask); }
inline unsigned bits(Doubles::batch_bool_type mask) {
  constexpr std::uint64_t weights[] = {1, 2};
  return static_cast<unsigned>(vaddvq_u64(vandq_u64(mask, vld1q_u64(weights))));
}

inline Ints where(Floats::batch_bool_type mask, Ints v) {
  return vandq_s32(vreinterpretq_s32_u32(mask), v);
}

// xsimd's own are approximations on NEON.
inline Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
inline Floats square_root(Floats v) { return vsqrtq_f32(v); }
inline Wides divide(Wides a, Wides b) { return vdivq_f64(a, b); }
inline Wides square_root(Wides v) { return vsqrtq_f64(v); }
inline void store_floats(float* to, Doubles v) { vst1_f32(to, vcvt_f32_f64(v)); }
inline Doubles load_every_third(const double* from) {
  return vcombine_f64(vld1_f64(from), vld1_f64(from + 3));
}
inline Doubles load_floats(const float* from) { return vcvt_f64_f32(vld1_f32(from)); }
inline Floats narrowed(Wides low, Wides high) { return vcvt_high_f32_f64(vcvt_f32_f64(low), high); }

inline constexpr PackTable<std::uint8_t, 4> pack_table;
inline constexpr PackTable<std::uint32_t, 1> lane_table;

inline Ints lanes_in(unsigned chosen) { return load(lane_table.shuffles[chosen]); }
inline std::uint32_t count_of(unsigned chosen) { return pack_table.counts[chosen]; }

inline std::uint32_t pack(std::uint32_t* out, Ints v, unsigned chosen) {
  const uint8x16_t packed =
      vqtbl1q_u8(vreinterpretq_u8_s32(v), vld1q_u8(pack_table.shuffles[chosen]));
  vst1q_u8(reinterpret_cast<std::uint8_t*>(out), packed);
  return count_of(chosen);
}

inline Floats unpack_low(Floats a, Floats b) { return vzip1q_f32(a, b); }
inline Floats unpack_high(Floats a, Floats b) { return vzip2q_f32(a, b); }

template <std::size_t Stride>
Floats load_every_fourth(const float* base, const std::uint32_t* ids) {
  return load(base + ids[0] * Stride);
}

}  // namespace jostle::neon

#include "simd/gather.hpp"
