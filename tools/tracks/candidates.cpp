#include "tracks/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <jostle/world.hpp>

namespace jostle::tracks {
namespace {

// Up to this many, comparing all pairs is faster than setting up a World.
constexpr std::size_t few_bounds = 200;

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

// The widest of the gaps between two bounds along the axes. Free of branches, which would be
// unpredictable.
double separation(const Bounds& a, const Bounds& b) {
  return std::max({a.min.x - b.max.x, b.min.x - a.max.x, a.min.y - b.max.y, b.min.y - a.max.y,
                   a.min.z - b.max.z, b.min.z - a.max.z});
}

}  // namespace

Presence::Presence(const Tracks& tracks, std::span<const std::uint32_t> by_start,
                   std::optional<double> radius)
    : tracks_(tracks), by_start_(by_start), radius_(radius) {}

double Presence::start_of(std::size_t arrival) const {
  return tracks_.time[tracks_.runs[by_start_[arrival]].first];
}

std::optional<double> Presence::advance_to(double time) {
  std::erase_if(members_, [&](const Member& member) { return member.end < time; });
  if (!members_.empty()) return time;
  return arrival_of(1);
}

std::optional<double> Presence::arrival_of(std::size_t count) const {
  if (arrived_ + count > by_start_.size()) return std::nullopt;
  return start_of(arrived_ + count - 1);
}

void Presence::load(Window window) {
  for (; arrived_ > 0 && start_of(arrived_ - 1) > window.end; --arrived_) members_.pop_back();
  for (; arrived_ < by_start_.size() && start_of(arrived_) <= window.end; ++arrived_) {
    const Run& run = tracks_.runs[by_start_[arrived_]];
    members_.push_back({by_start_[arrived_], run.first, run.last, tracks_.time[run.last]});
  }

  const std::vector<double>& time = tracks_.time;
  samples_.clear();
  bounds_.clear();
  starts_.assign(1, 0);
  samples_inside_ = 0;
  for (Member& member : members_) {
    while (member.sample < member.last && time[member.sample + 1] < window.begin) ++member.sample;
    for (std::size_t i = member.sample; i <= member.last; ++i) {
      samples_.push_back({time[i], tracks_.position(i), radius_ ? *radius_ : tracks_.radius[i]});
      if (time[i] > window.end) break;
      samples_inside_ += time[i] >= window.begin ? 1 : 0;
    }
    starts_.push_back(samples_.size());
    bounds_.push_back(swept_bounds(samples(bounds_.size()), window));
  }
}

std::vector<Contact> overlapping_pairs(std::span<const Bounds> bounds, std::size_t max_pairs) {
  if (bounds.size() <= few_bounds) {
    std::vector<Contact> pairs;
    for (std::uint32_t a = 0; a < bounds.size(); ++a) {
      for (std::uint32_t b = a + 1; b < bounds.size(); ++b) {
        if (separation(bounds[a], bounds[b]) <= 0) pairs.push_back({a, b});
      }
    }
    return pairs;
  }
  std::vector<BodyDef> boxes;
  boxes.reserve(bounds.size());
  for (const auto& [low, high] : bounds) {
    boxes.push_back(
        {.shape = Shape::box({high.x - low.x, high.y - low.y, high.z - low.z}),
         .position = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2}});
  }
  World world({.max_pairs = max_pairs});
  world.add_all(boxes);
  world.step(0);
  return {world.contacts().begin(), world.contacts().end()};
}

}  // namespace jostle::tracks
