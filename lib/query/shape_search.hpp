#pragma once

#include <jostle/queries.hpp>
#include <optional>

#include "broad_phase/tile_index.hpp"

namespace jostle::detail {

/// Rays and shapes against an index of settled bodies. The step's exact routines decide.
class ShapeSearch {
 public:
  ShapeSearch(const TileIndex& index, const Bodies& bodies, const Kernels& kernels,
              const QueryFilter& filter)
      : index_(index), bodies_(bodies), kernels_(kernels), filter_(filter) {}

  [[nodiscard]] const Partition& partition() const { return index_.partition(); }

  /// Loads a tile into the cache, if so many queries there make that worth while.
  void warm_up(std::uint32_t tile, std::size_t queries) const;

  /// `ignore` is skipped besides the filter's. `tile` is a guess at where the path is.
  [[nodiscard]] std::optional<RayHit> first_hit(const Solid& solid, const Path& path,
                                                BodyId ignore = {}, std::uint32_t tile = 0) const;
  [[nodiscard]] bool hits_anything(const Path& path, BodyId ignore = {},
                                   std::uint32_t tile = 0) const;
  /// These append to `out`, in order of index.
  void overlapping(const Solid& solid, Vec3 position, Buffer<std::uint32_t>& out) const;
  void obstacles(Vec3 center, std::uint32_t tile, double distance, Buffer<Obstacle>& out) const;

 private:
  /// Calls meet(index, body) for each body that passes the filter and that the solid may touch on
  /// its path, perhaps more than once. `meet` returns a Rank, as for PathWalk.
  template <class Meet>
  void traverse(const Solid& solid, const Path& path, BodyId ignore, std::uint32_t guess,
                const Meet& meet) const;

  const TileIndex& index_;
  const Bodies& bodies_;
  const Kernels& kernels_;
  QueryFilter filter_;
};

}  // namespace jostle::detail
