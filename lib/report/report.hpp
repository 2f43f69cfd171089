#pragma once

#include <jostle/events.hpp>
#include <jostle/gate.hpp>

#include "report/moment_sort.hpp"
#include "storage/bodies.hpp"

namespace jostle::detail {

/// What the last step found.
struct Results {
  Buffer<Contact> contacts;  // Those among resting bodies come first.
  std::size_t resting_contacts = 0;
  BitSet touching_at_rest;  // The bodies in those.
  Buffer<std::uint8_t> touching;
  Buffer<Event> events;
  Buffer<Crossing> crossings;
};

/// The step on the world's clock.
struct TimeSpan {
  double start, duration;

  [[nodiscard]] double at(double fraction) const { return start + fraction * duration; }
};

/// Turns the tasks' findings into results. `prepare` takes all the memory that `publish` needs, so
/// the old results stand until nothing can fail.
class Report {
 public:
  /// The first `kept` of the old contacts stay in place.
  void prepare(std::span<const Findings> findings, std::size_t kept, const Bodies& bodies,
               const Gates& gates, const Results& old, int workers);
  void publish(std::span<const Findings> findings, const Bodies& bodies, Gates& gates,
               TimeSpan time, const BitSet& touching, Team& team, Results& results) noexcept;

 private:
  /// Other storage for a result, if the present one is too small or much too large.
  template <class T>
  class Replacement {
   public:
    void prepare(std::size_t size, const Buffer<T>& old);
    void install(Buffer<T>& result, std::size_t kept = 0);

   private:
    Buffer<T> fresh_;
    Allowance allowance_;
    std::size_t size_ = 0;
    bool replace_ = false;
  };

  struct Offsets {
    std::size_t contacts, events, crossings;
  };

  void prepare_straddlers(std::span<const Findings> findings, const Bodies& bodies,
                          const Gates& gates);

  Buffer<Offsets> offsets_;
  Replacement<Contact> contacts_;
  Replacement<std::uint8_t> touching_;
  Replacement<Event> events_;
  Replacement<Crossing> crossings_;
  MomentSort event_sort_, crossing_sort_;
  Buffer<Straddler> straddlers_;
  std::size_t kept_ = 0;
};

}  // namespace jostle::detail
