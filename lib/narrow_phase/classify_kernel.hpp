// The narrow phase. In floats, with a margin for every rounding, it settles the pairs that surely
// touch throughout the step and those that surely never do. It never decides a close call.
#pragma once

#include "narrow_phase/judge_capsule.hpp"
#include "narrow_phase/kernels.hpp"

namespace jostle::JOSTLE_ISA {

inline unsigned lacks(Ints tags, unsigned wanted) {
  return bits((tags & splat(wanted)) == splat(0));
}

/// 0 in the lanes that are not chosen, and `sure_mark` or a multiple in the others.
inline Ints marks(unsigned chosen) {
  static constexpr std::uint32_t powers[max_lanes] = {
      0x10000,   0x20000,   0x40000,   0x80000,   0x100000,   0x200000,   0x400000,   0x800000,
      0x1000000, 0x2000000, 0x4000000, 0x8000000, 0x10000000, 0x20000000, 0x40000000, 0x80000000};
  return splat(chosen * sure_mark) & load(powers);
}

inline unsigned of_kind(const Sweeps& sweeps, Kind kind) {
  return bits((sweeps.form & splat(form::kind)) == splat(static_cast<std::uint32_t>(kind)));
}

/// A batch's lanes, by kind.
struct Kinds {
  explicit Kinds(const Sweeps& sweeps) {
    for (int k = 0; k < kind_count; ++k) {
      lanes_of[k] = of_kind(sweeps, static_cast<Kind>(k));
      turned |= is_turned(static_cast<Kind>(k)) ? lanes_of[k] : 0;
    }
  }

  unsigned lanes_of[kind_count], turned = 0;
};

/// The lanes whose pair of kinds has this test.
template <PairTest Test, int Cell = 0>
unsigned tested_by(const Kinds& a, const Kinds& b) {
  constexpr int row = Cell / kind_count, column = Cell % kind_count;
  if constexpr (row == kind_count) {
    return 0;
  } else if constexpr (column > row || pair_tests[row][column] != Test) {
    return tested_by<Test, Cell + 1>(a, b);
  } else {
    return (a.lanes_of[row] & b.lanes_of[column]) | (a.lanes_of[column] & b.lanes_of[row]) |
           tested_by<Test, Cell + 1>(a, b);
  }
}

consteval bool only_turned_kinds_need_axes() {
  for (int row = 0; row < kind_count; ++row) {
    for (int column = 0; column <= row; ++column) {
      const bool turned = is_turned(static_cast<Kind>(row)) || is_turned(static_cast<Kind>(column));
      if (turned == (pair_tests[row][column] == PairTest::aligned)) return false;
    }
  }
  return true;
}

/// Adds what each PairTest from `Number` on is sure of, in the `open` lanes that are its own.
template <int Number>
void judge_from(const Relative& pair, const Kinds (&kinds)[2], const Turns (&turns)[2],
                unsigned open, Certainty& sure) {
  if constexpr (Number < pair_test_count) {
    constexpr auto test = static_cast<PairTest>(Number);
    if (const unsigned chosen = open & tested_by<test>(kinds[0], kinds[1]); chosen != 0) {
      const Certainty found = judge<test>(pair, turns[0], turns[1]);
      sure = {sure.touching | (found.touching & chosen), sure.apart | (found.apart & chosen)};
    }
    judge_from<Number + 1>(pair, kinds, turns, open, sure);
  }
}

inline Certainty judge_bounds(const Relative& pair, const Sweeps& a, const Sweeps& b) {
  const Floats half[3] = {a.half[0] + b.half[0], a.half[1] + b.half[1], a.half[2] + b.half[2]};
  return judge_boxes(pair, half);
}

/// For the `wanted` lanes. A piece proves nothing about its body, so a pair with one stays unsure.
inline Certainty judge_any(const Relative& pair, const Sweeps& a, const Sweeps& b,
                           const FloatTurn* turns, unsigned wanted) {
  const Certainty by_bounds = judge_bounds(pair, a, b);
  wanted &= lacks(a.form | b.form, form::piece);
  static_assert(only_turned_kinds_need_axes());
  if (turns == nullptr) return {by_bounds.touching & wanted, by_bounds.apart & wanted};
  const Kinds kinds[2] = {Kinds(a), Kinds(b)};
  // The bounds of an aligned pair are the bodies themselves.
  const unsigned aligned = tested_by<PairTest::aligned>(kinds[0], kinds[1]);
  Certainty sure{by_bounds.touching & wanted & aligned, by_bounds.apart & wanted};
  const unsigned open = wanted & ~aligned & ~sure.apart;
  if (open == 0) return sure;
  static_assert(static_cast<int>(PairTest::aligned) == 0);
  const Turns own_axes[2] = {{a, turns, kinds[0].turned}, {b, turns, kinds[1].turned}};
  judge_from<1>(pair, kinds, own_axes, open, sure);
  return sure;
}

/// Turns lie in order of body index, so where most bodies have one, each misses the cache.
inline void prefetch_turns(Records first, Records second, const FloatTurn* turns,
                           const PairBatch& pairs, std::uint32_t begin, const Sweeps& sample) {
  if (count_of(Kinds(sample).turned) <= lanes / 2) return;
  constexpr std::uint32_t ahead = 32;
  for (std::uint32_t n = begin + ahead; n < begin + ahead + lanes && n < pairs.count; ++n) {
    JOSTLE_PREFETCH(turns + first.records[pairs.first[n]].index);
    JOSTLE_PREFETCH(turns + second.records[pairs.second[n]].index);
  }
  JOSTLE_SIDE_EFFECT();
}

template <bool Boxes>
JOSTLE_NOINLINE JOSTLE_FLATTEN void classify_pairs(Records first, Records second,
                                                   const FloatTurn* turns, const PairBatch& pairs,
                                                   Verdicts& out) {
  std::uint32_t touching_count = 0;
  std::uint32_t doubtful_count = 0;
  const std::uint32_t count = pairs.count;
  for (std::uint32_t i = 0; i < count; i += lanes) {
    Sweeps a = load_sweeps<Boxes>(first, pairs.first + i);
    Sweeps b = load_sweeps<Boxes>(second, pairs.second + i);
    if (Boxes && turns != nullptr) prefetch_turns(first, second, turns, pairs, i, b);
    Relative pair(a, b);
    const unsigned ours = lacks(a.tags & b.tags, tag::starts_outside) & first_lanes(count - i);
    const Certainty sure = Boxes ? judge_any(pair, a, b, turns, ours) : judge_spheres(pair);
    const unsigned touching = ours & sure.touching;
    const unsigned settled =
        touching & lacks(a.tags | b.tags, tag::edited | tag::filtered | tag::grouped | tag::seam);
    pack(out.touching.first + touching_count, min(a.index, b.index), settled);
    touching_count += pack(out.touching.second + touching_count, max(a.index, b.index), settled);
    doubtful_count += pack(out.doubtful + doubtful_count, counting(i) | marks(touching),
                           ours & ~settled & ~sure.apart);
  }
  out.touching.count = touching_count;
  out.doubtful_count = doubtful_count;
}

JOSTLE_KERNEL void classify(Records first, Records second, const FloatTurn* turns, PairBatch& pairs,
                            Verdicts& out) {
  pad(pairs.first, pairs.count);
  pad(pairs.second, pairs.count);
  if (first.extents != nullptr || second.extents != nullptr) {
    classify_pairs<true>(first, second, turns, pairs, out);
  } else {
    classify_pairs<false>(first, second, turns, pairs, out);
  }
}

JOSTLE_KERNEL std::uint32_t drop_apart(Records first, Records second, PairBatch& pairs,
                                       std::uint32_t* out) {
  pad(pairs.first, pairs.count);
  pad(pairs.second, pairs.count);
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < pairs.count; i += lanes) {
    Sweeps a = load_sweeps<true>(first, pairs.first + i);
    Sweeps b = load_sweeps<true>(second, pairs.second + i);
    const unsigned apart = judge_bounds(Relative(a, b), a, b).apart;
    count += pack(out + count, load(pairs.second + i), first_lanes(pairs.count - i) & ~apart);
  }
  return count;
}

}  // namespace jostle::JOSTLE_ISA
