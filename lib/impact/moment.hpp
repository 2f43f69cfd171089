#pragma once

#include <cstdint>

#include "geometry/contact.hpp"
#include "narrow_phase/contact_writer.hpp"
#include "storage/gates.hpp"

namespace jostle::detail {

/// What can happen to a pair in one step, in causal order.
enum class Change : std::uint8_t { ended_by_edit, begun_by_edit, begun, ended };

/// An event's point and normal.
struct Place {
  Vec3 point, normal;
};

/// For two solids that touch at this fraction of their paths.
inline Place place_of(const Solid& a, const Path& path_a, const Solid& b, const Path& path_b,
                      double fraction) {
  const Manifold where =
      manifold_at(a, b, path_b.from - path_a.from, path_b.to - path_a.to, fraction);
  return {lerp(path_a.from, path_a.to, fraction) + where.point, where.normal};
}

/// An event or a crossing, small enough to sort. It is filled out afterward.
struct Moment {
  double fraction;
  std::uint64_t key;             // 31 bits of first(), 31 of second(), 2 of change().
  const Place* place = nullptr;  // If it is known already.

  static Moment event(double fraction, std::uint32_t a, std::uint32_t b, Change change) {
    return {fraction,
            std::uint64_t{a} << 33 | std::uint64_t{b} << 2 | static_cast<unsigned>(change)};
  }
  static Moment crossing(double fraction, std::uint32_t gate, std::uint32_t body, int direction) {
    return event(fraction, gate, body, direction > 0 ? Change::begun : Change::ended);
  }

  [[nodiscard]] std::uint32_t first() const { return static_cast<std::uint32_t>(key >> 33); }
  [[nodiscard]] std::uint32_t second() const { return (key >> 2) & 0x7fffffff; }
  [[nodiscard]] Change change() const { return static_cast<Change>(key & 3); }
  [[nodiscard]] int direction() const { return change() == Change::begun ? 1 : -1; }

  friend bool operator<(const Moment& a, const Moment& b) {
    return a.fraction < b.fraction || (a.fraction == b.fraction && a.key < b.key);
  }
};

/// What one task found. Sure and resolved contacts are kept apart, so that their order does not
/// depend on where batches end.
struct alignas(cache_line) Findings {
  Chain<Contact> sure_contacts, resolved_contacts;
  Chain<Moment> events, crossings;
  Chain<Straddler> straddlers;
};

}  // namespace jostle::detail
