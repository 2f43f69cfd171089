// What the broad phase's kernels read and write.
#pragma once

#include "broad_phase/records.hpp"

namespace jostle::detail {

struct FloatBox {
  float low[3], high[3];
};

// Binning.

struct TileBox : DoubleBox {
  double origin[4];
};

/// A link is the number of a node, or leaf_link plus the number of a tile.
inline constexpr std::uint32_t leaf_link = 1U << 31;
inline constexpr int max_tree_depth = 48;

struct TileNode {
  double split;  // The second child starts here.
  std::uint32_t children[2];
  int axis;
};

/// What lies past one face of a tile: the other child of the node whose split made that face.
struct Beyond {
  double low, high;  // The node's own ends on that axis.
  std::uint32_t link;
};

struct TileTree {
  const TileBox* tiles;
  const TileNode* nodes;
  const Beyond* beyond;  // Six for each tile: low x, y, z, then high x, y, z.
  std::uint32_t root;
};

/// The cell of a space that repeats.
struct CellBox : DoubleBox {
  double longest_way[4];  // A target that is farther from the start may be nearer across the seam.
};

/// Where one stripe of bodies appends its records.
struct BinJob {
  BodyColumns bodies;
  const std::uint64_t* members;  // A bit for each body to bin.
  TileTree tree;
  std::uint32_t last_tile;
  std::uint16_t* hints;     // For each body, the tile that probably holds it.
  std::uint32_t* cursors;   // For each tile, its next record. At a page's start, it has no room.
  std::uint32_t page_mask;  // The records in a page, less 1.
  Records pool;
  double grain;         // A turned box that reaches farther may be cut into pieces.
  const CellBox* cell;  // Null in open space.
  void* context;
  std::uint32_t (*new_page)(void* context, std::uint32_t tile);
  void (*bin_long)(void* context, std::uint32_t body);
  void (*bin_at_seam)(void* context, std::uint32_t body);
};

/// The bodies of one word of the bit sets.
struct alignas(64) Block {
  double low[3], high[3];  // Their swept bounds.
  std::uint64_t members;
  float reach;         // No body's swept bounds go farther past the ends of its path.
  std::uint32_t rows;  // Up to the last member.
};

/// One tile's blocks.
struct BlockJob {
  TileBox tile;
  BodyColumns bodies;
  const Block* blocks;  // By word.
  const std::uint32_t* words;
  std::size_t word_count;
  Records out;
  std::uint32_t held;  // The records that `out` has already.
};

// Sorting and searching.

/// The swept bounds of a set of records.
struct Survey {
  FloatBox hull;
  FloatBox shared;            // What all of them cover. Empty on most axes.
  float size[3];              // The largest, on each axis.
  float least_size;           // Of the records' longest edges.
  std::uint32_t tags, forms;  // Of any record.
};

/// A uniform grid over bodies of similar size in one tile, each in the cell of its lower corner.
/// Its axes are the world's in another order. Cells along axis 0 are consecutive, so a stretch of
/// one row is one run of SIMD loads. On axes 1 and 2 no body spans more than two rows.
struct Grid {
  std::uint32_t count;
  bool fixed;
  bool has_pieces, has_gates;
  std::uint64_t layers, mask;  // These include those of all its bodies.
  bool flat;                   // All overlap on axis 2, so it has one row and no columns.
  int axis[3];
  // By grid axis:
  float origin[3], cells_per_length[3], size[3];
  std::uint32_t cells[3];
  FloatBox hull;
  // In order of cell:
  float* low[3];
  float* high[3];
  Records records;
  std::uint32_t* starts;  // Where each cell begins, and one more.
};

/// Each array has room for the grid's count, and for 2 * max_lanes more.
struct GridScratch {
  float* low[3];  // By world axis, in the order of the surveyed ids.
  float* size;    // Longest edges, likewise.
  std::uint32_t* words[4];
};

/// The most pairs that a search collects before it hands them on. They fit in the L1 cache.
inline constexpr std::uint32_t batch_size = 1024;

struct PairBatch {
  std::uint32_t count;
  alignas(64) std::uint32_t first[batch_size + 3 * max_lanes];
  alignas(64) std::uint32_t second[batch_size + 3 * max_lanes];
};

/// Takes pairs from a search, as places in their grids. `flush` must empty the batch.
struct PairSink {
  PairBatch* batch;
  void* context;
  void (*flush)(void* context);
};

// The tree of fixed bodies.

inline constexpr std::uint32_t tree_width = 16;
inline constexpr int max_tree_height = 8;

/// The bounds of up to 16 children, relative to the node's origin. Those that it lacks are empty.
struct alignas(64) TreeNode {
  float low[3][tree_width], high[3][tree_width];
  double origin[3];
};

/// The children of node n are 16 n to 16 n + 15 of the level below. Those of level 0 are entries.
struct TreeLevels {
  const TreeNode* levels[max_tree_height];
  int top;
};

/// Entries of a tree and their bounds, padded for rounding.
struct BoxList {
  float* low[3];
  float* high[3];
  std::uint32_t* entries;
  std::uint32_t count;
};

/// A turned box: the points whose dot product with each normal is from `low` to `high`.
struct Slabs {
  double normal[3][3], low[3], high[3];
};

/// A box on a straight path. Its floats have the sign of its travel.
struct TreeProbe {
  double from[3];
  float rate[3];   // 1 over the travel.
  float reach[3];  // Padded for rounding, but for that of its distance from a node.
  float error[3];  // For each unit of that distance.
  std::uint32_t falling[3];
};

struct BroadPhaseKernels : StorageKernels {
  void (*bin)(const BinJob& job, std::size_t first_word, std::size_t end_word);
  /// Appends the records of the blocks' bodies that meet the tile. Then it has surveyed all of
  /// `out`, and returns their count.
  std::uint32_t (*load_blocks)(const BlockJob& job, const GridScratch& scratch, Survey& survey);
  /// Overwrites the room past the end of `ids`.
  void (*survey)(Records pool, std::uint32_t* ids, std::uint32_t count, const GridScratch& scratch,
                 Survey& out);
  /// Fills a laid-out grid with the records that were surveyed last.
  void (*sort)(Records pool, const std::uint32_t* ids, const GridScratch& scratch,
               const Grid& grid);
  /// Starts to load what search_between will read of the second grid.
  void (*prefetch_between)(const Grid& first, const Grid& second);
  // These find the pairs whose bounds overlap, and leave the last of them in the batch.
  void (*search_within)(const Grid& grid, const GridScratch& scratch, const PairSink& sink);
  void (*search_between)(const Grid& first, const Grid& second, const PairSink& sink);
  /// The first of each pair is 0.
  void (*search_box)(const FloatBox& box, const Grid& grid, const PairSink& sink);
  /// The first of each pair is an entry. Those that span many rows go to `wide` instead, and their
  /// count is returned.
  std::uint32_t (*search_boxes)(const BoxList& boxes, const Grid& grid, const PairSink& sink,
                                std::uint32_t* wide);
  /// search_box for the part of the box within the slabs. The first of each pair is `id`.
  void (*search_slanted)(const FloatBox& box, const Slabs& slabs, std::uint32_t id,
                         const Grid& grid, const PairSink& sink);
  /// Lists the entries that meet the box, relative to `origin`. It gives up, and returns false,
  /// once it has more than `most`. The list has room for 2 * tree_width more than that.
  bool (*collect)(const TreeLevels& tree, const DoubleBox& box, const double* origin,
                  std::uint32_t most, BoxList& out);
  /// A bit for each child that the probe may meet, and for each a fraction before which it cannot.
  unsigned (*cross_node)(const TreeNode& node, const TreeProbe& probe, float* fractions);
};

}  // namespace jostle::detail
