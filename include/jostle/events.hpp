#pragma once

#include <cstdint>
#include <jostle/body.hpp>
#include <jostle/vec3.hpp>

namespace jostle {

/// Two touching bodies, by index, with a < b.
struct Contact {
  std::uint32_t a, b;

  friend bool operator==(const Contact&, const Contact&) = default;
};

/// What a solver needs to know about a contact.
struct ContactDetail {
  double depth;  ///< How far b must move along the normal to only just touch a. At least 0.
  Vec3 point;    ///< Midway between the surfaces, centered on any shared patch.
  /// The unit direction of least penetration, from a to b. Ties go to x, then y, then z, positive;
  /// with a turned box, by its own axes.
  Vec3 normal;

  friend bool operator==(const ContactDetail&, const ContactDetail&) = default;
};

enum class EventKind : std::uint8_t { begin, end };

/// An edit is an add, a removal, a teleport, a new shape or a new filter.
enum class Cause : std::uint8_t { motion, edit };

/// The instant at which a contact began or ended.
struct Event {
  double time;      ///< On the world's clock.
  double fraction;  ///< Of the step, 0 to 1. Always 0 for an edit.
  BodyId a, b;      ///< a.index < b.index.
  /// As in ContactDetail, at that instant. An end caused by an edit has those from before the edit.
  Vec3 point, normal;
  EventKind kind;
  Cause cause;
  bool trigger;  ///< a or b is a trigger.

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace jostle
