#pragma once

#include <functional>
#include <initializer_list>
#include <jostle/world.hpp>
#include <string>

namespace support {

/// Throws a Mismatch unless the call throws InvalidInput with each of `words` in its message,
/// in any letter case.
void require_rejected(const std::string& name, const std::initializer_list<std::string>& words,
                      const std::function<void()>& call);

/// A number that is no coordinate and no size, and how a message should spell it.
struct BadNumber {
  double value;
  const char* text;
};

/// NaN, the infinities, and lengths past the limit.
std::span<const BadNumber> bad_numbers();

/// What to make bad calls on. Those that are left empty are skipped.
struct Victims {
  jostle::BodyId movable{}, fixed{};
  jostle::BodyId removed{};  ///< Its index is not free yet.
  jostle::BodyId expired{};  ///< Its index is free, or in use again.
  jostle::GateId removed_gate{};
};

/// Makes every kind of invalid call on the world, and requires that each is rejected.
void make_bad_calls(jostle::World& world, const Victims& victims);

}  // namespace support
