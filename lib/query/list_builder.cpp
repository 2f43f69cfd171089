#include "query/list_builder.hpp"

#include <numeric>

namespace jostle::detail {
namespace {

constexpr std::size_t rows_per_task = 8192;
constexpr std::size_t lookahead = 16;
// Blocks double up to this size, which is enough for huge pages to cover most of one.
constexpr std::size_t largest_block = std::size_t{32} << 20;

}  // namespace

void ListBuilder::start(std::size_t rows, std::size_t queries, std::size_t tasks, Team& team) {
  std::size_t used = 0;
  std::size_t capacity = 0;
  for (const Shelf& shelf : shelves_) {
    for (const Buffer<std::byte>& block : shelf.blocks) {
      used += block.size();
      capacity += block.capacity();
    }
  }
  if (allowance_.capacity_for(used, capacity, shelves_.size() * largest_block / 2) < capacity)
    *this = {};
  shelves_.resize(team.size());
  for (Shelf& shelf : shelves_) {
    for (Buffer<std::byte>& block : shelf.blocks) block.clear();
    shelf.current = 0;
  }
  task_lists_.overwrite(tasks);
  sizes_.overwrite(queries);
  sources_.overwrite(rows);
  totals_.overwrite(ceil_div(rows, rows_per_task) + 1);
  if (queries == rows) return;
  team.for_ranges(rows, rows_per_task, [&](std::size_t begin, std::size_t end) {
    std::fill(&sources_[begin], sources_.begin() + end, Source{});
  });
}

void ListBuilder::keep(std::size_t task, int worker, std::span<const std::byte> lists) {
  Shelf& shelf = shelves_[worker];
  const auto fits = [&](const Buffer<std::byte>& block) {
    return lists.size() <= block.capacity() - block.size();
  };
  while (shelf.current < shelf.blocks.size() && !fits(shelf.blocks[shelf.current])) ++shelf.current;
  if (shelf.current == shelf.blocks.size()) {
    const std::size_t last = shelf.blocks.empty() ? 0 : shelf.blocks.back().capacity();
    shelf.blocks.emplace_back().reserve(std::max(lists.size(), std::min(4 * last, largest_block)));
  }
  Buffer<std::byte>& block = shelf.blocks[shelf.current];
  task_lists_[task] = block.end();
  std::copy(lists.begin(), lists.end(), block.end());
  block.resize(block.size() + lists.size());
}

void ListBuilder::pack(std::size_t rows, std::span<const Placed> order, std::size_t item_size,
                       Team& team, Bytes& offsets, Bytes& values) {
  team.for_ranges(order.size(), queries_per_task, [&](std::size_t begin, std::size_t end) {
    const std::byte* list = task_lists_[begin / queries_per_task];
    for (std::size_t n = begin; n < end; list += sizes_[n++] * item_size) {
      if (n + lookahead < end) __builtin_prefetch(&sources_[order[n + lookahead].row], 1);
      sources_[order[n].row] = {list, sizes_[n]};
    }
  });
  totals_[0] = 0;
  team.for_ranges(rows, rows_per_task, [&](std::size_t begin, std::size_t end) {
    std::size_t total = 0;
    for (std::size_t row = begin; row < end; ++row) total += sources_[row].size;
    totals_[begin / rows_per_task + 1] = total;
  });
  std::partial_sum(totals_.begin(), totals_.end(), totals_.begin());
  const std::size_t total = totals_.end()[-1];

  SpareBytes::lend(spare_offsets_, offsets, (rows + 1) * sizeof(std::uint64_t));
  SpareBytes::lend(spare_values_, values, total * item_size);
  offsets.reserve((rows + 1) * sizeof(std::uint64_t));
  values.reserve(total * item_size);
  auto* starts = static_cast<std::uint64_t*>(offsets.overwrite((rows + 1) * sizeof(std::uint64_t)));
  auto* items = static_cast<std::byte*>(values.overwrite(total * item_size));
  starts[rows] = total;
  team.for_ranges(rows, rows_per_task, [&](std::size_t begin, std::size_t end) {
    std::size_t start = totals_[begin / rows_per_task];
    for (std::size_t row = begin; row < end; start += sources_[row++].size) {
      if (row + lookahead < end) {
        const Source& later = sources_[row + lookahead];
        const std::size_t bytes = std::min(later.size * item_size, 3 * cache_line);
        for (const std::size_t part : {0, 1, 2}) __builtin_prefetch(later.list + part * bytes / 2);
      }
      starts[row] = start;
      std::copy_n(sources_[row].list, sources_[row].size * item_size, items + start * item_size);
    }
  });
}

}  // namespace jostle::detail
