#include "impact/edit_review.hpp"

#include "geometry/images.hpp"

namespace jostle::detail {
namespace {

// The bodies of this many contacts are fetched together, and then tested.
constexpr std::size_t round_size = 32;

/// The same test, in a copy that knows both kinds at compile time.
bool spheres_touch(const Space& space, double radius_a, Vec3 a, double radius_b, Vec3 b) {
  return touching_in(space, {.radius = radius_a}, a, {.radius = radius_b}, b);
}

bool are_spheres(const Bodies& bodies, std::uint32_t a, std::uint32_t b) {
  return bodies.kind(a) == Kind::sphere && bodies.kind(b) == Kind::sphere;
}

bool touch_at_start(const Store& store, std::uint32_t a, std::uint32_t b) {
  const Bodies& bodies = store.bodies;
  if (!store.ids.live().test(a) || !store.ids.live().test(b) ||
      !can_pair(bodies.filter(a), bodies.filter(b)))
    return false;
  const Vec3 &first = store.motion.start(a), &second = store.motion.start(b);
  return are_spheres(bodies, a, b)
             ? spheres_touch(store.space, bodies.radius(a), first, bodies.radius(b), second)
             : touching_in(store.space, bodies.solid(a), first, bodies.solid(b), second);
}

JOSTLE_FLATTEN void end_broken(const Store& store, std::span<const Contact> contacts,
                               Writer& writer, Findings& out) {
  std::array<Contact, round_size> edited;
  std::size_t count = 0;
  for (const Contact contact : contacts) {
    edited[count] = contact;
    count +=
        store.journal.edited().test(contact.a) || store.journal.edited().test(contact.b) ? 1 : 0;
  }
  for (const auto [a, b] : std::span(edited).first(count)) {
    for (const std::uint32_t i : {a, b}) {
      prefetch(store.motion.start(i));
      store.bodies.prefetch(i);
    }
  }
  out.events.append(writer.pages, count, [&](BriefEvent* first) {
    BriefEvent* event = first;
    for (auto [a, b] : std::span(edited).first(count)) {
      if (store.bodies.rank(b) < store.bodies.rank(a)) std::swap(a, b);
      if (!touch_at_start(store, a, b))
        *event++ = BriefEvent::of_pair(0, a, b, Change::ended_by_edit);
    }
    return event - first;
  });
}

}  // namespace

JOSTLE_FLATTEN bool touched_before(const Store& store, std::uint32_t a, std::uint32_t b) {
  if (!store.journal.existed().test(a) || !store.journal.existed().test(b)) return false;
  if (!can_pair(store.settled_filter(a), store.settled_filter(b))) return false;
  const Journal& journal = store.journal;
  const Vec3 &first = store.settled_position(a), &second = store.settled_position(b);
  if (journal.old_collider(a) != nullptr || journal.old_collider(b) != nullptr ||
      !are_spheres(store.bodies, a, b))
    return touching_in(store.space, store.settled(a).solid, first, store.settled(b).solid, second);
  const auto radius = [&](std::uint32_t i) {
    return journal.old_radius(i) != nullptr ? *journal.old_radius(i) : store.bodies.radius(i);
  };
  return spheres_touch(store.space, radius(a), first, radius(b), second);
}

void review_contacts(const Store& store, std::span<const Contact> contacts, const BitSet* awake,
                     Writer& writer, Findings& out) {
  const auto in_rounds = [&](std::size_t size, const auto& visit) {
    for (std::size_t begin = 0; begin < contacts.size(); begin += size)
      visit(contacts.subspan(begin, std::min(size, contacts.size() - begin)));
  };
  if (awake != nullptr) {
    in_rounds(Chain<Contact>::max_run / 8, [&](std::span<const Contact> round) {
      writer.add_contacts(out.sure_contacts, round.size(), [&](std::size_t n, Contact& contact) {
        contact = round[n];
        return !awake->test(contact.a) && !awake->test(contact.b);
      });
    });
  }
  if (store.journal.any_edited())
    in_rounds(round_size,
              [&](std::span<const Contact> round) { end_broken(store, round, writer, out); });
}

}  // namespace jostle::detail
