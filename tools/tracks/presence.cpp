#include "tracks/presence.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::tracks {
namespace {

void include(Bounds& bounds, Vec3 p) {
  bounds.min = {std::min(bounds.min.x, p.x), std::min(bounds.min.y, p.y),
                std::min(bounds.min.z, p.z)};
  bounds.max = {std::max(bounds.max.x, p.x), std::max(bounds.max.y, p.y),
                std::max(bounds.max.z, p.z)};
}

double magnitude(Vec3 p) { return std::abs(p.x) + std::abs(p.y) + std::abs(p.z); }

Bounds swept_bounds(std::span<const Sample> samples, Window window) {
  const std::size_t last = samples.size() - 1;
  const Sample &front = samples.front(), &back = samples.back();
  const Vec3 start =
      front.time < window.begin ? position_at(front, samples[1], window.begin) : front.position;
  Bounds bounds{start, start};
  include(bounds, back.time > window.end ? position_at(samples[last - 1], back, window.end)
                                         : back.position);
  double radius = std::max(front.radius, back.radius);
  for (std::size_t i = 1; i < last; ++i) {
    include(bounds, samples[i].position);
    radius = std::max(radius, samples[i].radius);
  }
  // Thousands of times the rounding error of the interpolation, and of a box's center and size.
  const double rounding = 1e-12 * (radius + magnitude(bounds.min) + magnitude(bounds.max) +
                                   magnitude(front.position) + magnitude(back.position));
  const double reach = radius + rounding;
  return {{bounds.min.x - reach, bounds.min.y - reach, bounds.min.z - reach},
          {bounds.max.x + reach, bounds.max.y + reach, bounds.max.z + reach}};
}

}  // namespace

Presence::Presence(const Tracks& tracks, std::span<const std::uint32_t> by_start,
                   std::optional<double> radius)
    : tracks_(tracks), by_start_(by_start), radius_(radius) {}

double Presence::start_of(std::size_t arrival) const {
  return tracks_.time[tracks_.runs[by_start_[arrival]].first];
}

void Presence::admit_next() {
  const Run& run = tracks_.runs[by_start_[arrived_++]];
  members_.push_back({run, run.first, run.first, tracks_.time[run.first], tracks_.time[run.last]});
}

std::optional<double> Presence::advance_to(double time) {
  while (arrived_ < by_start_.size() && start_of(arrived_) <= time) {
    admit_next();
    if (members_.back().end < time) members_.pop_back();
  }
  std::erase_if(members_, [&](const Member& member) { return member.end < time; });
  if (!members_.empty()) return time;
  return arrival_of(1);
}

std::optional<double> Presence::arrival_of(std::size_t count) const {
  if (arrived_ + count > by_start_.size()) return std::nullopt;
  return start_of(arrived_ + count - 1);
}

void Presence::set_window(Window window) {
  for (; arrived_ > 0 && start_of(arrived_ - 1) > window.end; --arrived_) members_.pop_back();
  while (arrived_ < by_start_.size() && start_of(arrived_) <= window.end) admit_next();

  const std::vector<double>& time = tracks_.time;
  std::vector<Sample> samples;
  bounds_.resize(size());
  samples_inside_ = 0;
  for (std::size_t index = 0; index < size(); ++index) {
    auto& [run, from, to, start, end] = members_[index];
    while (from < run.last && time[from + 1] < window.begin) ++from;
    to = from;
    while (to < run.last && time[to] <= window.end) ++to;
    samples_inside_ += to - from + 1 - (time[from] < window.begin) - (time[to] > window.end);
    samples.clear();
    copy_samples(members_[index], samples);
    bounds_[index] = swept_bounds(samples, window);
  }
}

void Presence::copy_samples(const Member& member, std::vector<Sample>& out) const {
  for (std::size_t i = member.from; i <= member.to; ++i) {
    Sample& sample = out.emplace_back();
    sample.time = tracks_.time[i];
    sample.position = tracks_.position(i);
    sample.radius = radius_ ? *radius_ : tracks_.radius[i];
  }
}

void Presence::prefetch(const Member& member) const {
  for (const std::vector<double>* column : {&tracks_.time, &tracks_.x, &tracks_.y}) {
    __builtin_prefetch(&(*column)[member.from]);
    __builtin_prefetch(&(*column)[member.to]);
  }
}

}  // namespace jostle::tracks
