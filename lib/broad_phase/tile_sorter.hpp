#pragma once

#include <span>

#include "broad_phase/block_bins.hpp"
#include "broad_phase/tile_bins.hpp"

namespace jostle::detail {

/// One tile's records copied into grids: one for each class of size, so that a bullet does not set
/// the cell size for everyone, and others for bodies whose filters keep them apart.
class SortedTile {
 public:
  SortedTile() = default;
  SortedTile(SortedTile&&) = default;  // A copy's grids would point into the original.

  [[nodiscard]] std::span<const Grid> grids() const { return {grids_.data(), grids_.size()}; }
  /// Makes room for any usual tile of about so many records.
  void reserve(std::size_t count, bool extents);
  /// Empties it, and makes room for so many records in so many grids.
  void reset(std::size_t count, std::size_t grids, bool extents);

 private:
  friend class TileSorter;

  Buffer<Grid> grids_;
  Buffer<Record> records_;
  Buffer<Extent> extents_;
  Buffer<float> columns_;
  Buffer<std::uint32_t> words_;
};

/// Where a tile's records come from.
struct TileSource {
  const Store& store;
  const Partition& partition;
  const TileBins& bins;
  const BlockBins* blocks;  // May be null.
  bool extents;             // There may be more than spheres.
  bool fixed;
};

/// One worker's means to sort tiles.
class TileSorter {
 public:
  /// A class spans sizes within a factor of 4.
  static constexpr int size_classes = 16;

  /// The room that sorting the tile takes.
  static std::size_t most_records(const TileSource& source, std::uint32_t tile);
  void reserve(std::size_t count, const TileSource& source);
  void sort(const TileSource& source, std::uint32_t tile, const BroadPhaseKernels& kernels,
            SortedTile& out);
  /// Free for a search once the sort is done.
  [[nodiscard]] const GridScratch& scratch() const { return scratch_; }

 private:
  /// Group 0 has the bodies that may pair with each other. No two within another group can.
  static constexpr int filter_groups = 5;
  static constexpr int classes = filter_groups * size_classes;

  /// Lists the tile's records in ids_, sets pool_, and surveys them.
  std::uint32_t load(const TileSource& source, std::uint32_t tile, const BroadPhaseKernels& kernels,
                     Survey& survey);
  /// Writes each record's group, unless too few bodies would gain by it.
  bool group_by_filter(const Bodies& bodies, std::uint32_t count, std::uint32_t* groups,
                       std::array<Filter, filter_groups>& unions) const;
  void sort_by_class(const TileSource& source, std::uint32_t count, const std::uint32_t* groups,
                     const std::array<Filter, filter_groups>& unions,
                     const BroadPhaseKernels& kernels, SortedTile& out);
  void add_grid(std::span<const std::uint32_t> ids, bool fixed, const Filter& filter,
                const Survey& survey, const BroadPhaseKernels& kernels, SortedTile& out);

  Buffer<float> columns_;
  Buffer<std::uint32_t> words_;
  Buffer<Record> records_;  // Those that come from blocks.
  Buffer<Extent> extents_;
  Records pool_{};
  GridScratch scratch_{};
  std::uint32_t* ids_ = nullptr;
  std::uint32_t* class_ids_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace jostle::detail
