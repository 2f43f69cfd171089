#pragma once

#include <span>

#include "broad_phase/tile_bins.hpp"

namespace jostle::detail {

/// One tile's records copied into grids: one for each class of size, moving or fixed, so that a
/// wall or a bullet does not set the cell size for everyone.
class SortedTile {
 public:
  SortedTile() = default;
  SortedTile(SortedTile&&) = default;  // A copy's grids would point into the original.

  [[nodiscard]] std::span<const Grid> grids() const { return {grids_.data(), grids_.size()}; }
  /// Makes room for any tile of so many records.
  void reserve(std::size_t count, bool extents);

 private:
  friend class TileSorter;

  void clear();
  void make_room(std::size_t count, std::size_t grids, bool extents);

  Buffer<Grid> grids_;
  Buffer<Record> records_;
  Buffer<Extent> extents_;
  Buffer<float> columns_;
  Buffer<std::uint32_t> words_;
};

/// One worker's means to sort tiles.
class TileSorter {
 public:
  void reserve(std::size_t count);
  void sort(const TileBins& bins, std::uint32_t tile, const Kernels& kernels, SortedTile& out);
  /// Free for a search once the sort is done.
  [[nodiscard]] const GridScratch& scratch() const { return scratch_; }

 private:
  void sort_shelf(const TileBins& bins, Shelf shelf, const Kernels& kernels, SortedTile& out);
  void sort_by_class(Records pool, std::uint32_t count, bool fixed, const Kernels& kernels,
                     SortedTile& out);
  void add_grid(Records pool, const std::uint32_t* ids, std::uint32_t count, bool fixed,
                const Survey& survey, const Kernels& kernels, SortedTile& out);

  Buffer<float> columns_;
  Buffer<std::uint32_t> words_;
  GridScratch scratch_{};
  std::uint32_t* ids_ = nullptr;
  std::uint32_t* class_ids_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace jostle::detail
