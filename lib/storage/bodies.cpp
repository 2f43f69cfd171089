#include "storage/bodies.hpp"

#include <string>

#include "support/checks.hpp"

namespace jostle::detail {

void Bodies::check_room(const char* caller, std::size_t count) const {
  if (count <= max_bodies - slots() + free_count_) return;
  throw LimitExceeded(std::string(caller) + ": " + std::to_string(count) +
                      " more bodies would exceed max_bodies, which is " +
                      std::to_string(max_bodies));
}

void Bodies::add(const char* caller, std::span<const BodyDef> defs, BodyId* ids) {
  check_room(caller, defs.size());
  const std::size_t reused = std::min(defs.size(), free_count_);
  const std::size_t total = slots() + defs.size() - reused;
  reserve(total);
  if (reused > 0) generation_.use(total);
  for (const BodyDef& def : defs) {
    if (!in_range(def.position)) {
      throw_bad_row(std::string(caller) + ": position", &def - defs.data(), def.position);
    }
    const Solid solid = solid_of(def.shape);
    half_.prepare(total, solid.half);
    orientation_.prepare(total, solid.orientation);
    filter_.prepare(total, {def.layers, def.mask});
    user_data_.prepare(total, def.user_data);
  }

  auto fresh = static_cast<std::uint32_t>(slots());
  resize(total);
  for (const BodyDef& def : defs) {
    const std::uint32_t i = free_count_ > 0 ? take_free_slot() : fresh++;
    flags_[i] = (def.fixed ? tag::fixed : 0) | (def.trigger ? trigger : 0);
    had_triggers_ = had_triggers_ || def.trigger;
    start_[i] = target_[i] = def.position;
    write_shape(i, solid_of(def.shape), def.shape.kind() == ShapeKind::box);
    write_filter(i, {def.layers, def.mask});
    user_data_.set(i, def.user_data);
    live_.set(i);
    def.fixed ? fixed_.set(i) : fixed_.reset(i);
    if (!def.fixed) movable_.set(i);
    mark_edited(i);
    *ids++ = id(i);
  }
  count_ += defs.size();
}

void Bodies::remove(std::uint32_t i) {
  live_.reset(i);
  sociable_.reset(i);
  movable_.reset(i);
  moved_.reset(i);
  target_[i] = start_[i];
  removed_.set(i);
  mark_edited(i);
  --count_;
  ++removed_count_;
}

void Bodies::throw_stale(const char* name, BodyId id) const {
  const char* cause = id.generation == 0    ? "generation 0 means no body"
                      : id.index >= slots() ? "this world never issued that index"
                                            : "that id is stale: the body was removed";
  throw InvalidInput(std::string(name) + " is {index " + std::to_string(id.index) +
                     ", generation " + std::to_string(id.generation) + "}, but " + cause);
}

Shape Bodies::shape(std::uint32_t i) const {
  return has(i, box) ? Shape::box(half_[i] * 2, orientation_[i]) : Shape::sphere(radius_[i]);
}

BodyColumns Bodies::columns(bool moving) const {
  const auto doubles = [](const Vec3* rows) { return reinterpret_cast<const double*>(rows); };
  return {doubles(start_.data()), doubles(moving ? target_.data() : start_.data()),
          radius_.data(),         doubles(half_.data()),
          flags_.data(),          fixed_.words()};
}

void Bodies::reserve(std::size_t slots) {
  const auto reserve_each = [slots](auto&... columns) { (columns.reserve(slots), ...); };
  reserve_each(start_, target_, radius_, flags_, half_, orientation_, filter_, user_data_,
               generation_, old_position_, old_style_row_, live_, fixed_, sociable_, movable_,
               moved_, edited_, removed_, retiring_, free_);
}

void Bodies::resize(std::size_t slots) {
  const auto resize_each = [slots](auto&... columns) { (columns.resize(slots), ...); };
  resize_each(start_, target_, radius_, flags_, half_, orientation_, filter_, user_data_,
              generation_, old_position_, old_style_row_, live_, fixed_, sociable_, movable_,
              moved_, edited_, removed_, retiring_, free_);
}

std::uint32_t Bodies::take_free_slot() {
  while (free_.words()[first_free_word_] == 0) ++first_free_word_;
  const auto i = static_cast<std::uint32_t>(first_free_word_ * word_bits +
                                            std::countr_zero(free_.words()[first_free_word_]));
  free_.reset(i);
  --free_count_;
  generation_.set(i, std::max(generation_[i] + 1, 1U));
  return i;
}

}  // namespace jostle::detail
