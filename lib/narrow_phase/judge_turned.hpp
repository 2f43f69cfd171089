// PairTest::in_box_frame and PairTest::separating_axes in floats.
#pragma once

#include "narrow_phase/judge_aligned.hpp"

namespace jostle::JOSTLE_ISA {

inline Floats sum_of(const Floats (&v)[3]) { return v[0] + v[1] + v[2]; }
inline Floats sum_of_sizes(const Floats (&v)[3]) { return abs(v[0]) + abs(v[1]) + abs(v[2]); }

/// A batch of bodies as boxes with their own axes. Those that are not turned keep the world's.
struct Turns {
  Turns(const Sweeps& sweeps, const FloatTurn* turns, unsigned turned) {
    const Floats zero(0.0F);
    orientation = {zero, zero, zero, Floats(1.0F)};
    Quads growth{zero, zero, zero, zero};
    if (turned != 0) {
      // A gate's index is no body's.
      const Ints is_body = (sweeps.form & splat(form::gate)) - splat(1);
      std::uint32_t rows[lanes];
      store(rows, sweeps.index & (is_body >> 31));
      constexpr std::size_t stride = sizeof(FloatTurn) / sizeof(float);
      orientation = gather<stride>(reinterpret_cast<const float*>(turns), rows);
      growth = gather<stride>(reinterpret_cast<const float*>(turns) + 4, rows);
    }
    half[0] = sweeps.half[0] - growth.x;
    half[1] = sweeps.half[1] - growth.y;
    half[2] = sweeps.half[2] - growth.z;
    slack = growth.w;
    size = sum_of(sweeps.half) + sum_of_sizes(half);
  }

  Quads orientation;
  Floats half[3];
  Floats slack;
  Floats size;  // Of all that went into `half`.
};

struct Axes {
  explicit Axes(const Quads& q) {
    const Floats one(1.0F), x = q.x + q.x, y = q.y + q.y, z = q.z + q.z;
    rows[0][0] = one - (y * q.y + z * q.z);
    rows[1][1] = one - (x * q.x + z * q.z);
    rows[2][2] = one - (x * q.x + y * q.y);
    rows[0][1] = x * q.y + z * q.w;
    rows[1][0] = x * q.y - z * q.w;
    rows[1][2] = y * q.z + x * q.w;
    rows[2][1] = y * q.z - x * q.w;
    rows[2][0] = x * q.z + y * q.w;
    rows[0][2] = x * q.z - y * q.w;
  }

  void to_local(const Floats (&world)[3], Floats (&local)[3]) const {
    for (int k = 0; k < 3; ++k) local[k] = dot(rows[k], world);
  }

  void to_world(const Floats (&local)[3], Floats (&world)[3]) const {
    for (int k = 0; k < 3; ++k)
      world[k] = rows[0][k] * local[0] + rows[1][k] * local[1] + rows[2][k] * local[2];
  }

  Floats rows[3][3];
};

inline constexpr float slack_margin = 1 + 0x1p-16F;

/// How far a surface may be from where floats have it, by rounding or by turning during the step.
inline Floats turned_error(const Relative& pair, const Turns& a, const Turns& b) {
  constexpr float turn_error = 0x1p-16F;
  const Floats sizes = sum_of_sizes(pair.offset) + sum_of_sizes(pair.motion) + a.size + b.size;
  return error_of(sum_of(pair.magnitude)) + sizes * Floats(turn_error) +
         (a.slack + b.slack) * Floats(slack_margin);
}

/// Every PairTest but `aligned` defines its own.
template <PairTest Test>
Certainty judge(const Relative& pair, const Turns& a, const Turns& b) = delete;

/// One of each pair is a sphere, whose turn is none, so the product of the turns is the other's.
template <>
inline Certainty judge<PairTest::in_box_frame>(const Relative& pair, const Turns& a,
                                               const Turns& b) {
  const Quads &p = a.orientation, &q = b.orientation;
  const Axes axes({p.x + q.x, p.y + q.y, p.z + q.z, p.w * q.w});
  Relative local = pair;
  axes.to_local(pair.offset, local.offset);
  axes.to_local(pair.motion, local.motion);
  Floats half[3];
  for (int k = 0; k < 3; ++k) {
    half[k] = a.half[k] + b.half[k];
    local.magnitude[k] = (sum_of(pair.magnitude) + a.size + b.size) * Floats(2.0F) +
                         (a.slack + b.slack) * Floats(slack_margin / length_error);
  }
  return judge_boxes(local, half);
}

/// In a's frame, where b's rounded axes are taken for exact. The cross products of edges are then
/// exact too, so each axis has an error in proportion to its own length, however short.
template <>
inline Certainty judge<PairTest::separating_axes>(const Relative& pair, const Turns& a,
                                                  const Turns& b) {
  // Adding and subtracting this rounds away what could underflow in a product.
  const Floats grain(0x1p-4F), zero(0.0F);
  const Axes frame(a.orientation), world_edges(b.orientation);
  Floats offset[3], motion[3], edges[3][3];
  frame.to_local(pair.offset, offset);
  frame.to_local(pair.motion, motion);
  for (int j = 0; j < 3; ++j) {
    frame.to_local(world_edges.rows[j], edges[j]);
    for (Floats& part : edges[j]) part = (part + grain) - grain;
  }
  const Floats error = turned_error(pair, a, b);

  // The most by which the pair is clear on some axis: at one end, and at both.
  Floats sometimes(-float_infinity), throughout(-float_infinity);
  const auto test = [&](const auto& along, Floats reach_a, Floats length) {
    Floats reach = reach_a;
    for (int j = 0; j < 3; ++j) reach = reach + abs(along(edges[j])) * b.half[j];
    const Floats clearance = abs(along(offset)) - reach;
    const Floats doubt = abs(along(motion)) + error * length;
    sometimes = max(sometimes, clearance + doubt);
    throughout = max(throughout, clearance - doubt);
  };
  for (int i = 0; i < 3; ++i) {
    test([&](const Floats(&v)[3]) { return v[i]; }, a.half[i], Floats(1.0F));
    const Floats(&edge)[3] = edges[i];
    const Floats size[3] = {abs(edge[0]), abs(edge[1]), abs(edge[2])};
    test([&](const Floats(&v)[3]) { return dot(edge, v); }, dot(size, a.half), sum_of(size));
    for (int k = 0; k < 3; ++k) {
      const int p = (k + 1) % 3, q = (k + 2) % 3;
      test([&](const Floats(&v)[3]) { return v[q] * edge[p] - v[p] * edge[q]; },
           a.half[q] * size[p] + a.half[p] * size[q], size[p] + size[q]);
    }
  }
  return {bits(sometimes <= zero), bits(throughout > zero)};
}

}  // namespace jostle::JOSTLE_ISA
