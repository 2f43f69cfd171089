#include "broad_phase/tile_sorter.hpp"

#include "broad_phase/grid_layout.hpp"

namespace jostle::detail {
namespace {

// A class spans sizes within a factor of 4, and the tile's median size is in the middle of one.
constexpr float class_ratio = 4;
constexpr int smaller_classes = 4;
constexpr int size_classes = 16;

/// An array's length with room for the last batch, in whole batches. The odd multiple keeps arrays
/// that follow each other out of the same cache sets.
constexpr std::size_t padded(std::size_t count) {
  return ((count / max_lanes + 2) | 1) * max_lanes;
}

constexpr std::size_t column_room(std::size_t count, std::size_t grids) {
  return count + 3 * max_lanes * grids;
}

float median_size(const float* sizes, std::uint32_t count) {
  std::array<float, 15> samples{};
  for (std::size_t s = 0; s < samples.size(); ++s)
    samples[s] = sizes[count * (2 * s + 1) / (2 * samples.size())];
  std::nth_element(samples.begin(), samples.begin() + 7, samples.end());
  return samples[7];
}

/// A positive float's bits are close to its logarithm, times 2^23.
int size_class(float size, float median) {
  const int steps = (std::bit_cast<int>(size) - std::bit_cast<int>(median) + (1 << 23)) >> 24;
  return std::clamp(steps + smaller_classes, 0, size_classes - 1);
}

}  // namespace

void SortedTile::reserve(std::size_t count, bool extents) {
  const std::size_t room = column_room(count, 2 * size_classes);
  if (room > records_.capacity() || (extents && room > extents_.capacity()))
    make_room(with_headroom(count), 2 * size_classes, extents);
}

void SortedTile::clear() {
  grids_.clear();
  records_.clear();
  extents_.clear();
  columns_.clear();
  words_.clear();
}

void SortedTile::make_room(std::size_t count, std::size_t grids, bool extents) {
  const std::size_t room = column_room(count, grids);
  grids_.reserve(grids);
  columns_.reserve(6 * room);
  words_.reserve(max_cells_per_body * room);
  if (extents) extents_.reserve(room);
  records_.reserve(room);
}

void TileSorter::reserve(std::size_t count) {
  if (count <= capacity_) return;
  capacity_ = 0;
  const std::size_t length =
      padded(with_headroom(count) + size_classes * max_lanes + TileBins::largest_page);
  columns_.resize(4 * length);
  words_.resize(9 * length);
  for (std::size_t k = 0; k < 3; ++k) scratch_.low[k] = &columns_[k * length];
  scratch_.size = &columns_[3 * length];
  for (std::size_t k = 0; k < 7; ++k) scratch_.words[k] = &words_[k * length];
  ids_ = &words_[7 * length];
  class_ids_ = &words_[8 * length];
  capacity_ = with_headroom(count);
}

void TileSorter::sort(const TileBins& bins, std::uint32_t tile, const Kernels& kernels,
                      SortedTile& out) {
  out.clear();
  const std::size_t count = bins.tile_total(tile);
  if (count == 0) return;
  reserve(count);
  out.make_room(count, std::min<std::size_t>(count, 2 * size_classes), bins.has_extents());
  for (const bool fixed : {false, true}) sort_shelf(bins, {tile, fixed}, kernels, out);
}

void TileSorter::sort_shelf(const TileBins& bins, Shelf shelf, const Kernels& kernels,
                            SortedTile& out) {
  const auto count = static_cast<std::uint32_t>(bins.count(shelf));
  if (count == 0) return;
  bins.list(shelf, ids_);
  Survey survey{};
  kernels.survey(bins.pool(shelf), ids_, count, scratch_, survey);
  if (*std::max_element(survey.size, survey.size + 3) <= class_ratio * survey.least_size) {
    add_grid(bins.pool(shelf), ids_, count, shelf.fixed, survey, kernels, out);
  } else {
    sort_by_class(bins.pool(shelf), count, shelf.fixed, kernels, out);
  }
}

void TileSorter::sort_by_class(Records pool, std::uint32_t count, bool fixed,
                               const Kernels& kernels, SortedTile& out) {
  const float median = median_size(scratch_.size, count);
  std::uint32_t* classes = scratch_.words[0];
  std::uint32_t* others = scratch_.words[1];
  // Most records are in the median's class. They close ranks, and only the others are counted out.
  std::uint32_t usual_count = 0;
  std::uint32_t other_count = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const int number = size_class(scratch_.size[i], median);
    ids_[usual_count] = others[other_count] = ids_[i];
    classes[other_count] = number;
    usual_count += number == smaller_classes ? 1 : 0;
    other_count = i + 1 - usual_count;
  }
  std::array<std::uint32_t, size_classes> counts{};
  for (std::uint32_t i = 0; i < other_count; ++i) ++counts[classes[i]];
  std::array<std::uint32_t*, size_classes> ends{class_ids_};
  for (int c = 1; c < size_classes; ++c) ends[c] = ends[c - 1] + counts[c - 1] + max_lanes;
  for (std::uint32_t i = 0; i < other_count; ++i) *ends[classes[i]]++ = others[i];
  counts[smaller_classes] = usual_count;
  ends[smaller_classes] = ids_ + usual_count;

  for (int c = 0; c < size_classes; ++c) {
    if (counts[c] == 0) continue;
    Survey survey{};
    kernels.survey(pool, ends[c] - counts[c], counts[c], scratch_, survey);
    add_grid(pool, ends[c] - counts[c], counts[c], fixed, survey, kernels, out);
  }
}

void TileSorter::add_grid(Records pool, const std::uint32_t* ids, std::uint32_t count, bool fixed,
                          const Survey& survey, const Kernels& kernels, SortedTile& out) {
  const auto take = [](auto& buffer, std::size_t length) {
    buffer.resize(buffer.size() + length);  // Within the room that was made.
    return buffer.end() - length;
  };
  Grid grid = lay_out(survey, scratch_, count);
  for (int k = 0; k < (grid.flat ? 2 : 3); ++k) {
    grid.low[k] = take(out.columns_, padded(count));
    grid.high[k] = take(out.columns_, padded(count));
  }
  grid.fixed = fixed;
  grid.records = {take(out.records_, padded(count)),
                  pool.extents != nullptr ? take(out.extents_, padded(count)) : nullptr};
  grid.starts = take(out.words_, padded(grid.cells[0] * grid.cells[1] * grid.cells[2]));
  kernels.sort(pool, ids, scratch_, grid);
  out.grids_.push_back(grid);
}

}  // namespace jostle::detail
