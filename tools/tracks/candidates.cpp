#include "tracks/candidates.hpp"

#include <algorithm>
#include <jostle/world.hpp>

namespace jostle::tracks {
namespace {

// Up to this many, a sweep along x is faster than setting up a World.
constexpr std::size_t few_bounds = 500;
// A strip's World and samples then take about 20 MB.
constexpr std::size_t strip_size = 16'000;
// Enough to place the cuts within about a fifth of a strip.
constexpr std::size_t probes_per_strip = 32;

// Where the bounds start along the axis, for an even sample of them, in order.
std::vector<double> probe(std::span<const Bounds> bounds, double Vec3::*axis, std::size_t count) {
  std::vector<double> starts(count);
  for (std::size_t i = 0; i < count; ++i) starts[i] = bounds[i * bounds.size() / count].min.*axis;
  std::sort(starts.begin(), starts.end());
  return starts;
}

double middle_half(const std::vector<double>& sorted) {
  return sorted[sorted.size() * 3 / 4] - sorted[sorted.size() / 4];
}

std::vector<Contact> pairs_among_few(std::span<const Bounds> bounds, const Strip& strip) {
  std::vector<std::pair<double, std::uint32_t>> by_x;
  for (std::uint32_t i = 0; i < strip.size(); ++i)
    by_x.emplace_back(bounds[strip[i].index].min.x, i);
  std::sort(by_x.begin(), by_x.end());
  std::vector<Contact> pairs;
  for (auto first = by_x.begin(); first != by_x.end(); ++first) {
    const Bounds& a = bounds[strip[first->second].index];
    for (auto second = first + 1; second != by_x.end() && second->first <= a.max.x; ++second) {
      const Bounds& b = bounds[strip[second->second].index];
      const double gap =
          std::max({a.min.y - b.max.y, b.min.y - a.max.y, a.min.z - b.max.z, b.min.z - a.max.z});
      if (gap > 0 || (strip[first->second].is_guest && strip[second->second].is_guest)) continue;
      pairs.push_back({first->second, second->second});
    }
  }
  return pairs;
}

}  // namespace

std::vector<Strip> cut_into_strips(std::span<const Bounds> bounds) {
  std::vector<Strip> strips(bounds.size() / strip_size + 1);
  double Vec3::*axis = &Vec3::x;
  std::vector<double> cuts;
  if (strips.size() > 1) {
    const std::vector<double> xs = probe(bounds, &Vec3::x, strips.size() * probes_per_strip);
    const std::vector<double> ys = probe(bounds, &Vec3::y, xs.size());
    if (middle_half(ys) > middle_half(xs)) axis = &Vec3::y;
    for (std::size_t i = probes_per_strip; i < xs.size(); i += probes_per_strip) {
      cuts.push_back(axis == &Vec3::x ? xs[i] : ys[i]);
    }
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  }
  for (std::uint32_t i = 0; i < bounds.size(); ++i) {
    auto strip = static_cast<std::size_t>(
        std::upper_bound(cuts.begin(), cuts.end(), bounds[i].min.*axis) - cuts.begin());
    strips[strip].push_back({i, false});
    while (strip < cuts.size() && cuts[strip] <= bounds[i].max.*axis) {
      strips[++strip].push_back({i, true});
    }
  }
  return strips;
}

std::vector<Contact> overlapping_pairs(std::span<const Bounds> bounds, const Strip& strip,
                                       std::size_t max_pairs) {
  if (strip.size() <= few_bounds) return pairs_among_few(bounds, strip);
  constexpr std::uint64_t residents = 1, guests = 2;
  std::vector<BodyDef> boxes;
  boxes.reserve(strip.size());
  for (std::size_t i = 0; i < strip.size(); ++i) {
    if (i + lookahead < strip.size()) {
      __builtin_prefetch(&bounds[strip[i + lookahead].index].min.x);
      __builtin_prefetch(&bounds[strip[i + lookahead].index].max.z);
    }
    const StripMember& member = strip[i];
    const auto& [low, high] = bounds[member.index];
    boxes.push_back({.shape = Shape::box({high.x - low.x, high.y - low.y, high.z - low.z}),
                     .position = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2},
                     .layers = member.is_guest ? guests : residents,
                     .mask = member.is_guest ? residents : all_layers});
  }
  World world({.threads = 1, .max_pairs = max_pairs});
  world.add_all(boxes);
  world.step(0);
  return {world.contacts().begin(), world.contacts().end()};
}

}  // namespace jostle::tracks
