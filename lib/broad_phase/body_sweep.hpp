// From a body's columns to its record. The lanes hold its x, y and z.
#pragma once

#include "broad_phase/kernels.hpp"
#include "broad_phase/rules.hpp"
#include "simd/lanes.hpp"

namespace jostle::JOSTLE_ISA {

/// One body's sweep: its Proxy, in SIMD.
template <bool Boxes>
class BodySweep {
 public:
  BodySweep(const BodyColumns& bodies, std::size_t i)
      : BodySweep(bodies, i, tagged_radius(bodies.radius[i], bodies.flags[i])) {}
  BodySweep(const BodyColumns& bodies, std::size_t i, std::uint32_t radius_and_tags)
      : radius_(bodies.radius[i]),
        index_(static_cast<std::uint32_t>(i)),
        flags_(bodies.flags[i]),
        radius_and_tags_(radius_and_tags) {
    for (std::uint32_t b = 0; b < batches_per_point; ++b) {
      const std::uint32_t k = b * double_lanes;
      from_[b] = load(bodies.from + 3 * i + k);
      to_[b] = load(bodies.to + 3 * i + k);
      if constexpr (Boxes) {
        half_[b] = inner_bounds(
            kind(), bodies.half != nullptr ? load(bodies.half + 3 * i + k) : Doubles(0.0),
            [&] { return load_floats(bodies.turns[i].growth + k); });
      }
    }
  }

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(flags_ >> flag::kind_shift); }
  [[nodiscard]] bool turned() const { return Boxes && is_turned(kind()); }
  [[nodiscard]] bool reaches_beyond(double length) const {
    return on_axes([&](std::uint32_t b) { return half_[b] > Doubles(length); }) != 0;
  }

  /// These give a bit for each axis, given three faces.
  [[nodiscard]] unsigned starts_before(const double* faces) const {
    return on_axes([&](std::uint32_t b) {
      return detail::starts_before(range(b).low, load(faces + b * double_lanes));
    });
  }
  [[nodiscard]] unsigned reaches(const double* faces) const {
    return on_axes([&](std::uint32_t b) {
      return detail::reaches(range(b).high, load(faces + b * double_lanes));
    });
  }

  [[nodiscard]] bool may_leave(const CellBox& cell) const {
    const unsigned far = on_axes([&](std::uint32_t b) {
      return abs(to_[b] - from_[b]) > load(cell.longest_way + b * double_lanes);
    });
    return (far | starts_before(cell.low) | reaches(cell.high)) != 0;
  }

  [[nodiscard]] DoubleBox bounds() const {
    DoubleBox box;
    for (std::uint32_t b = 0; b < batches_per_point; ++b) {
      store(box.low + b * double_lanes, range(b).low);
      store(box.high + b * double_lanes, range(b).high);
    }
    return box;
  }

  void write(Records pool, std::size_t id, const TileBox& tile, unsigned starts_outside) const {
    auto* const record = reinterpret_cast<float*>(pool.records + id);
    // A store of four lanes runs over into the next field, which is written after it.
    for (std::uint32_t b = 0; b < batches_per_point; ++b) {
      const std::uint32_t k = b * double_lanes;
      store_floats(record + k, record_center(from_[b], to_[b], load(tile.origin + k)));
      store_floats(record + 4 + k, half_motion(from_[b], to_[b]));
      if constexpr (Boxes) store_floats(reinterpret_cast<float*>(pool.extents + id) + k, half_[b]);
    }
    pool.records[id].radius_and_tags = radius_and_tags_ | starts_outside;
    pool.records[id].index = index_;
    if constexpr (Boxes) pool.extents[id].form = flags_ >> flag::kind_shift;
  }

 private:
  [[nodiscard]] Range<Doubles> range(std::uint32_t b) const {
    const Doubles reach = Boxes ? Doubles(radius_) + half_[b] : Doubles(radius_);
    return swept_range(from_[b], to_[b], reach);
  }

  Doubles from_[batches_per_point], to_[batches_per_point], half_[batches_per_point];
  double radius_;
  std::uint32_t index_, flags_, radius_and_tags_;
};

}  // namespace jostle::JOSTLE_ISA
