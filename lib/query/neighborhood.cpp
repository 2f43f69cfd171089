#include "query/neighborhood.hpp"

#include "broad_phase/proxy.hpp"

namespace jostle::detail {

void Neighborhood::gather(const PointIndex& index, const Kernels& kernels, std::uint32_t home,
                          const FloatBox& box, double reach) {
  const Partition& partition = index.partition();
  const Vec3 origin = partition.origin(home);
  const Vec3 low{box.low[0], box.low[1], box.low[2]};
  const Vec3 high{box.high[0], box.high[1], box.high[2]};
  const double own_error = (largest(max(abs(low), abs(high))) + reach) * length_error + least_error;
  const Bounds grown{low - splat(reach + own_error), high + splat(reach + own_error)};

  reach_ = reach;
  error_ = own_error;
  cloud_.count = 0;
  partition.for_each_tile({origin + grown.min, origin + grown.max}, home, [&](std::uint32_t tile) {
    const Grid& grid = index.grid(tile);
    if (grid.count == 0) return;
    const Vec3 shift = partition.origin(tile) - origin;
    const double shift_error = largest(abs(shift)) * length_error;
    error_ = std::max(error_, own_error + shift_error);
    make_room(grid.count);
    const std::array narrow_shift{Proxy::narrow(shift.x), Proxy::narrow(shift.y),
                                  Proxy::narrow(shift.z)};
    kernels.gather_points(grid, to_floats({low - shift, high - shift}),
                          Proxy::narrow(reach + 2 * (own_error + shift_error)), narrow_shift.data(),
                          cloud_);
  });
}

Ball Neighborhood::ball(const std::array<float, 3>& center, double radius) const {
  return {{center[0], center[1], center[2]},
          Proxy::narrow(radius * radius),
          Proxy::narrow((2 * radius + error_) * error_)};
}

void Neighborhood::make_room(std::size_t more) {
  more += max_lanes;  // The padding of the last batch must survive the next growth too.
  if (cloud_.count + more <= ids_.size()) return;
  for (int k = 0; k < 3; ++k) {
    coordinates_[k].resize(2 * (cloud_.count + more));
    cloud_.coordinates[k] = coordinates_[k].data();
  }
  ids_.resize(2 * (cloud_.count + more));
  cloud_.ids = ids_.data();
}

}  // namespace jostle::detail
