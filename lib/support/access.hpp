#pragma once

#include <array>
#include <jostle/world.hpp>

namespace jostle::detail {

/// What a Positions holds.
struct Rows {
  std::array<const std::byte*, 3> columns;  // Null: all 0.
  std::size_t count;
  std::ptrdiff_t stride;
  bool floats;
};

/// The library's way into the private parts of its public types.
struct Access {
  static Rows rows(const Positions& view) {
    const auto bytes = [](const void* column) { return static_cast<const std::byte*>(column); };
    return {
        {bytes(view.x_), bytes(view.y_), bytes(view.z_)}, view.rows_, view.stride_, view.floats_};
  }

  template <class T>
  static Bytes& offsets(Lists<T>& lists) {
    return lists.offsets_;
  }
  template <class T>
  static Bytes& values(Lists<T>& lists) {
    return lists.values_;
  }

  static const WorldState& state(const World& world) { return world.state(); }
};

}  // namespace jostle::detail
