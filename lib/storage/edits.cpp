// Edits keep what they replace until the next step, which compares the two states, and queries go
// on seeing the old one.
#include "storage/bodies.hpp"

namespace jostle::detail {

void Bodies::teleport(std::uint32_t i, Vec3 position) {
  if (has(i, existed)) old_position_.use(slots());
  place(i, position);
  any_edited_ = true;
}

void Bodies::set_shape(std::uint32_t i, const Shape& shape) {
  const Solid next = solid_of(shape);
  half_.prepare(slots(), next.half);
  orientation_.prepare(slots(), next.orientation);
  remember_style(i);
  write_shape(i, next, shape.kind() == ShapeKind::box);
}

void Bodies::set_filter(std::uint32_t i, const Filter& filter) {
  filter_.prepare(slots(), filter);
  remember_style(i);
  write_filter(i, filter);
}

const Bodies& Bodies::settled_state(std::optional<Bodies>& storage) const {
  if (!any_edited_) return *this;
  Bodies& copy = storage.emplace(*this);
  for (std::size_t w = 0; w < edited_.word_count(); ++w) {
    for_each_bit(w, edited_.words()[w], [&](std::uint32_t i) {
      copy.live_.reset(i);
      if (!has(i, existed)) return;
      const Settled body = settled(i);
      copy.live_.set(i);
      copy.start_[i] = body.position;
      copy.write_shape(i, body.solid, !body.solid.is_ball());
      copy.write_filter(i, body.filter);
    });
  }
  return copy;
}

// Touches only this body's rows and words, so that teleport_all can call it in parallel.
void Bodies::place(std::uint32_t i, Vec3 position) {
  moved_.reset(i);
  if (position != start_[i]) {
    if (has(i, existed) && !has(i, teleported)) old_position_.set(i, start_[i]);
    flags_[i] |= teleported | tag::edited;
    edited_.set(i);
    start_[i] = position;
  }
  target_[i] = start_[i];
}

void Bodies::remember_style(std::uint32_t i) {
  if (has(i, existed) && !has(i, restyled)) {
    old_style_row_.use(slots());
    old_styles_.push_back({solid(i), filter_[i]});
    old_style_row_.set(i, static_cast<std::uint32_t>(old_styles_.size() - 1));
    flags_[i] |= restyled;
  }
  mark_edited(i);
}

void Bodies::write_shape(std::uint32_t i, const Solid& solid, bool is_box) {
  radius_[i] = solid.radius;
  half_.set(i, solid.half);
  orientation_.set(i, solid.orientation);
  set_flag(i, tag::turned, solid.turned);
  set_flag(i, box, is_box);
  if (!solid.is_ball() && !has(i, tag::fixed)) had_moving_boxes_ = true;
}

void Bodies::write_filter(std::uint32_t i, const Filter& filter) {
  filter_.set(i, filter);
  filter.layers != 0 && filter.mask != 0 ? sociable_.set(i) : sociable_.reset(i);
  // Two bodies that are each in some layer and accept all layers always pair.
  set_flag(i, tag::filtered, filter.layers == 0 || filter.mask != all_layers);
}

void Bodies::set_flag(std::uint32_t i, unsigned flag, bool on) {
  flags_[i] = static_cast<std::uint16_t>(on ? flags_[i] | flag : flags_[i] & ~flag);
}

void Bodies::mark_edited(std::uint32_t i) {
  flags_[i] |= tag::edited;
  edited_.set(i);
  any_edited_ = true;
}

}  // namespace jostle::detail
