#include "readers/column_order.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

namespace jostle::readers {
namespace {

// Of a larger file, only the people that make up about this many rows are examined.
constexpr std::size_t rows_to_examine = 200'000;
// In the public recordings the wrong order has steps at least ten times as long.
constexpr double clear_ratio = 3;

struct Steps {
  std::size_t count = 0;
  double length = 0;
};

Steps steps_of(std::span<const double> id, std::span<const double> frame, std::span<const double> x,
               std::span<const double> y, std::uint64_t one_in) {
  const auto chosen = [&](double value) {
    const std::uint64_t bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t hash = ((bits ^ bits >> 32) * 0x9e3779b97f4a7c15ULL) >> 32;
    return (hash * one_in) >> 32 == 0;
  };
  std::vector<std::tuple<double, double, std::size_t>> rows;
  for (std::size_t row = 0; row < id.size(); ++row) {
    if (chosen(id[row]) && std::isfinite(x[row] + y[row] + frame[row] + id[row])) {
      rows.emplace_back(id[row], frame[row], row);
    }
  }
  std::sort(rows.begin(), rows.end());
  Steps steps;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const std::size_t from = std::get<2>(rows[i - 1]), to = std::get<2>(rows[i]);
    if (id[from] != id[to] || frame[from] == frame[to]) continue;
    ++steps.count;
    steps.length += std::hypot(x[to] - x[from], y[to] - y[from]);
  }
  // With few ids, the hash may have chosen none.
  return steps.count == 0 && one_in > 1 ? steps_of(id, frame, x, y, (one_in + 3) / 4) : steps;
}

}  // namespace

std::optional<bool> id_comes_first(std::span<const double> first, std::span<const double> second,
                                   std::span<const double> x, std::span<const double> y) {
  const std::uint64_t one_in = first.size() / rows_to_examine + 1;
  const Steps as_is = steps_of(first, second, x, y, one_in);
  const Steps swapped = steps_of(second, first, x, y, one_in);
  if (as_is.count == 0 && swapped.count == 0) return std::nullopt;
  if (as_is.count == 0 || swapped.count == 0) return swapped.count == 0;  // One person at a time.
  const double mean_as_is = as_is.length / static_cast<double>(as_is.count);
  const double mean_swapped = swapped.length / static_cast<double>(swapped.count);
  if (mean_as_is * clear_ratio < mean_swapped) return true;
  if (mean_swapped * clear_ratio < mean_as_is) return false;
  return std::nullopt;
}

}  // namespace jostle::readers
