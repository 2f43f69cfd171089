#include "impact/impact_pass.hpp"

#include <jostle/detail/work.hpp>

#include "impact/contact_points.hpp"
#include "impact/edit_review.hpp"
#include "impact/gate_pass.hpp"
#include "support/assert.hpp"
#include "support/swap_if.hpp"

namespace jostle::detail {
namespace {

// An event's point is cheapest while its bodies are in the cache. Past this many events in a tile,
// the report finds the points, so that a pile-up is refused before it takes that memory.
constexpr std::size_t most_contact_points = 4096;
// Each pair misses the cache about six times. This many pairs ahead keeps the memory busy.
constexpr std::size_t lookahead = 8;

void prefetch_bodies(const Store& store, const CloseCall& call) {
  const bool edited = (call.tags & tag::edited) != 0;
  const auto prefetch_body = [&](std::uint32_t i, Kind kind) {
    if ((call.tags & tag::filtered) != 0) prefetch(store.bodies.filter(i));
    if (edited) store.journal.prefetch(i);
    if (call.surely_touching && !edited) return;
    call.surely_touching ? prefetch(store.motion.start(i)) : store.motion.prefetch(i);
    store.bodies.prefetch(i, kind);
    if ((call.tags & tag::turning) != 0) [[unlikely]] {
      store.bodies.prefetch(i);
      store.turning.prefetch(i);
    }
  };
  prefetch_body(call.a, call.kind_a);
  if (!call.gate) prefetch_body(call.b, call.kind_b);
}

/// Puts the body with the lower key first.
void order_by_key(const std::uint64_t* keys, CloseCall& call) {
  if (call.gate) return;
  const bool swap = keys[call.b] < keys[call.a];
  swap_if(swap, call.a, call.b);
  swap_if(swap, call.piece_a, call.piece_b);
  swap_if(swap, call.kind_a, call.kind_b);
}

/// For assertions: two live bodies in order, not both fixed, with their true kinds and flags.
bool is_sound(const Store& store, const CloseCall& call) {
  const Bodies& bodies = store.bodies;
  const std::uint32_t a = call.a, b = call.b;
  return bodies.rank(a) < bodies.rank(b) && bodies.kind(a) == call.kind_a &&
         bodies.kind(b) == call.kind_b && store.ids.live().test(a) && store.ids.live().test(b) &&
         (!bodies.fixed().test(a) || !bodies.fixed().test(b)) &&
         ((bodies.flags(a) | bodies.flags(b)) & ~call.tags & tag::all) == 0;
}

/// Two spheres, with nothing to look into but their paths.
bool is_plain(const CloseCall& call) {
  return (call.tags & ~tag::starts_outside) == 0 && !call.gate && call.kind_a == Kind::sphere &&
         call.kind_b == Kind::sphere;
}

bool may_pair(const Bodies& bodies, const CloseCall& call) {
  if ((call.tags & (tag::filtered | tag::grouped)) == 0) return true;
  const std::uint32_t group = bodies.group(call.a);
  return can_pair(bodies.filter(call.a), bodies.filter(call.b)) &&
         (group == 0 || group != bodies.group(call.b));
}

bool speaks_for_bodies(const Scene& scene, const CloseCall& call) {
  return (call.piece_a & call.piece_b) == CloseCall::whole ||
         speaks_for_pair(call, scene.pieces(call.a, call.piece_a),
                         scene.pieces(call.b, call.piece_b));
}

bool touch_throughout(const Store& store, std::uint32_t a, std::uint32_t b) {
  if (either_turns(store, a, b)) {
    const TurningEncounter::Touches touches = turning_encounter(store, a, b).sweep();
    return touches.count == 1 && touches.at_start && touches.at_end;
  }
  const auto touch = Encounter(store.bodies.solid(a), store.motion.path(a), store.bodies.solid(b),
                               store.motion.path(b))
                         .sweep();
  return touch && touch->at_start && touch->at_end;
}

}  // namespace

bool all_touch_throughout(const Store& store, const PairBatch& pairs) {
  for (std::uint32_t n = 0; n < pairs.count; ++n) {
    if (!touch_throughout(store, pairs.first[n], pairs.second[n])) return false;
  }
  return true;
}

ImpactPass::Counts ImpactPass::resolve(const Scene& scene, std::span<CloseCall> calls,
                                       Writer& writer, Findings& out) {
  static_assert(most_events <= Chain<ContactPoint>::max_run);
  unfetched_ = calls;

  const std::uint64_t* const keys = scene.store.bodies.keys();
  Counts counts;
  for (std::size_t begin = 0; begin < calls.size(); begin += round_size) {
    contact_count_ = event_count_ = crossing_count_ = 0;
    for (std::size_t n = begin; n < std::min(begin + round_size, calls.size()); ++n) {
      while (!unfetched_.empty() && calls.size() - unfetched_.size() <= n + lookahead)
        prefetch_next(scene.store);
      if (keys != nullptr) [[unlikely]] {
        const CloseCall& later = calls[std::min(n + lookahead, calls.size() - 1)];
        prefetch(keys[later.a]);
        if (!later.gate) prefetch(keys[later.b]);
        order_by_key(keys, calls[n]);
      }
      const CloseCall& call = calls[n];
      if (is_plain(call) && note_crossing(scene.store, call)) {
        ++counts.touching;
        continue;
      }
      const std::size_t events_before = event_count_;
      if ((call.tags & tag::seam) != 0) [[unlikely]] {
        if (call.gate || may_pair(scene.store.bodies, call))
          writer.seam_calls.push_back(writer.pages,
                                      {call.a, call.gate ? call.b + SeamCall::gate : call.b});
        continue;
      }
      if (call.gate) {
        sweep_gate(scene, call, writer.pages, out);
      } else if ((call.tags & tag::turning) != 0) [[unlikely]] {
        // Floats are unsure of it by the turn, which says nothing of their precision.
        counts.touching += sweep_turning(scene, call, writer.pages, out) ? 1 : 0;
        continue;
      } else if (call.kind_a == Kind::sphere && call.kind_b == Kind::sphere
                     ? sweep_pair<true>(scene, call)
                     : sweep_pair<false>(scene, call)) {
        ++counts.touching;
      }
      counts.near_misses += !call.surely_touching && event_count_ == events_before ? 1 : 0;
    }
    time_crossings(scene.store);
    if (out.events.size() < most_contact_points) find_contact_points(scene.store, writer.pages);
    writer.add_contacts(out.resolved_contacts, contact_count_,
                        [&](std::size_t n, Contact& contact) {
                          contact = contacts_[n];
                          return true;
                        });
    out.events.append(writer.pages, event_count_, [&](BriefEvent* to) {
      return std::copy_n(events_.begin(), event_count_, to) - to;
    });
  }
  return counts;
}

// The loops that finish a round do this too, so that the memory works while they compute.
inline void ImpactPass::prefetch_next(const Store& store) {
  if (unfetched_.empty()) return;
  prefetch_bodies(store, unfetched_.front());
  unfetched_ = unfetched_.subspan(1);
}

inline void ImpactPass::add_event(double fraction, const CloseCall& call, Change change) {
  JOSTLE_ASSERT(fraction >= 0 && fraction <= 1);
  kinds_[event_count_] = {call.kind_a, call.kind_b};
  events_[event_count_++] = BriefEvent::of_pair(fraction, call.a, call.b, change);
}

JOSTLE_FLATTEN inline bool ImpactPass::note_crossing(const Store& store, const CloseCall& call) {
  const std::uint32_t a = call.a, b = call.b;
  JOSTLE_ASSERT(is_sound(store, call));
  BallCrossing& crossing = crossings_[crossing_count_];
  if (!Encounter(store.bodies.solid(a, Kind::sphere), store.motion.path(a),
                 store.bodies.solid(b, Kind::sphere), store.motion.path(b))
           .crosses_ball(crossing))
    return false;
  const bool leaves = crossing.leaves;
  crossing_events_[crossing_count_++] = static_cast<std::uint8_t>(event_count_);
  add_event(0, call, leaves ? Change::ended : Change::begun);
  contacts_[contact_count_] = {a, b};
  contact_count_ += leaves ? 0 : 1;
  return true;
}

// A loop of its own, so that the roots and divisions of several events overlap.
JOSTLE_FLATTEN void ImpactPass::time_crossings(const Store& store) {
  for (std::size_t n = 0; n < crossing_count_; ++n) {
    if (n % 2 == 0) prefetch_next(store);
    events_[crossing_events_[n]].fraction = crossings_[n].fraction();
    JOSTLE_ASSERT(crossings_[n].fraction() >= 0 && crossings_[n].fraction() <= 1);
  }
}

template <bool Spheres>
bool ImpactPass::sweep_pair(const Scene& scene, const CloseCall& call) {
  const Store& store = scene.store;
  const Bodies& bodies = store.bodies;
  const std::uint32_t a = call.a, b = call.b;
  JOSTLE_ASSERT(is_sound(store, call));
  if (!may_pair(bodies, call)) return false;

  std::optional<Touch> touch = Touch{0, 1, true, true};
  if (call.surely_touching) {
    JOSTLE_ASSERT(touch_throughout(store, a, b));
  } else {
    touch = Encounter(bodies.solid(a, Spheres ? Kind::sphere : call.kind_a), store.motion.path(a),
                      bodies.solid(b, Spheres ? Kind::sphere : call.kind_b), store.motion.path(b))
                .sweep();
    if (!touch || (!Spheres && !speaks_for_bodies(scene, call))) return false;
  }
  if ((call.tags & tag::edited) != 0 && touch->at_start && !touched_before(store, a, b))
    add_event(0, call, Change::begun_by_edit);

  if (touch->at_start != touch->at_end) {
    // As often a begin as an end, so there is no branch on which. Before an end, `enter` is 0.
    add_event(touch->enter + touch->exit * static_cast<double>(touch->at_start), call,
              touch->at_start ? Change::ended : Change::begun);
  } else if (!touch->at_start) {
    add_event(touch->enter, call, Change::begun);
    add_event(touch->exit, call, Change::ended);
  }
  contacts_[contact_count_] = {a, b};
  contact_count_ += touch->at_end ? 1 : 0;
  return true;
}

JOSTLE_NOINLINE bool ImpactPass::sweep_turning(const Scene& scene, const CloseCall& call,
                                               PageWriter& pages, Findings& out) {
  const Store& store = scene.store;
  const std::uint32_t a = call.a, b = call.b;
  if (!may_pair(store.bodies, call) || !speaks_for_bodies(scene, call)) return false;
  std::optional<TurningEncounter> encounter;
  const auto note = [&](double fraction, Change change) {
    BriefEvent event = BriefEvent::of_pair(fraction, a, b, change);
    if (encounter && out.events.size() < most_contact_points) {
      event.where =
          new (pages.room(sizeof(ContactPoint))) ContactPoint(encounter->contact_at(fraction));
      pages.advance(sizeof(ContactPoint));
    }
    out.events.push_back(pages, event);
  };
  bool at_start = true, at_end = true;
  if (!call.surely_touching) {
    check_interrupt();  // One pair that slides along can take milliseconds.
    const TurningEncounter::Touches touches =
        encounter.emplace(turning_encounter(store, a, b)).sweep();
    if (touches.count == 0) return false;
    at_start = touches.at_start;
    at_end = touches.at_end;
    for (std::size_t n = 0; n < touches.count; ++n) {
      if (n > 0 || !at_start) note(touches.intervals[n].first, Change::begun);
      if (n + 1 < touches.count || !at_end) note(touches.intervals[n].last, Change::ended);
    }
  }
  if ((call.tags & tag::edited) != 0 && at_start && !touched_before(store, a, b))
    note(0, Change::begun_by_edit);
  contacts_[contact_count_] = {a, b};
  contact_count_ += at_end ? 1 : 0;
  return true;
}

// A loop of its own, as time_crossings is.
JOSTLE_FLATTEN void ImpactPass::find_contact_points(const Store& store, PageWriter& pages) {
  constexpr std::array spheres{Kind::sphere, Kind::sphere};
  auto* const points =
      reinterpret_cast<ContactPoint*>(pages.room(event_count_ * sizeof(ContactPoint)));
  for (std::size_t n = 0; n < event_count_; ++n) {
    if (n % 2 == 0) prefetch_next(store);
    points[n] = kinds_[n] == spheres
                    ? contact_point_of(store, events_[n], Kind::sphere, Kind::sphere)
                    : contact_point_of(store, events_[n], kinds_[n][0], kinds_[n][1]);
    events_[n].where = points + n;
  }
  pages.advance(event_count_ * sizeof(ContactPoint));
}

}  // namespace jostle::detail
