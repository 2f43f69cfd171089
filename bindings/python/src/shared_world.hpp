#pragma once

#include <cstdint>
#include <jostle/jostle.hpp>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

#include "arrays.hpp"
#include "without_gil.hpp"

namespace jostle::python {

/// A world whose bodies and gates go by index alone.
struct IndexedWorld : World {
  using World::World;

  [[nodiscard]] bool has_body(std::int64_t index) const {
    return index >= 0 && std::cmp_less(index, slot_count()) &&
           contains(id_at(static_cast<std::uint32_t>(index)));
  }

  [[nodiscard]] BodyId live_id(std::int64_t index) const {
    if (has_body(index)) return id_at(static_cast<std::uint32_t>(index));
    throw InvalidInput("body " + std::to_string(index) + " was removed or never added");
  }

  std::unordered_map<std::int64_t, GateId> gates;
};

/// A world that any Python thread may call. Their calls take turns.
class SharedWorld {
 public:
  explicit SharedWorld(IndexedWorld world) : world_(std::move(world)) {}

  /// Runs `job` without the GIL. Nobody waits for the lock while holding the GIL, or for the GIL
  /// while holding the lock, so the two cannot deadlock.
  template <class Job>
  auto work(const Job& job) {
    const WithoutGil released;
    const std::scoped_lock turn(mutex_);
    return job(world_);
  }

 private:
  IndexedWorld world_;
  std::mutex mutex_;
};

/// Makes a method out of a function whose first parameter is the world.
template <class Result, class Owner, class... Arguments>
auto method(Result (*function)(Owner&, Arguments...)) {
  return [function](SharedWorld& self, Arguments... arguments) {
    return self.work([&](IndexedWorld& world) { return function(world, arguments...); });
  };
}

using WorldClass = nb::class_<SharedWorld>;

void bind_edits(WorldClass& world_class);
void bind_results(WorldClass& world_class);
void bind_queries(WorldClass& world_class);

/// Row `row` of sizes and of quaternions.
Shape box_at(const Array& sizes, const Array& orientations, std::size_t row);

}  // namespace jostle::python
