#include "query/neighbor_search.hpp"

#include <jostle/limits.hpp>

#include "broad_phase/proxy.hpp"

namespace jostle::detail {
namespace {

// No two points are this far apart, and its square is still a float.
constexpr double endless = 8 * max_length;
// The search for k neighbors starts this much wider than the last ones needed, so that it seldom
// has to be repeated, and widens by at least `growth` when it has.
constexpr double first_margin = 1.3;
constexpr double growth = 1.4;

float as_float(std::uint32_t bits) { return std::bit_cast<float>(bits); }

}  // namespace

double NeighborSearch::squared_distance(Vec3 center, std::uint32_t i) const {
  const Vec3 offset = bodies_.settled_position(i) - center;
  return dot(offset, offset);
}

template <bool WithDistances>
double NeighborSearch::collect(const Query& query, double radius, Buffer<std::uint32_t>& ids) {
  const Partition& partition = index_.partition();
  const std::size_t first = ids.size();
  double worst_error = 0;
  bool unsure = false;
  const Vec3 reach = splat(radius + radius * relative_padding + absolute_padding);
  partition.for_each_tile(
      {query.center - reach, query.center + reach}, query.tile, [&](std::uint32_t tile) {
        const Grid& grid = index_.grid(tile);
        if (grid.count == 0) return;
        const Vec3 local = query.center - partition.origin(tile);
        const double error = (largest(abs(local)) + radius) * length_error + least_error;
        worst_error = std::max(worst_error, error);
        ids.reserve(ids.size() + grid.count);
        NearPoints near{ids.end(), nullptr, 0, false};
        if constexpr (WithDistances) {
          squared_distances_.resize(ids.size());
          squared_distances_.reserve(ids.size() + grid.count);
          near.squared_distances = squared_distances_.end();
        }
        kernels_.search_points(
            grid,
            {{Proxy::narrow(local.x), Proxy::narrow(local.y), Proxy::narrow(local.z)},
             Proxy::narrow(std::max(radius - error, 0.0)),
             Proxy::narrow(radius + error),
             query.skipped},
            near);
        ids.resize(ids.size() + near.count);
        unsure = unsure || near.unsure;
      });
  if (!unsure) return worst_error;
  const auto too_far = [&](std::uint32_t i) {
    return squared_distance(query.center, i) > radius * radius;
  };
  ids.resize(std::remove_if(ids.begin() + first, ids.end(), too_far) - ids.begin());
  return infinity;  // The distances no longer line up with the ids.
}

void NeighborSearch::within(const Query& query, double radius, Buffer<std::uint32_t>& out) {
  collect<false>(query, std::min(radius, endless), out);
}

// How far the search starts changes its cost, never its result.
void NeighborSearch::nearest(const Query& query, std::uint32_t k, double radius,
                             Buffer<std::uint32_t>& out) {
  if (k == 0) return;
  radius = std::min(radius, endless);
  const double fallback = std::max(index_.partition().grain() / 4, least_radius);
  double reach = usual_reach_ > 0 ? usual_reach_ * first_margin : fallback;
  double error = 0;
  for (double factor = growth;; factor = std::min(factor * growth, 4.0)) {
    reach = std::min(reach, radius);
    found_.clear();
    error = collect<true>(query, reach, found_);
    if (found_.size() >= k || reach == radius) break;
    reach *= factor;
  }
  const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(k, found_.size()));
  if (count == 0) return;
  out.resize(out.size() + count);
  const std::optional<double> quick = rank_in_floats(count, error, out.end() - count);
  const double last = quick ? *quick : rank_in_doubles(query.center, count, out.end() - count);
  // An average, which one stray must not throw off for long.
  const double needed = count < k ? reach : last;
  usual_reach_ =
      usual_reach_ > 0
          ? std::min(0.8 * usual_reach_ + 0.2 * std::min(needed, 8 * usual_reach_), 2 * needed)
          : needed;
}

std::optional<double> NeighborSearch::rank_in_floats(std::uint32_t k, double error,
                                                     std::uint32_t* out) {
  if (found_.size() > few_keys || error == infinity) return std::nullopt;
  const auto count = static_cast<std::uint32_t>(found_.size());
  std::array<std::uint32_t, few_keys> sorted;
  kernels_.sort_few(squared_distances_.data(), count, sorted.data());

  // The order stands if the distances up to the first one left out are all clearly different. A
  // key's low bits, which hold its place in found_, are part of its error.
  const std::uint32_t checked = std::min(k + 1, count);
  const double farthest = std::sqrt(as_float(sorted[checked - 1]));
  const float least_gap = Proxy::narrow(4 * (farthest + error) * error +
                                        farthest * farthest * (2 * few_keys * 0x1p-23));
  bool clear = true;
  for (std::uint32_t n = 1; n < checked; ++n)
    clear &= as_float(sorted[n]) - as_float(sorted[n - 1]) > least_gap;
  if (!clear) return std::nullopt;
  for (std::uint32_t n = 0; n < k; ++n) out[n] = found_[sorted[n] % few_keys];
  return std::sqrt(as_float(sorted[k - 1]));
}

double NeighborSearch::rank_in_doubles(Vec3 center, std::uint32_t k, std::uint32_t* out) {
  ranked_.overwrite(found_.size());
  for (std::size_t n = 0; n < found_.size(); ++n)
    ranked_[n] = {squared_distance(center, found_[n]), found_[n]};
  std::nth_element(ranked_.begin(), ranked_.begin() + k - 1, ranked_.end());
  std::sort(ranked_.begin(), ranked_.begin() + k);
  for (std::uint32_t n = 0; n < k; ++n) out[n] = ranked_[n].index;
  return std::sqrt(ranked_[k - 1].squared_distance);
}

}  // namespace jostle::detail
