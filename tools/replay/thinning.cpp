#include "replay/thinning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace jostle::replay {

Vec3 middle_of(std::span<const Vec3> points) {
  if (points.empty()) return {};
  const auto median = [&](double Vec3::*axis) {
    std::vector<double> values;
    values.reserve(points.size());
    for (const Vec3& point : points) values.push_back(point.*axis);
    std::nth_element(values.data(), &values[values.size() / 2], values.data() + values.size());
    return values[values.size() / 2];
  };
  return {median(&Vec3::x), median(&Vec3::y), 0};
}

std::vector<std::uint32_t> nearest_the_middle(std::span<const Vec3> points, std::size_t count) {
  std::vector<std::uint32_t> indices(points.size());
  std::iota(indices.begin(), indices.end(), 0U);
  if (count >= points.size()) return indices;
  const Vec3 middle = middle_of(points);
  const auto distance = [&](std::uint32_t i) {
    return std::max(std::abs(points[i].x - middle.x), std::abs(points[i].y - middle.y));
  };
  std::nth_element(indices.data(), &indices[count], indices.data() + indices.size(),
                   [&](std::uint32_t a, std::uint32_t b) { return distance(a) < distance(b); });
  indices.resize(count);
  std::sort(indices.begin(), indices.end());
  return indices;
}

std::size_t keep_longest(std::vector<Contact>& contacts) {
  if (contacts.size() <= max_events) return 0;
  const std::size_t dropped = contacts.size() - max_events;
  std::nth_element(
      contacts.data(), &contacts[max_events], contacts.data() + contacts.size(),
      [](const Contact& p, const Contact& q) { return p.end - p.begin > q.end - q.begin; });
  contacts.resize(max_events);
  return dropped;
}

std::vector<Count> thin_counts(std::span<const Count> counts) {
  constexpr std::size_t groups = 10'000;  // Several to a pixel on any screen.
  const std::size_t size = counts.size() / groups + 1;
  std::vector<Count> kept;
  for (std::size_t first = 0; first < counts.size(); first += size) {
    const auto group = counts.subspan(first, std::min(size, counts.size() - first));
    const Count& peak =
        *std::max_element(group.begin(), group.end(),
                          [](const Count& a, const Count& b) { return a.value < b.value; });
    kept.push_back(peak);
    if (&peak != &group.back()) kept.push_back(group.back());
  }
  return kept;
}

void finish_thinning(Replay& replay, Thinning thinning) {
  using std::to_string;
  if (thinning.bodies_drawn < thinning.bodies) {
    replay.notices.push_back("Thinned: " + to_string(thinning.bodies_drawn) + " of " +
                             to_string(thinning.bodies) +
                             " bodies are drawn and listed. The charts count all.");
  }
  if (thinning.stride > 1) {
    replay.notices.push_back("Thinned: motion is drawn from one sample in " +
                             to_string(thinning.stride) + ". Event times come from all samples.");
  }
  thinning.contacts_dropped += keep_longest(replay.contacts);
  if (thinning.contacts_dropped > 0) {
    replay.notices.push_back("Thinned: the " + to_string(thinning.contacts_dropped) +
                             " shortest contacts are in the chart, but not listed or drawn red.");
  }
  if (replay.crossings.size() > max_events) {
    replay.notices.push_back("Thinned: the last " +
                             to_string(replay.crossings.size() - max_events) +
                             " crossings are in the chart, but not listed.");
    replay.crossings.resize(max_events);
  }
}

}  // namespace jostle::replay
