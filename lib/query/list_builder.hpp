#pragma once

#include <jostle/lists.hpp>
#include <vector>

#include "query/spare_bytes.hpp"
#include "query/tile_order.hpp"
#include "support/access.hpp"

namespace jostle::detail {

/// Runs queries in the order that is good for the cache, and packs their lists in order of row.
class ListBuilder {
 public:
  /// search(worker, begin, end, values, sizes) appends the lists of a run of `order` to a
  /// Buffer<T>, and writes their sizes. Rows that `order` lacks get empty lists. If this throws,
  /// `out` has its old contents.
  template <class T, class Search>
  void build(std::size_t rows, std::span<const Placed> order, Team& team, Lists<T>& out,
             const Search& search) {
    const std::size_t tasks = ceil_div(order.size(), queries_per_task);
    start(rows, order.size(), tasks, team);
    std::vector<Buffer<T>> scratch(team.size());
    team.for_each(tasks, [&](std::size_t task, int worker) {
      const std::size_t begin = task * queries_per_task;
      Buffer<T> values = std::move(scratch[worker]);
      values.clear();
      search(worker, begin, std::min(begin + queries_per_task, order.size()), values,
             &sizes_[begin]);
      keep(task, worker, std::as_bytes(std::span(values)));
      scratch[worker] = std::move(values);
    });
    pack(rows, order, sizeof(T), team, Access::offsets(out), Access::values(out));
  }

 private:
  static constexpr std::size_t queries_per_task = 2048;  // Their lists stay in the L2 cache.

  /// A worker's finished lists. Blocks are never moved, and are kept for the next query.
  struct alignas(cache_line) Shelf {
    std::vector<Buffer<std::byte>> blocks;
    std::size_t current = 0;
  };

  void start(std::size_t rows, std::size_t queries, std::size_t tasks, Team& team);
  void keep(std::size_t task, int worker, std::span<const std::byte> lists);
  void pack(std::size_t rows, std::span<const Placed> order, std::size_t item_size, Team& team,
            Bytes& offsets, Bytes& values);

  std::vector<Shelf> shelves_;
  Allowance allowance_;
  std::shared_ptr<SpareBytes> spare_offsets_ = std::make_shared<SpareBytes>();
  std::shared_ptr<SpareBytes> spare_values_ = std::make_shared<SpareBytes>();
  Buffer<const std::byte*> task_lists_;
  Buffer<std::uint32_t> sizes_;  // By query.
  struct Source {
    const std::byte* list;
    std::size_t size;
  };
  Buffer<Source> sources_;  // By row.
  Buffer<std::size_t> totals_;
};

}  // namespace jostle::detail
