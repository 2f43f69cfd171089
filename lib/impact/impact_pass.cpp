#include "impact/impact_pass.hpp"

#include "broad_phase/proxy.hpp"
#include "geometry/contact.hpp"
#include "geometry/gate_line.hpp"

namespace jostle::detail {
namespace {

// Output is gathered for this many pairs at a time, while their bodies are in the cache.
constexpr std::size_t round_size = 128;
static_assert(2 * round_size <= Chain<Place>::max_run);
// An event's place is cheapest while its bodies are in the cache. Past this many events in a tile,
// the report finds the places, so that a pile-up is refused before it takes that memory.
constexpr std::size_t most_places = 4096;
// Each pair misses the cache about six times. This many pairs ahead keeps the memory busy.
constexpr std::size_t lookahead = 8;

bool touched_before(const Bodies& bodies, std::uint32_t a, std::uint32_t b) {
  if (!bodies.has(a, Bodies::existed) || !bodies.has(b, Bodies::existed)) return false;
  const Settled first = bodies.settled(a);
  const Settled second = bodies.settled(b);
  return can_pair(first.filter, second.filter) &&
         touches(first.solid, second.solid, second.position - first.position);
}

bool touch_at_start(const Bodies& bodies, std::uint32_t a, std::uint32_t b) {
  return bodies.live().test(a) && bodies.live().test(b) &&
         can_pair(bodies.filter(a), bodies.filter(b)) &&
         touches(bodies.solid(a), bodies.solid(b), bodies.start(b) - bodies.start(a));
}

Pieces pieces_of(const ImpactPass::Scene& scene, std::uint32_t i) {
  return {scene.bodies.solid(i), scene.bodies.start(i), scene.bodies.target(i), scene.grain};
}

bool was_teleported(const Bodies& bodies, std::uint32_t i) {
  return bodies.settled(i).position != bodies.start(i);
}

int remembered_side(const ImpactPass::Scene& scene, std::uint32_t gate, std::uint32_t body) {
  const Buffer<Straddler>& all = scene.gates.straddlers;
  const Straddler* found = std::lower_bound(all.begin(), all.end(), Straddler{gate, body, -1});
  const bool known = found != all.end() && found->gate == gate && found->body == body;
  return known && !was_teleported(scene.bodies, body) ? static_cast<int>(found->came_from) : 0;
}

}  // namespace

void ImpactPass::reserve() {
  contacts_.reserve(round_size);
  events_.reserve(2 * round_size);
  crossings_.reserve(round_size);
  straddlers_.reserve(round_size);
}

std::size_t ImpactPass::resolve(const Scene& scene, std::span<const Suspect> suspects,
                                Writer& writer, Findings& out) {
  const auto prefetch = [&](const Suspect& suspect) {
    if (suspect.surely_touching) return;
    scene.bodies.prefetch(suspect.a, suspect.spheres);
    if ((suspect.tags & tag::gate) == 0) scene.bodies.prefetch(suspect.b, suspect.spheres);
  };
  for (const Suspect& suspect : suspects.first(std::min(lookahead, suspects.size())))
    prefetch(suspect);

  std::size_t touching = 0;
  for (std::size_t begin = 0; begin < suspects.size(); begin += round_size) {
    for (std::size_t n = begin; n < std::min(begin + round_size, suspects.size()); ++n) {
      if (n + lookahead < suspects.size()) prefetch(suspects[n + lookahead]);
      if ((suspects[n].tags & tag::gate) != 0) {
        sweep_gate(scene, suspects[n]);
      } else if (suspects[n].spheres ? sweep_pair<true>(scene, suspects[n])
                                     : sweep_pair<false>(scene, suspects[n])) {
        ++touching;
      }
    }
    if (out.events.size() < most_places) find_places(scene.bodies, writer.pages);
    writer.add_contacts(out.resolved_contacts, contacts_.size(),
                        [&](std::size_t n, Contact& contact) {
                          contact = contacts_[n];
                          return true;
                        });
    contacts_.clear();
    out.events.drain(writer.pages, events_);
    out.crossings.drain(writer.pages, crossings_);
    out.straddlers.drain(writer.pages, straddlers_);
  }
  return touching;
}

template <bool Spheres>
[[gnu::flatten]] bool ImpactPass::sweep_pair(const Scene& scene, const Suspect& suspect) {
  const Bodies& bodies = scene.bodies;
  const std::uint32_t a = suspect.a;
  const std::uint32_t b = suspect.b;
  if ((suspect.tags & tag::filtered) != 0 && !can_pair(bodies.filter(a), bodies.filter(b)))
    return false;
  const bool edited = (suspect.tags & tag::edited) != 0;
  if (suspect.surely_touching) {
    if (edited) begin_if_new(bodies, a, b);
    contacts_.push_back({a, b});
    return true;
  }

  const Solid solid_a = Spheres ? bodies.sphere(a) : bodies.solid(a);
  const Solid solid_b = Spheres ? bodies.sphere(b) : bodies.solid(b);
  const Path path_a = bodies.path(a);
  const Path path_b = bodies.path(b);
  const std::optional<Touch> touch =
      sweep_solids(solid_a, solid_b, path_b.from - path_a.from, path_b.to - path_a.to);
  if (!touch) return false;
  if (!Spheres && (suspect.tags & tag::turned) != 0 &&
      !first_to_meet(pieces_of(scene, a), suspect.piece_a, pieces_of(scene, b), suspect.piece_b)) {
    return false;
  }
  if (edited && touch->at_start) begin_if_new(bodies, a, b);

  if (touch->at_start != touch->at_end) {
    // As often a begin as an end, so there is no branch on which. Before an end, `enter` is 0.
    const double fraction = touch->enter + touch->exit * static_cast<double>(touch->at_start);
    events_.push_back(
        Moment::event(fraction, a, b, touch->at_start ? Change::ended : Change::begun));
  } else if (!touch->at_start) {
    events_.push_back(Moment::event(touch->enter, a, b, Change::begun));
    events_.push_back(Moment::event(touch->exit, a, b, Change::ended));
  }
  contacts_.push_back({a, b});
  contacts_.resize(contacts_.size() - (touch->at_end ? 0 : 1));  // Taken back without a branch.
  return true;
}

[[gnu::noinline]] void ImpactPass::begin_if_new(const Bodies& bodies, std::uint32_t a,
                                                std::uint32_t b) {
  if (!touched_before(bodies, a, b))
    events_.push_back(Moment::event(0, a, b, Change::begun_by_edit));
}

// A loop of its own, so that the roots and divisions of several events overlap.
[[gnu::flatten]] void ImpactPass::find_places(const Bodies& bodies, PageWriter& pages) {
  auto* const room = reinterpret_cast<Place*>(pages.room(events_.size() * sizeof(Place)));
  Place* next = room;
  for (Moment& moment : events_) {
    if (moment.change() == Change::begun_by_edit) continue;  // Its bodies may not have been read.
    const std::uint32_t a = moment.first();
    const std::uint32_t b = moment.second();
    const auto place_between = [&](const Solid& first, const Solid& second) {
      return place_of(first, bodies.path(a), second, bodies.path(b), moment.fraction);
    };
    *next = bodies.has_radius(a) && bodies.has_radius(b)
                ? place_between(bodies.sphere(a), bodies.sphere(b))
                : place_between(bodies.solid(a), bodies.solid(b));
    moment.place = next++;
  }
  pages.advance((next - room) * sizeof(Place));
}

void ImpactPass::sweep_gate(const Scene& scene, const Suspect& suspect) {
  const Bodies& bodies = scene.bodies;
  const std::uint32_t body = suspect.a;
  const GateDef& gate = scene.gates.def(suspect.b);
  const bool was_on_line = side_of(gate, bodies.start(body)) == 0;
  int came_from = was_on_line ? remembered_side(scene, suspect.b, body) : 0;
  const auto passage = pass_gate(gate, bodies.start(body), bodies.target(body), came_from);
  const bool crosses = passage && selects(gate.mask, bodies.filter(body));
  const bool arrives = !was_on_line && came_from != 0;
  if ((!crosses && !arrives) || !first_to_meet(pieces_of(scene, body), suspect.piece_a,
                                               Pieces(gate, scene.grain), suspect.piece_b)) {
    return;
  }
  if (crosses) {
    crossings_.push_back(Moment::crossing(passage->fraction, suspect.b, body, passage->direction));
  } else {
    straddlers_.push_back({suspect.b, body, came_from});
  }
}

void ImpactPass::review(const Bodies& bodies, std::span<const Contact> contacts,
                        const BitSet* awake, Writer& writer, Findings& out) {
  for (std::size_t begin = 0; begin < contacts.size(); begin += round_size) {
    const std::span<const Contact> round =
        contacts.subspan(begin, std::min(round_size, contacts.size() - begin));
    if (awake != nullptr) {
      writer.add_contacts(out.sure_contacts, round.size(), [&](std::size_t n, Contact& contact) {
        contact = round[n];
        return !awake->test(contact.a) && !awake->test(contact.b);
      });
    }
    if (!bodies.any_edited()) continue;
    for (const auto [a, b] : round) {
      if ((bodies.edited().test(a) || bodies.edited().test(b)) && !touch_at_start(bodies, a, b)) {
        events_.push_back(Moment::event(0, a, b, Change::ended_by_edit));
      }
    }
    out.events.drain(writer.pages, events_);
  }
}

bool stays_on_line(const Bodies& bodies, const Gates& gates, const Straddler& straddler) {
  return bodies.live().test(straddler.body) && !was_teleported(bodies, straddler.body) &&
         side_of(gates.def(straddler.gate), bodies.target(straddler.body)) == 0;
}

}  // namespace jostle::detail
