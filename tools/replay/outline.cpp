#include "replay/outline.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::replay {

// The shadow is the sum of the three edges' shadows: walk along them by angle, and back again.
std::vector<Vec3> outline(const Shape& box) {
  const Quat q = box.orientation();
  const double norm = std::hypot(std::hypot(q.x, q.y), std::hypot(q.z, q.w));
  const double x = q.x / norm, y = q.y / norm, z = q.z / norm, w = q.w / norm;
  const Vec3 size = box.size();
  std::vector<Vec3> edges = {{size.x * (1 - 2 * (y * y + z * z)), size.x * 2 * (x * y + w * z)},
                             {size.y * 2 * (x * y - w * z), size.y * (1 - 2 * (x * x + z * z))},
                             {size.z * 2 * (x * z + w * y), size.z * 2 * (y * z - w * x)}};
  std::erase(edges, Vec3{});
  if (edges.empty()) return {Vec3{}};

  Vec3 corner;
  for (Vec3& edge : edges) {
    if (edge.y < 0 || (edge.y == 0 && edge.x < 0)) edge = {-edge.x, -edge.y};
    corner = {corner.x - edge.x / 2, corner.y - edge.y / 2};
  }
  std::sort(edges.begin(), edges.end(),
            [](Vec3 a, Vec3 b) { return std::atan2(a.y, a.x) < std::atan2(b.y, b.x); });
  std::vector<Vec3> corners;
  for (const double way : {1.0, -1.0}) {
    for (const Vec3& edge : edges) {
      corners.push_back(corner);
      corner = {corner.x + way * edge.x, corner.y + way * edge.y};
    }
  }
  return corners;
}

}  // namespace jostle::replay
