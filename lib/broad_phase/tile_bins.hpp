#pragma once

#include <atomic>

#include "broad_phase/partition.hpp"
#include "storage/gates.hpp"

namespace jostle::detail {

/// What to bin.
struct BinInput {
  const Bodies& bodies;
  const BitSet& members;
  std::size_t member_count;
  bool moving;         // Swept from start to target, or else standing at the start.
  const Gates* gates;  // May be null.
  const Partition& partition;
  Buffer<std::uint16_t>& hints;  // Any values will do; they are corrected for the next time.
};

/// A tile's moving bodies, or its fixed ones.
struct Shelf {
  std::uint32_t tile;
  bool fixed;
};

/// The records of each tile: one for every proxy whose swept bounds meet it, each shelf in order of
/// index.
///
/// The bodies are read once, in order, in a few stripes. Each stripe appends to a list of pages for
/// each shelf, so nothing has to be counted first.
class TileBins {
 public:
  /// In records.
  static constexpr std::uint32_t smallest_page = 64, largest_page = 256;

  /// Returns false if the records did not fit, and then only the counts are valid.
  bool try_fill(const BinInput& input, const Kernels& kernels, Team& team);
  /// Makes the next attempt leave room for as many records as the last one met.
  void grow() { expected_records_ = wanted_records_; }

  [[nodiscard]] std::size_t count(Shelf shelf) const;
  [[nodiscard]] std::size_t tile_total(std::uint32_t tile) const {
    return count({tile, false}) + count({tile, true});
  }
  /// Of any tile.
  [[nodiscard]] std::size_t largest_count() const { return largest_count_; }
  /// Writes the numbers of a shelf's records, and up to a page beyond them.
  void list(Shelf shelf, std::uint32_t* ids) const;
  /// Where those numbers point.
  [[nodiscard]] Records pool(Shelf shelf) const {
    return {pool_.records, shelf.fixed || moving_boxes_ ? pool_.extents : nullptr};
  }
  [[nodiscard]] bool has_extents() const { return pool_.extents != nullptr; }

 private:
  class Stripe;
  struct PageList {
    std::uint32_t last;  // The last page; once the stripe is done, its place in listed_pages_.
    std::uint32_t pages;
  };

  void reserve(const BinInput& input);
  [[nodiscard]] std::size_t count(std::size_t stripe, Shelf shelf) const;
  [[nodiscard]] std::uint32_t number(Shelf shelf) const {
    return shelf.tile + (shelf.fixed ? tiles_ : 0);
  }

  Buffer<Record> records_;
  Buffer<Extent> extents_;
  Buffer<std::uint32_t> previous_page_, listed_pages_;
  // For each stripe, a row with an entry for each shelf.
  Buffer<PageList> lists_;
  Buffer<std::uint32_t> cursors_;
  Records pool_{};
  bool moving_boxes_ = false;
  std::uint32_t tiles_ = 0, page_size_ = 0;
  std::size_t stripes_ = 0, row_size_ = 0, largest_count_ = 0;
  std::size_t wanted_records_ = 0, expected_records_ = 0;
  Allowance allowance_;
};

}  // namespace jostle::detail
