#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "broad_phase/broad_phase.hpp"
#include "query/list_builder.hpp"
#include "query/point_index.hpp"

namespace jostle::detail {

/// What the indexes are built from.
struct QuerySource {
  const Bodies& bodies;
  const BroadPhase& broad_phase;
  const Kernels& kernels;
  const Executor& executor;
};

/// Indexes of the settled bodies, each built by the first query that needs it after a step. Safe
/// from many threads, apart from `expire`. A copy starts empty.
class QueryIndexes {
 public:
  QueryIndexes() = default;
  QueryIndexes(const QueryIndexes& /*other*/) {}
  QueryIndexes& operator=(const QueryIndexes&) = delete;

  void expire() noexcept;

  const TileIndex& all_shapes(const QuerySource& source) { return shapes(source, false); }
  /// The fixed bodies that are not triggers.
  const TileIndex& obstacles(const QuerySource& source) { return shapes(source, true); }
  /// The centers of the bodies that can be neighbors, in the layers of `mask`.
  std::shared_ptr<const PointIndex> centers(const QuerySource& source, std::uint64_t mask);

  /// Scratch space is lent out, so that a query in a loop finds its memory ready.
  std::unique_ptr<ListBuilder> borrow_builder();
  void give_back(std::unique_ptr<ListBuilder> builder) noexcept;

 private:
  struct Shapes {
    std::unique_ptr<TileIndex> index;
    std::atomic<bool> ready{false};
  };
  struct Centers {
    std::shared_ptr<PointIndex> index;
    std::optional<std::uint64_t> mask;  // Nothing once it is out of date.
  };

  const TileIndex& shapes(const QuerySource& source, bool only_obstacles);

  std::mutex mutex_;
  std::array<Shapes, 2> shapes_;
  std::array<Centers, 5> centers_;  // For all layers, then for the masks used last.
  std::size_t replaced_ = 0;
  int idle_steps_ = 0;  // Since the last query for lists.
  std::unique_ptr<ListBuilder> builder_;
};

}  // namespace jostle::detail
