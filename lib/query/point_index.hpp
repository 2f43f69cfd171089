#pragma once

#include "query/tile_order.hpp"

namespace jostle::detail {

/// The settled centers of the bodies that can be neighbors. Each is in one tile, and each tile has
/// a grid whose cells suit its density, whatever the radius of a query.
class PointIndex {
 public:
  void build(const Bodies& bodies, std::uint64_t mask, Partition partition,
             const Buffer<std::uint16_t>& hints, Team& team);

  /// For any points instead, whose rows then stand for body indices.
  void build(std::span<const Vec3> points, Partition partition, Team& team);

  [[nodiscard]] const Partition& partition() const { return partition_; }
  /// Its `low` columns hold the centers and its `ids` body indices. It has no `high` columns.
  [[nodiscard]] const Grid& grid(std::uint32_t tile) const { return grids_[tile]; }
  /// All the bodies, by tile and then by cell.
  [[nodiscard]] std::span<const Placed> in_order() const { return in_order_; }

  /// An axis on which every point is level with every tile's origin, or -1.
  [[nodiscard]] int level_axis() const;
  /// Where that entry is, relative to its tile's origin.
  [[nodiscard]] std::array<float, 3> local(std::size_t slot) const {
    return {columns_[0][slot], columns_[1][slot], columns_[2][slot]};
  }

 private:
  struct Point {
    std::array<float, 3> position;
    std::uint32_t index;
  };

  template <class TileOf, class PositionOf>
  void sort(std::size_t rows, Team& team, const TileOf& tile_of, const PositionOf& position_of);
  void sort_tile(std::uint32_t tile, Buffer<std::uint32_t>& cells);

  Partition partition_;
  TileOrder order_;
  Buffer<Point> points_;
  Buffer<Grid> grids_;
  std::array<Buffer<float>, 3> columns_;
  Buffer<std::uint32_t> ids_, starts_;
  Buffer<Placed> in_order_;
};

}  // namespace jostle::detail
