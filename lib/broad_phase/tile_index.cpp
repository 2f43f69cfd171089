#include "broad_phase/tile_index.hpp"

namespace jostle::detail {

TileIndex::TileIndex(const Bodies& bodies, const BitSet& members, Partition partition,
                     Buffer<std::uint16_t>& hints, const Kernels& kernels, Team& team)
    : partition_(std::move(partition)), tiles_(partition_.tile_count()) {
  const BinInput input{bodies, members, members.count(), false, nullptr, partition_, hints};
  TileBins bins;
  while (!bins.try_fill(input, kernels, team)) bins.grow();
  std::vector<TileSorter> sorters(team.size());
  team.for_each(tiles_.size(), [&](std::size_t tile, int worker) {
    sorters[worker].sort(bins, static_cast<std::uint32_t>(tile), kernels, tiles_[tile]);
  });
}

}  // namespace jostle::detail
