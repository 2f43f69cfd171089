// The queries that give a list for each body or point.
#include <array>

#include "convert.hpp"

using namespace jostle::c;

struct JostleLists {
  jostle::NeighborLists neighbors;
  jostle::ObstacleLists obstacles;
  bool holds_obstacles = false;
};

JostleStatus jostle_lists_create(JostleLists** lists) {
  return guarded(__func__, [&] {
    JostleLists*& result = need("lists", lists) = nullptr;
    result = new JostleLists;
  });
}

void jostle_lists_destroy(JostleLists* lists) { delete lists; }

JostleStatus jostle_lists_offsets(const JostleLists* lists, const uint64_t** offsets,
                                  size_t* rows) {
  return guarded(__func__, [&] {
    static constexpr std::array<std::uint64_t, 1> of_no_rows{};
    std::span<const std::uint64_t> all = need("lists", lists).holds_obstacles
                                             ? lists->obstacles.offsets()
                                             : lists->neighbors.offsets();
    if (all.empty()) all = of_no_rows;
    need("offsets", offsets) = all.data();
    need("rows", rows) = all.size() - 1;
  });
}

JostleStatus jostle_lists_indices(const JostleLists* lists, const uint32_t** indices,
                                  size_t* count) {
  return guarded(__func__, [&] {
    if (need("lists", lists).holds_obstacles) {
      throw jostle::InvalidInput("the lists hold obstacles; use jostle_lists_obstacles");
    }
    need("indices", indices) = lists->neighbors.values().data();
    need("count", count) = lists->neighbors.values().size();
  });
}

JostleStatus jostle_lists_obstacles(const JostleLists* lists, JostleObstacle* out, size_t item_size,
                                    size_t capacity, size_t* count) {
  return guarded(__func__, [&] {
    if (!need("lists", lists).holds_obstacles) {
      throw jostle::InvalidInput("the lists were not filled by jostle_obstacles");
    }
    copy_out(lists->obstacles.values(), out, item_size, capacity, count);
  });
}

JostleStatus jostle_neighbors(const JostleWorld* world, double radius, uint64_t mask,
                              JostleLists* out) {
  return guarded(__func__, [&] {
    need("world", world).neighbors(radius, need("out", out).neighbors, mask);
    out->holds_obstacles = false;
  });
}

JostleStatus jostle_neighbors_at(const JostleWorld* world, const JostleVec3* points, size_t count,
                                 double radius, uint64_t mask, JostleLists* out) {
  return guarded(__func__, [&] {
    const auto centers = to_points("points", points, count);
    need("world", world).neighbors_at(centers, radius, need("out", out).neighbors, mask);
    out->holds_obstacles = false;
  });
}

JostleStatus jostle_nearest(const JostleWorld* world, int32_t k, double radius, uint64_t mask,
                            JostleLists* out) {
  return guarded(__func__, [&] {
    need("world", world).nearest(k, radius, need("out", out).neighbors, mask);
    out->holds_obstacles = false;
  });
}

JostleStatus jostle_nearest_at(const JostleWorld* world, const JostleVec3* points, size_t count,
                               int32_t k, double radius, uint64_t mask, JostleLists* out) {
  return guarded(__func__, [&] {
    const auto centers = to_points("points", points, count);
    need("world", world).nearest_at(centers, k, radius, need("out", out).neighbors, mask);
    out->holds_obstacles = false;
  });
}

JostleStatus jostle_obstacles(const JostleWorld* world, double distance, uint64_t mask,
                              JostleLists* out) {
  return guarded(__func__, [&] {
    need("world", world).obstacles(distance, need("out", out).obstacles, mask);
    out->holds_obstacles = true;
  });
}
