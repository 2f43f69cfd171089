#include "impact/impact_pass.hpp"

#include "broad_phase/proxy.hpp"
#include "geometry/contact.hpp"
#include "geometry/gate_line.hpp"

namespace jostle::detail {
namespace {

// Output is gathered for this many pairs at a time.
constexpr std::size_t round_size = 1024;
static_assert(round_size <= Chain<Contact>::max_run);
// Each pair misses the cache about six times. This many pairs ahead keeps the memory busy.
constexpr std::size_t lookahead = 16;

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
    scene.bodies.prefetch(suspect.a);
    if ((suspect.tags & tag::gate) == 0) scene.bodies.prefetch(suspect.b);
  };
  for (const Suspect& suspect : suspects.first(std::min(lookahead, suspects.size())))
    prefetch(suspect);

  std::size_t touching = 0;
  for (std::size_t begin = 0; begin < suspects.size(); begin += round_size) {
    for (std::size_t n = begin; n < std::min(begin + round_size, suspects.size()); ++n) {
      if (n + lookahead < suspects.size()) prefetch(suspects[n + lookahead]);
      if ((suspects[n].tags & tag::gate) != 0) {
        sweep_gate(scene, suspects[n]);
      } else if (sweep_pair(scene, suspects[n])) {
        ++touching;
      }
    }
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

bool ImpactPass::sweep_pair(const Scene& scene, const Suspect& suspect) {
  const Bodies& bodies = scene.bodies;
  const std::uint32_t a = suspect.a;
  const std::uint32_t b = suspect.b;
  if ((suspect.tags & tag::filtered) != 0 && !can_pair(bodies.filter(a), bodies.filter(b)))
    return false;
  const std::optional<Touch> touch =
      suspect.surely_touching
          ? Touch{0, 1, true, true}
          : sweep_solids(bodies.solid(a), bodies.solid(b), bodies.start(b) - bodies.start(a),
                         bodies.target(b) - bodies.target(a));
  if (!touch) return false;
  if ((suspect.tags & tag::turned) != 0 &&
      !first_to_meet(pieces_of(scene, a), suspect.piece_a, pieces_of(scene, b), suspect.piece_b)) {
    return false;
  }

  if (!touch->at_start) {
    events_.push_back(Moment::event(touch->enter, a, b, Change::begun));
  } else if ((suspect.tags & tag::edited) != 0 && !touched_before(bodies, a, b)) {
    events_.push_back(Moment::event(0, a, b, Change::begun_by_edit));
  }
  if (touch->at_end) {
    contacts_.push_back({a, b});
  } else {
    events_.push_back(Moment::event(touch->exit, a, b, Change::ended));
  }
  return true;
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
