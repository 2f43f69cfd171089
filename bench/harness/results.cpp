#include "harness/results.hpp"

#include <algorithm>
#include <cmath>

namespace bench {

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return std::nan("");
  std::sort(values.begin(), values.end());
  const double rank = share * double(values.size() - 1);
  const double below = std::floor(rank);
  return std::lerp(values[std::size_t(below)], values[std::size_t(std::ceil(rank))], rank - below);
}

double median(const std::vector<double>& values) { return quantile(values, 0.5); }

}  // namespace bench
