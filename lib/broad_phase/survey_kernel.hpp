// The swept bounds of records, and what they have in common.
#pragma once

#include "broad_phase/record_lanes.hpp"

namespace jostle::JOSTLE_ISA {

struct Boxes {
  Floats low[3], high[3];
};

/// Padded, so that they hold the true bounds whatever was rounded.
template <bool HasBoxes>
Boxes swept_bounds(const Sweeps& sweeps) {
  const Floats radius =
      sweeps.radius * Floats(1 + radius_error + length_error) + Floats(least_error);
  Boxes bounds;
  for (int k = 0; k < 3; ++k) {
    const Floats own = HasBoxes ? abs(sweeps.motion[k]) + sweeps.half[k] : abs(sweeps.motion[k]);
    const Floats reach =
        (own * Floats(1 + length_error) + abs(sweeps.center[k]) * Floats(length_error)) + radius;
    bounds.low[k] = sweeps.center[k] - reach;
    bounds.high[k] = sweeps.center[k] + reach;
  }
  return bounds;
}

inline std::uint32_t in_any_lane(Ints v) {
  std::uint32_t values[lanes];
  store(values, v);
  std::uint32_t all = 0;
  for (const std::uint32_t value : values) all |= value;
  return all;
}

template <bool HasBoxes>
class Surveyor {
 public:
  explicit Surveyor(const GridScratch& scratch)
      : low_{scratch.low[0], scratch.low[1], scratch.low[2]}, longest_(scratch.size) {
    for (int k = 0; k < 3; ++k) {
      hull_.low[k] = shared_.high[k] = Floats(float_infinity);
      hull_.high[k] = shared_.low[k] = size_[k] = Floats(-float_infinity);
    }
  }

  /// Takes a batch of records, whose bounds go to the scratch from `place` on.
  void add(Records pool, const std::uint32_t* ids, std::size_t place) {
    Sweeps sweeps = load_sweeps<HasBoxes>(pool, ids);
    Boxes bounds = swept_bounds<HasBoxes>(sweeps);
    Floats longest(0.0F);
    for (int k = 0; k < 3; ++k) {
      store(low_[k] + place, bounds.low[k]);
      hull_.low[k] = min(hull_.low[k], bounds.low[k]);
      hull_.high[k] = max(hull_.high[k], bounds.high[k]);
      shared_.low[k] = max(shared_.low[k], bounds.low[k]);
      shared_.high[k] = min(shared_.high[k], bounds.high[k]);
      size_[k] = max(size_[k], bounds.high[k] - bounds.low[k]);
      longest = max(longest, bounds.high[k] - bounds.low[k]);
    }
    store(longest_ + place, longest);
    least_size_ = min(least_size_, longest);
    tags_ = tags_ | sweeps.tags;
    if constexpr (HasBoxes) forms_ = forms_ | sweeps.form;
  }

  void finish(Survey& out) const {
    for (int k = 0; k < 3; ++k) {
      out.hull.low[k] = least_lane(hull_.low[k]);
      out.hull.high[k] = greatest_lane(hull_.high[k]);
      out.shared.low[k] = greatest_lane(shared_.low[k]);
      out.shared.high[k] = least_lane(shared_.high[k]);
      out.size[k] = greatest_lane(size_[k]) * (1 + length_error);
    }
    out.least_size = least_lane(least_size_);
    out.tags = in_any_lane(tags_) & tag::all;
    out.forms = in_any_lane(forms_);
  }

 private:
  Boxes hull_, shared_;
  Floats size_[3], least_size_ = Floats(float_infinity);
  Ints tags_ = splat(0), forms_ = splat(0);
  float* low_[3];
  float* longest_;
};

template <bool HasBoxes>
void survey_records(Records pool, const std::uint32_t* ids, std::uint32_t count,
                    const GridScratch& scratch, Survey& out) {
  // This is the first touch of records that another core may have written.
  constexpr std::uint32_t lookahead = 64;
  Surveyor<HasBoxes> surveyor(scratch);
  for (std::size_t i = 0; i < count; i += lanes) {
    if (i + lookahead + lanes <= count) {
      for (std::uint32_t lane = 0; lane < lanes; lane += 2) {
        JOSTLE_PREFETCH(pool.records + ids[i + lookahead + lane]);
        if (HasBoxes && lane % 4 == 0) JOSTLE_PREFETCH(pool.extents + ids[i + lookahead + lane]);
      }
    }
    surveyor.add(pool, ids + i, i);
  }
  surveyor.finish(out);
}

JOSTLE_KERNEL void survey(Records pool, std::uint32_t* ids, std::uint32_t count,
                          const GridScratch& scratch, Survey& out) {
  pad(ids, count);
  if (pool.extents != nullptr) {
    survey_records<true>(pool, ids, count, scratch, out);
  } else {
    survey_records<false>(pool, ids, count, scratch, out);
  }
}

}  // namespace jostle::JOSTLE_ISA
