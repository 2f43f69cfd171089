#include "peers/float_shapes.hpp"

#include <tbb/parallel_sort.h>

#include <utility>

namespace bench {
namespace {

/// Moves bit k of the low 21 to bit 3k.
std::uint64_t spread_bits(std::uint64_t bits) {
  std::uint64_t spread = 0;
  for (int k = 0; k < 21; ++k) spread |= (bits >> k & 1) << 3 * k;
  return spread;
}

}  // namespace

double padding(Vec3 position, double reach) {
  // Covers how far a walker gets from where it was padded by the time that it is checked.
  constexpr double travel = 2;
  const double magnitude =
      std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)});
  return (magnitude + reach + travel) * 0x1p-22;
}

float padded_radius(std::span<const Vec3> positions, double radius) {
  double most = 0;
  for (const Vec3& position : positions) most = std::max(most, padding(position, radius));
  return float(radius + 2 * most);
}

std::vector<FloatShape> padded_shapes(const Workload& workload, std::span<const Vec3> positions) {
  std::vector<FloatShape> shapes(workload.size());
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const auto [x, y, z] = workload[i].half;
    const double pad = padding(positions[i], std::max({x, y, z}));
    shapes[i] = workload[i].box ? FloatShape{to_floats({x, y, z}), float(pad)}
                                : FloatShape{{}, float(x + pad)};
  }
  return shapes;
}

std::vector<std::uint32_t> z_order(std::span<const Vec3> positions) {
  // Cells of half a meter, which wrap around every 1,000 km.
  const auto cell = [](double coordinate) {
    return spread_bits(std::uint64_t(std::llround(2 * coordinate)));
  };
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keys(positions.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    keys[i] = {cell(positions[i].x) | cell(positions[i].y) << 1 | cell(positions[i].z) << 2, i};
  }
  tbb::parallel_sort(keys);

  std::vector<std::uint32_t> order(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) order[i] = keys[i].second;
  return order;
}

}  // namespace bench
