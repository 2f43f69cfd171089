#include "broad_phase/tile_sorter.hpp"

#include <numeric>

#include "broad_phase/grid_layout.hpp"
#include "support/assert.hpp"

namespace jostle::detail {
namespace {

constexpr float class_ratio = 4;
// The tile's median size is in the middle of this class.
constexpr int median_class = 4;
// Fewer bodies than this cost less as candidates than in grids of their own.
constexpr std::uint32_t least_to_keep_apart = 64;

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
  return std::clamp(steps + median_class, 0, TileSorter::size_classes - 1);
}

}  // namespace

void SortedTile::reserve(std::size_t count, bool extents) {
  const std::size_t grids = std::min<std::size_t>(1 + count / 32, 2 * TileSorter::size_classes);
  const std::size_t room = count + 3 * max_lanes * grids;
  if (room > records_.capacity() || (extents && room > extents_.capacity()))
    reset(with_headroom(count), grids, extents);
}

void SortedTile::reset(std::size_t count, std::size_t grids, bool extents) {
  const std::size_t room = count + 3 * max_lanes * grids;
  const auto empty = [](auto& buffer, std::size_t capacity) {
    buffer.clear();
    buffer.reserve(capacity);
  };
  empty(grids_, grids);
  empty(columns_, 6 * room);
  empty(words_, max_cells_per_body * room);
  empty(extents_, extents ? room : 0);
  empty(records_, room);
}

std::size_t TileSorter::most_records(const TileSource& source, std::uint32_t tile) {
  const std::size_t blocks = source.blocks != nullptr ? source.blocks->words(tile).size() : 0;
  return source.bins.count(tile) + std::min<std::size_t>(blocks * word_bits, source.store.slots());
}

void TileSorter::reserve(std::size_t count, const TileSource& source) {
  if (source.blocks != nullptr) {
    records_.overwrite(count);
    if (source.extents) extents_.overwrite(count);
  }
  if (count <= capacity_) return;
  capacity_ = 0;
  const std::size_t room = with_headroom(count);
  const std::size_t length = padded(room + max_lanes);
  const std::size_t listed = padded(room + TileBins::largest_page);
  columns_.resize(4 * length);
  words_.resize(4 * length + listed + room + std::min<std::size_t>(room, classes) * max_lanes);
  for (std::size_t k = 0; k < 3; ++k) scratch_.low[k] = &columns_[k * length];
  scratch_.size = &columns_[3 * length];
  for (std::size_t k = 0; k < 4; ++k) scratch_.words[k] = &words_[k * length];
  ids_ = &words_[4 * length];
  class_ids_ = ids_ + listed;
  capacity_ = room;
}

std::uint32_t TileSorter::load(const TileSource& source, std::uint32_t tile,
                               const BroadPhaseKernels& kernels, Survey& survey) {
  auto count = static_cast<std::uint32_t>(source.bins.count(tile));
  source.bins.list(tile, ids_);
  pool_ = source.bins.pool();
  if (source.blocks == nullptr || source.blocks->words(tile).empty()) {
    kernels.survey(pool_, ids_, count, scratch_, survey);
    return count;
  }

  for (std::uint32_t i = 0; i < count; ++i) {
    records_[i] = pool_.records[ids_[i]];
    if (source.extents) extents_[i] = pool_.extents[ids_[i]];
  }
  pool_ = {records_.data(), source.extents ? extents_.data() : nullptr};
  const std::span<const std::uint32_t> words = source.blocks->words(tile);
  count = kernels.load_blocks({source.partition.box(tile), source.store.columns(true),
                               source.blocks->blocks(), words.data(), words.size(), pool_, count},
                              scratch_, survey);
  std::iota(ids_, ids_ + count, 0);
  return count;
}

void TileSorter::sort(const TileSource& source, std::uint32_t tile,
                      const BroadPhaseKernels& kernels, SortedTile& out) {
  out.reset(0, 0, false);
  const std::size_t most = most_records(source, tile);
  if (most == 0) return;
  reserve(most, source);
  Survey survey{};
  const std::uint32_t count = load(source, tile, kernels, survey);
  if (count == 0) return;
  // Among spheres alone, the quicker kernels serve.
  if (survey.forms == 0) pool_.extents = nullptr;

  std::array<Filter, filter_groups> unions{{{all_layers, all_layers}}};
  std::uint32_t* groups = scratch_.words[2];
  const bool grouped = (survey.tags & tag::filtered) != 0 &&
                       group_by_filter(source.store.bodies, count, groups, unions);
  if (grouped || *std::max_element(survey.size, survey.size + 3) > class_ratio * survey.least_size)
    return sort_by_class(source, count, grouped ? groups : nullptr, unions, kernels, out);
  out.reset(count, 1, pool_.extents != nullptr);
  add_grid({ids_, count}, source.fixed, unions[0], survey, kernels, out);
}

bool TileSorter::group_by_filter(const Bodies& bodies, std::uint32_t count, std::uint32_t* groups,
                                 std::array<Filter, filter_groups>& unions) const {
  constexpr std::uint32_t lookahead = 16;
  std::array<Filter, filter_groups> found;
  found.fill({0, 0});
  std::uint32_t apart = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (i + lookahead < count) prefetch(bodies.filter(pool_.records[ids_[i + lookahead]].index));
    const bool gate = pool_.extents != nullptr && (pool_.extents[ids_[i]].form & form::gate) != 0;
    if (gate) return false;
    const Filter& filter = bodies.filter(pool_.records[ids_[i]].index);
    const auto stays_apart = [&](const Filter& group) {
      return !can_pair(either(group, filter), either(group, filter));
    };
    const auto* group = can_pair(filter, filter)
                            ? found.end()
                            : std::find_if(found.begin() + 1, found.end(), stays_apart);
    groups[i] = static_cast<std::uint32_t>(group - found.begin()) % filter_groups;
    found[groups[i]] = either(found[groups[i]], filter);
    apart += groups[i] > 0 ? 1 : 0;
  }
  if (apart >= least_to_keep_apart) unions = found;
  return apart >= least_to_keep_apart;
}

void TileSorter::sort_by_class(const TileSource& source, std::uint32_t count,
                               const std::uint32_t* groups,
                               const std::array<Filter, filter_groups>& unions,
                               const BroadPhaseKernels& kernels, SortedTile& out) {
  const float median = median_size(scratch_.size, count);
  std::uint32_t* numbers = scratch_.words[0];
  std::uint32_t* others = scratch_.words[1];
  // Most records are in the median's class. They close ranks, and only the others are counted out.
  std::uint32_t usual_count = 0;
  std::uint32_t other_count = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t number =
        size_class(scratch_.size[i], median) + (groups != nullptr ? groups[i] * size_classes : 0);
    ids_[usual_count] = others[other_count] = ids_[i];
    numbers[other_count] = number;
    usual_count += number == median_class ? 1 : 0;
    other_count = i + 1 - usual_count;
  }
  std::array<std::uint32_t, classes> counts{};
  for (std::uint32_t i = 0; i < other_count; ++i) ++counts[numbers[i]];
  std::array<std::uint32_t*, classes> ends{class_ids_};
  for (int c = 1; c < classes; ++c)
    ends[c] = ends[c - 1] + counts[c - 1] + (counts[c - 1] > 0 ? max_lanes : 0);
  for (std::uint32_t i = 0; i < other_count; ++i) *ends[numbers[i]]++ = others[i];
  counts[median_class] = usual_count;
  ends[median_class] = ids_ + usual_count;

  out.reset(count, classes - std::count(counts.begin(), counts.end(), 0), pool_.extents != nullptr);
  for (int c = 0; c < classes; ++c) {
    if (counts[c] == 0) continue;
    Survey survey{};
    kernels.survey(pool_, ends[c] - counts[c], counts[c], scratch_, survey);
    add_grid({ends[c] - counts[c], counts[c]}, source.fixed, unions[c / size_classes], survey,
             kernels, out);
  }
}

void TileSorter::add_grid(std::span<const std::uint32_t> ids, bool fixed, const Filter& filter,
                          const Survey& survey, const BroadPhaseKernels& kernels, SortedTile& out) {
  const auto take = [](auto& buffer, std::size_t length) {
    JOSTLE_ASSERT(buffer.size() + length <= buffer.capacity());
    buffer.resize(buffer.size() + length);
    return buffer.end() - length;
  };
  const auto count = static_cast<std::uint32_t>(ids.size());
  const Records pool{pool_.records, survey.forms != 0 ? pool_.extents : nullptr};
  Grid grid = lay_out(survey, scratch_, count);
  for (int k = 0; k < (grid.flat ? 2 : 3); ++k) {
    grid.low[k] = take(out.columns_, padded(count));
    grid.high[k] = take(out.columns_, padded(count));
  }
  grid.fixed = fixed;
  grid.has_pieces = (survey.forms & form::piece) != 0;
  grid.has_gates = (survey.forms & form::gate) != 0;
  grid.layers = filter.layers;
  grid.mask = filter.mask;
  grid.records = {take(out.records_, padded(count)),
                  pool.extents != nullptr ? take(out.extents_, padded(count)) : nullptr};
  const std::size_t cells = grid.cells[0] * grid.cells[1] * grid.cells[2];
  grid.starts = take(out.words_, padded(cells));
  kernels.sort(pool, ids.data(), scratch_, grid);
  JOSTLE_ASSERT(grid.starts[cells] == count);
  out.grids_.push_back(grid);
}

}  // namespace jostle::detail
