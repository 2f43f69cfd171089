#include "query/point_index.hpp"

#include <vector>

#include "broad_phase/bulk.hpp"
#include "broad_phase/proxy.hpp"

namespace jostle::detail {
namespace {

// Rows are as wide as a square or cube that holds this many points. At the usual radii a query
// then reads about one SIMD batch from each.
constexpr std::uint32_t points_per_block = 8;
constexpr std::uint32_t max_cells = 1U << 22;  // Cell numbers must be exact as floats.

template <class Point>
Grid lay_out_points(std::span<const Point> points) {
  std::array<Span, 3> spans{};

  std::array least = points[0].position;
  std::array greatest = least;
  for (const Point& point : points) {
    for (int k = 0; k < 3; ++k) {
      least[k] = std::min(least[k], point.position[k]);
      greatest[k] = std::max(greatest[k], point.position[k]);
    }
  }
  for (int k = 0; k < 3; ++k) {
    spans[k] = bulk_of(points.size(), least[k], greatest[k],
                       [&](std::size_t i) { return points[i].position[k]; });
  }
  const std::array axis = axes_by({spans[0].length, spans[1].length, spans[2].length});

  const auto blocks_along = [&](int k, float width) {
    return std::max(1.0F, spans[k].length / width);
  };
  const auto blocks = [&](float width) {
    return blocks_along(0, width) * blocks_along(1, width) * blocks_along(2, width);
  };
  const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(points.size(), max_cells));
  constexpr float least_width = 0x1p-60F;
  constexpr float shrink = 0.9F;
  float width = std::max(spans[axis[0]].length, least_width);
  while (width > least_width &&
         blocks(width * shrink) * points_per_block <= static_cast<float>(count))
    width *= shrink;

  Grid grid{};
  grid.count = static_cast<std::uint32_t>(points.size());

  for (int k = 2; k >= 0; --k) {
    const int world = grid.axis[k] = axis[k];
    grid.cells[k] = k > 0 ? static_cast<std::uint32_t>(blocks_along(world, width))
                          : count / (grid.cells[1] * grid.cells[2]);
    grid.origin[k] = spans[world].first;
    grid.cells_per_length[k] =
        static_cast<float>(grid.cells[k]) / std::max(spans[world].length, least_width);
    grid.hull.low[k] = least[world];
    grid.hull.high[k] = greatest[world];
  }
  return grid;
}

}  // namespace

void PointIndex::build(const Bodies& bodies, std::uint64_t mask, Partition partition,
                       const Buffer<std::uint16_t>& hints, Team& team) {
  partition_ = std::move(partition);
  const auto tile_of = [&](std::size_t row) {
    const auto i = static_cast<std::uint32_t>(row);
    if (!bodies.has(i, Bodies::existed) || bodies.has(i, tag::fixed | Bodies::trigger))
      return TileOrder::left_out;
    if (mask != all_layers && !selects(mask, bodies.settled(i).filter)) return TileOrder::left_out;
    const Vec3 center = bodies.settled_position(i);
    const std::uint32_t hint =
        i < hints.size() && hints[i] < partition_.tile_count() ? hints[i] : 0;
    return partition_.holds(hint, {center, center}) ? hint : partition_.tile_at(center);
  };
  sort(bodies.slots(), team, tile_of, [&](std::uint32_t i) { return bodies.settled_position(i); });
}

void PointIndex::build(std::span<const Vec3> points, Partition partition, Team& team) {
  partition_ = std::move(partition);
  sort(
      points.size(), team, [&](std::size_t row) { return partition_.tile_at(points[row]); },
      [&](std::uint32_t row) { return points[row]; });
}

template <class TileOf, class PositionOf>
void PointIndex::sort(std::size_t rows, Team& team, const TileOf& tile_of,
                      const PositionOf& position_of) {
  const std::uint32_t tiles = partition_.tile_count();
  points_.overwrite(rows);
  order_.sort(rows, tiles, team, tile_of,
              [&](std::size_t slot, std::size_t row, std::uint32_t tile) {
                const auto i = static_cast<std::uint32_t>(row);
                const Vec3 local = position_of(i) - partition_.origin(tile);
                prefetch_line(&points_[slot] + cache_line / sizeof(Point));
                points_[slot] = {
                    {Proxy::narrow(local.x), Proxy::narrow(local.y), Proxy::narrow(local.z)}, i};
              });

  const std::size_t count = order_.start(tiles);
  for (Buffer<float>& column : columns_) column.overwrite(count);
  ids_.overwrite(count);
  in_order_.overwrite(count);
  starts_.overwrite(count + tiles);
  grids_.assign(tiles, Grid{});
  std::vector<Buffer<std::uint32_t>> scratch(team.size());
  team.for_each(tiles, [&](std::size_t tile, int worker) {
    sort_tile(static_cast<std::uint32_t>(tile), scratch[worker]);
  });
}

int PointIndex::level_axis() const {
  for (int axis = 2; axis >= 0; --axis) {
    bool level = true;
    for (std::uint32_t tile = 0; level && tile < grids_.size(); ++tile) {
      const Grid& grid = grids_[tile];
      level = at(partition_.origin(tile), axis) == at(partition_.origin(0), axis);
      for (int k = 0; k < 3; ++k) {
        if (grid.axis[k] == axis && (grid.hull.low[k] != 0 || grid.hull.high[k] != 0))
          level = false;
      }
    }
    if (level) return axis;
  }
  return -1;
}

void PointIndex::sort_tile(std::uint32_t tile, Buffer<std::uint32_t>& cells) {
  const std::size_t first = order_.start(tile);
  const std::span<const Point> points(points_.data() + first, order_.start(tile + 1) - first);
  if (points.empty()) return;
  Grid grid = lay_out_points(points);
  for (int k = 0; k < 3; ++k) grid.low[k] = &columns_[grid.axis[k]][first];
  grid.ids = &ids_[first];
  grid.starts = &starts_[first + tile];

  const std::uint32_t cell_count = grid.cells[0] * grid.cells[1] * grid.cells[2];
  std::fill_n(grid.starts, cell_count + 1, 0);
  cells.overwrite(points.size());
  std::fill(cells.begin(), cells.end(), 0);
  for (int k = 2; k >= 0; --k) {
    if (grid.cells[k] == 1) continue;
    const int axis = grid.axis[k];
    const float origin = grid.origin[k];
    const float scale = grid.cells_per_length[k];
    const std::uint32_t along = grid.cells[k];
    const auto last = static_cast<float>(along - 1);
    std::uint32_t* cell = cells.data();
    for (const Point& point : points) {
      const float place = (point.position[axis] - origin) * scale;
      const float above_zero = place > 0 ? place : 0;
      *cell = *cell * along + static_cast<std::int32_t>(above_zero < last ? above_zero : last);
      ++cell;
    }
  }
  for (const std::uint32_t cell : cells) ++grid.starts[cell];
  for (std::uint32_t cell = 0, total = 0; cell <= cell_count; ++cell)
    grid.starts[cell] = total += grid.starts[cell];
  // The scattered writes stay in this worker's scratch, and the index is written in order.
  cells.resize(2 * points.size());
  std::uint32_t* order = &cells[points.size()];
  for (auto i = static_cast<std::uint32_t>(points.size()); i-- > 0;)
    order[--grid.starts[cells[i]]] = i;
  const std::array columns{&columns_[0][first], &columns_[1][first], &columns_[2][first]};
  Placed* placed = &in_order_[first];
  for (std::size_t slot = 0; slot < points.size(); ++slot) {
    const Point point = points[order[slot]];
    for (int k = 0; k < 3; ++k) columns[k][slot] = point.position[k];
    grid.ids[slot] = point.index;
    placed[slot] = {point.index, tile};
  }
  grids_[tile] = grid;
}

}  // namespace jostle::detail
