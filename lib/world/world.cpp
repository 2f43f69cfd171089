#include "geometry/contact.hpp"
#include "storage/rows.hpp"
#include "support/checks.hpp"
#include "world/state.hpp"

namespace jostle {

using namespace detail;

namespace {

const WorldDef& checked(const WorldDef& def) {
  check_reach("World: threads", def.threads);
  check_finite("World: start_time", def.start_time);
  return def;
}

[[noreturn]] void throw_moved_from() { throw InvalidInput("this World was moved from"); }

std::uint32_t check_destination(const char* id_name, const char* point_name, const Bodies& bodies,
                                BodyId id, Vec3 position) {
  const std::uint32_t i = bodies.index_of(id_name, id);
  if (!in_range(position)) throw_bad_point(point_name + std::to_string(i), position);
  return i;
}

}  // namespace

World::World(const WorldDef& def) : state_(std::make_unique<WorldState>(checked(def))) {}
World::World(const World& other) : state_(std::make_unique<WorldState>(other.state())) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (this != &other) state_ = std::make_unique<WorldState>(other.state());
  return *this;
}

WorldState& World::state() {
  if (!state_) throw_moved_from();
  return *state_;
}

const WorldState& World::state() const {
  if (!state_) throw_moved_from();
  return *state_;
}

BodyId World::add(const BodyDef& def) {
  check_point("add: position", def.position);
  BodyId id;
  state().bodies.add("add", {&def, 1}, &id);
  return id;
}

std::vector<BodyId> World::add_all(std::span<const BodyDef> defs) {
  state().bodies.check_room("add_all", defs.size());
  std::vector<BodyId> ids(defs.size());
  state().bodies.add("add_all", defs, ids.data());
  return ids;
}

void World::remove(BodyId id) { state().bodies.remove(state().bodies.index_of("remove: id", id)); }

void World::teleport(BodyId id, Vec3 position) {
  Bodies& bodies = state().bodies;
  bodies.teleport(
      check_destination("teleport: id", "teleport: position of body ", bodies, id, position),
      position);
}

void World::teleport_all(std::span<const Vec3> positions) { teleport_all(view_of(positions)); }

void World::teleport_all(const Positions& positions) {
  Team team(state().executor);
  state().bodies.teleport_all(Access::rows(positions), state().kernels, team);
}

void World::set_shape(BodyId id, Shape shape) {
  state().bodies.set_shape(state().bodies.index_of("set_shape: id", id), shape);
}

void World::set_filter(BodyId id, std::uint64_t layers, std::uint64_t mask) {
  state().bodies.set_filter(state().bodies.index_of("set_filter: id", id), {layers, mask});
}

void World::move_to(BodyId id, Vec3 position) {
  Bodies& bodies = state().bodies;
  const std::uint32_t i =
      check_destination("move_to: id", "move_to: position of body ", bodies, id, position);
  if (!bodies.movable().test(i)) {
    throw InvalidInput("move_to: body " + std::to_string(i) + " is fixed; only teleport moves it");
  }
  bodies.move_to(i, position);
}

void World::move_all(std::span<const Vec3> positions) { move_all(view_of(positions)); }

void World::move_all(const Positions& positions) {
  Team team(state().executor);
  state().bodies.move_all(Access::rows(positions), state().kernels, team);
}

GateId World::add_gate(const GateDef& def) { return state().gates.add(def); }
void World::remove_gate(GateId id) { state().gates.remove(id); }

double World::time() const { return state().time; }
std::size_t World::body_count() const { return state().bodies.count(); }
std::size_t World::slot_count() const { return state().bodies.slots(); }
bool World::contains(BodyId id) const { return state().bodies.contains(id); }
InstructionSet World::instruction_set() const { return state().kernels.instruction_set; }
int World::thread_count() const { return state().executor.concurrency(); }

BodyId World::id_at(std::uint32_t index) const {
  const Bodies& bodies = state().bodies;
  if (index >= bodies.slots()) {
    throw InvalidInput("id_at: index is " + std::to_string(index) + ", but slot_count() is " +
                       std::to_string(bodies.slots()));
  }
  return bodies.issued(bodies.id(index)) ? bodies.id(index) : BodyId{};
}

Vec3 World::position(BodyId id) const {
  return state().bodies.start(state().bodies.index_of("position: id", id));
}

std::uint64_t World::user_data(BodyId id) const {
  const Bodies& bodies = state().bodies;
  if (!bodies.issued(id)) bodies.throw_stale("user_data: id", id);
  return bodies.user_data(id.index);
}

BodyDef World::body(BodyId id) const {
  const Bodies& bodies = state().bodies;
  const std::uint32_t i = bodies.index_of("body: id", id);
  return {bodies.shape(i),           bodies.start(i),
          bodies.has(i, tag::fixed), bodies.has(i, Bodies::trigger),
          bodies.filter(i).layers,   bodies.filter(i).mask,
          bodies.user_data(i)};
}

std::span<const Contact> World::contacts() const { return state().results.contacts; }
std::span<const Event> World::events() const { return state().results.events; }
std::span<const Crossing> World::crossings() const { return state().results.crossings; }
std::span<const std::uint8_t> World::touching() const { return state().results.touching; }
StepStats World::stats() const { return state().stats; }

bool World::is_touching(BodyId id) const {
  const std::uint32_t i = state().bodies.index_of("is_touching: id", id);
  return i < touching().size() && touching()[i] != 0;
}

std::vector<ContactDetail> World::contact_details() const {
  std::vector<ContactDetail> details(contacts().size());
  contact_details(details);
  return details;
}

void World::contact_details(std::span<ContactDetail> out) const {
  constexpr std::size_t details_per_task = 4096;
  constexpr std::size_t pairs_ahead = 12;
  const std::span<const Contact> pairs = contacts();
  check_rows("contact_details: out", out.size(), pairs.size(), "contacts().size()");
  const Bodies& bodies = state().bodies;
  Team(state().executor)
      .for_ranges(pairs.size(), details_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) {
          if (n + pairs_ahead < end) {
            bodies.prefetch_still(pairs[n + pairs_ahead].a);
            bodies.prefetch_still(pairs[n + pairs_ahead].b);
          }
          const Settled a = bodies.settled(pairs[n].a);
          const Settled b = bodies.settled(pairs[n].b);
          const Manifold where = manifold(a.solid, b.solid, b.position - a.position);
          out[n] = {std::max(0.0, -where.distance), a.position + where.point, where.normal};
        }
      });
}

}  // namespace jostle
