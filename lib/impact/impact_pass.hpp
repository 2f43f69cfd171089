#pragma once

#include <span>

#include "impact/scene.hpp"

namespace jostle::detail {

/// For assertions: whether the routines in double bear out what the floats were sure of.
bool all_touch_throughout(const Store& store, const PairBatch& pairs);

/// One worker's time-of-impact pass: scalar, in double, on the stored positions.
class ImpactPass {
 public:
  struct Counts {
    std::size_t touching = 0;     // Pairs, at some instant.
    std::size_t near_misses = 0;  // Those of which floats were unsure, and that had no event.
  };

  /// In a world with keys, it first puts each call in their order.
  Counts resolve(const Scene& scene, std::span<CloseCall> calls, Writer& writer, Findings& out);

 private:
  // Output is gathered for this many pairs at a time, while their bodies are in the cache.
  static constexpr std::size_t round_size = 32;
  static constexpr std::size_t most_events = 2 * round_size;

  /// With `Spheres`, it knows both kinds at compile time.
  template <bool Spheres>
  JOSTLE_FLATTEN bool sweep_pair(const Scene& scene, const CloseCall& call);
  /// For two spheres. If it returns true, `time_crossings` must complete their event.
  bool note_crossing(const Store& store, const CloseCall& call);
  void time_crossings(const Store& store);
  /// Starts to load the bodies of one more call.
  void prefetch_next(const Store& store);
  /// It may have many events, so they go straight to `out`.
  bool sweep_turning(const Scene& scene, const CloseCall& call, PageWriter& pages, Findings& out);
  void add_event(double fraction, const CloseCall& call, Change change);
  /// For the round's events. They go to the pages, which last until the next step.
  void find_contact_points(const Store& store, PageWriter& pages);

  std::span<const CloseCall> unfetched_;
  // One round's output.
  std::array<Contact, round_size> contacts_;
  std::array<BriefEvent, most_events> events_;
  std::array<std::array<Kind, 2>, most_events> kinds_;
  std::array<BallCrossing, round_size> crossings_;
  std::array<std::uint8_t, round_size> crossing_events_;
  std::size_t contact_count_ = 0, event_count_ = 0, crossing_count_ = 0;
};

}  // namespace jostle::detail
