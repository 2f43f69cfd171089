#include "query/neighbor_search.hpp"

#include <jostle/limits.hpp>

#include "broad_phase/proxy.hpp"

namespace jostle::detail {
namespace {

// No two points are this far apart, and its square is still a float.
constexpr double endless = 8 * max_length;
// More queries to a block would share its cost further, but each would scan a larger cloud.
constexpr std::size_t queries_per_block = 16;
// The search for k neighbors starts this much wider than the last ones needed, so that it seldom
// has to be repeated, and widens by at least `growth` when it has.
constexpr double first_margin = 1.35;
constexpr double growth = 1.4;
constexpr std::uint32_t nobody = ~0U;

float as_float(std::uint32_t bits) { return std::bit_cast<float>(bits); }

FloatBox box_at(const std::array<float, 3>& p) { return {{p[0], p[1], p[2]}, {p[0], p[1], p[2]}}; }

}  // namespace

NeighborSearch::NeighborSearch(const Job& job)
    : job_(job),
      block_(job.listed.level_axis() == job.asking.level_axis() ? job.listed.level_axis() : -1),
      wider_(block_),
      usual_reach_(job.listed.partition().grain()) {
  job_.radius = std::min(job_.radius, endless);
}

void NeighborSearch::run(std::size_t begin, std::size_t end, Buffer<std::uint32_t>& out,
                         std::uint32_t* sizes) {
  for (std::size_t slot = begin; slot < end;) {
    // How far the search for the nearest starts changes its cost, never its result.
    const double reach =
        job_.k ? std::min(job_.radius, usual_reach_ * first_margin + least_radius) : job_.radius;
    for (const std::size_t block_end = gather_block(slot, end, reach); slot < block_end; ++slot) {
      if (job_.k) {
        *sizes++ = nearest(slot, *job_.k, out);
        continue;
      }
      out.reserve(out.size() + block_.cloud().count);
      bool sure = true;
      *sizes = select(block_, slot, job_.radius, out.end(), nullptr, sure);
      out.resize(out.size() + *sizes++);
    }
  }
}

std::size_t NeighborSearch::gather_block(std::size_t begin, std::size_t end, double reach) {
  const std::uint32_t tile = job_.asking.in_order()[begin].tile;
  const Grid& grid = (job_.k ? job_.asking : job_.listed).grid(tile);
  // Along a row, a cell holds about one point.
  const double usual_length =
      grid.count > 0 ? 2.0 * queries_per_block / grid.cells_per_length[0] : 0;
  const float longest = Proxy::narrow(job_.k ? usual_length : std::max(2 * reach, usual_length));
  FloatBox box = box_at(job_.asking.local(begin));
  std::size_t slot = begin + 1;
  for (;
       slot < std::min(end, begin + queries_per_block) && job_.asking.in_order()[slot].tile == tile;
       ++slot) {
    const std::array point = job_.asking.local(slot);
    FloatBox grown;
    float length = 0;
    for (int k = 0; k < 3; ++k) {
      grown.low[k] = std::min(box.low[k], point[k]);
      grown.high[k] = std::max(box.high[k], point[k]);
      length = std::max(length, grown.high[k] - grown.low[k]);
    }
    if (length > longest) break;
    box = grown;
  }
  if (job_.k)
    reach = std::min(reach, std::max(sufficient_reach(begin), sufficient_reach(slot - 1)));
  block_.gather(job_.listed, job_.kernels, tile, box, reach);
  return slot;
}

double NeighborSearch::squared_distance(std::size_t slot, std::uint32_t i) const {
  const std::uint32_t row = job_.asking.in_order()[slot].row;
  const Vec3 center = job_.points != nullptr ? job_.points[row] : job_.bodies.settled_position(row);
  const Vec3 offset = job_.bodies.settled_position(i) - center;
  return dot(offset, offset);
}

std::uint32_t NeighborSearch::select(const Neighborhood& around, std::size_t slot, double radius,
                                     std::uint32_t* ids, std::uint32_t* squared_distances,
                                     bool& sure) {
  const std::uint32_t self = job_.points != nullptr ? nobody : job_.asking.in_order()[slot].row;
  const Ball ball = around.ball(job_.asking.local(slot), radius);
  const Selection near =
      job_.kernels.select_points(around.cloud(), ball, self, ids, squared_distances);
  sure = near.sure;
  if (sure) return near.count;

  // Only those close to the radius need their doubles, each of which misses the cache.
  close_calls_.overwrite(around.cloud().count);
  job_.kernels.select_points(around.cloud(), ball, self, ids, close_calls_.data());
  std::uint32_t kept = 0;
  for (std::uint32_t n = 0; n < near.count; ++n) {
    const bool inside = as_float(close_calls_[n]) < ball.squared_radius - 2 * ball.squared_error ||
                        squared_distance(slot, ids[n]) <= radius * radius;
    if (inside) ids[kept++] = ids[n];
  }
  return kept;
}

std::uint32_t NeighborSearch::nearest(std::size_t slot, std::uint32_t k,
                                      Buffer<std::uint32_t>& out) {
  const Neighborhood* around = &block_;
  const double sufficient = sufficient_reach(slot);
  double reach = std::min(block_.reach(), sufficient);
  bool sure = true;
  for (double factor = growth;; factor = std::min(factor * growth, 4.0)) {
    found_.overwrite(around->cloud().count);
    squared_distances_.overwrite(around->cloud().count);
    found_.resize(select(*around, slot, reach, found_.data(), squared_distances_.data(), sure));
    if (found_.size() >= k || reach == job_.radius) break;
    reach = std::min({job_.radius, reach * factor, reach < sufficient ? sufficient : infinity});
    wider_.gather(job_.listed, job_.kernels, job_.asking.in_order()[slot].tile,
                  box_at(job_.asking.local(slot)), reach);
    around = &wider_;
  }

  const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(k, found_.size()));
  double needed = reach;
  if (count > 0) {
    out.resize(out.size() + count);
    const std::optional<double> quick =
        sure ? rank_in_floats(count, around->error(), out.end() - count) : std::nullopt;
    const double last = quick ? *quick : rank_in_doubles(slot, count, out.end() - count);
    if (count == k) {
      needed = last_reach_ = last;
      last_center_ = rough_center(slot);
    }
  }
  // An average, which one stray must not throw off for long.
  usual_reach_ =
      std::min(0.8 * usual_reach_ + 0.2 * std::min(needed, 8 * block_.reach()), 2 * needed);
  return count;
}

Vec3 NeighborSearch::rough_center(std::size_t slot) const {
  const std::array local = job_.asking.local(slot);
  return job_.asking.partition().origin(job_.asking.in_order()[slot].tile) +
         Vec3{local[0], local[1], local[2]};
}

// This matters when the neighbors are far off, where a little more reach takes in very many.
double NeighborSearch::sufficient_reach(std::size_t slot) const {
  return last_reach_ * (1 + radius_error) + length(rough_center(slot) - last_center_) +
         least_radius;
}

std::optional<double> NeighborSearch::rank_in_floats(std::uint32_t k, double error,
                                                     std::uint32_t* out) {
  if (found_.size() > few_keys) return std::nullopt;
  const auto count = static_cast<std::uint32_t>(found_.size());
  std::array<std::uint32_t, few_keys> sorted;
  job_.kernels.sort_few(squared_distances_.data(), count, sorted.data());

  // The order stands if the distances up to the first one left out are all clearly different. A
  // key's low bits, which hold its place in found_, are part of its error.
  const std::uint32_t checked = std::min(k + 1, count);
  const double farthest = std::sqrt(as_float(sorted[checked - 1]));
  const float least_gap = Proxy::narrow(4 * (farthest + error) * error +
                                        farthest * farthest * (2 * few_keys * 0x1p-23));
  std::uint32_t close_calls = 0;
  for (std::uint32_t n = 1; n < checked; ++n)
    close_calls += as_float(sorted[n]) - as_float(sorted[n - 1]) > least_gap ? 0 : 1;
  if (close_calls > 0) return std::nullopt;
  for (std::uint32_t n = 0; n < k; ++n) out[n] = found_[sorted[n] % few_keys];
  return farthest;
}

double NeighborSearch::rank_in_doubles(std::size_t slot, std::uint32_t k, std::uint32_t* out) {
  ranked_.overwrite(found_.size());
  for (std::size_t n = 0; n < found_.size(); ++n)
    ranked_[n] = {squared_distance(slot, found_[n]), found_[n]};
  std::nth_element(ranked_.begin(), ranked_.begin() + k - 1, ranked_.end());
  std::sort(ranked_.begin(), ranked_.begin() + k);
  for (std::uint32_t n = 0; n < k; ++n) out[n] = ranked_[n].index;
  return std::sqrt(ranked_[k - 1].squared_distance);
}

}  // namespace jostle::detail
