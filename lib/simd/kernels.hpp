// What the SIMD kernels read and write, and the table through which they are called.
//
// The kernels are compiled once for each instruction set. An inline function compiled for AVX2
// could be the copy that the linker keeps for everyone, so this header holds plain data alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <jostle/instruction_set.hpp>

namespace jostle::detail {

/// The lanes of the widest kernel. Arrays have this much room past their end.
inline constexpr std::uint32_t max_lanes = 16;

/// Facts about a record, kept in the low byte of its radius.
namespace tag {
/// Bit k: the body's bounds start before the tile on axis k. A pair that meets in several tiles
/// belongs to the one where the overlap of its bounds starts: there the two share none of these.
inline constexpr unsigned starts_outside = 7;
inline constexpr unsigned fixed = 1U << 3;
inline constexpr unsigned edited = 1U << 4;
inline constexpr unsigned filtered = 1U << 5;
inline constexpr unsigned turned = 1U << 6;  // The record is only a box around a piece of the body.
inline constexpr unsigned gate = 1U << 7;    // `index` is a gate's. Always fixed and turned too.
inline constexpr unsigned all = 0xff;
}  // namespace tag

/// One body's sweep in one tile, in floats relative to the tile's origin.
struct Record {
  float center[3];  // At mid-step.
  std::uint32_t radius_and_tags;
  float motion[3];  // From mid-step to the end.
  std::uint32_t index;
};

/// The rest of a record, in worlds that have boxes.
struct Extent {
  float half[3];
  std::uint32_t piece;
};

struct Records {
  Record* records;
  Extent* extents;  // Null if there are only spheres.
};

/// Added to every radius. It keeps tagged radii and their squares clear of denormals, which are
/// slow.
inline constexpr double least_radius = 0x1p-60;
/// Bounds in double grow by these, to cover the rounding and underflow of the exact routines.
inline constexpr double relative_padding = 0x1p-40;
inline constexpr double absolute_padding = 0x1p-490;

/// The float stage's error bounds; docs/accuracy.md derives them. A length is off by less than
/// length_error times the magnitudes that went into it, plus least_error. A radius, whose low byte
/// holds the tags, is off by less than radius_error of itself.
inline constexpr float length_error = 0x1p-20F;
inline constexpr float least_error = 0x1p-55F;
inline constexpr float radius_error = 0x1p-14F;

// Binning.

struct BodyColumns {
  const double* from;  // x, y, z for each body.
  const double* to;
  const double* radius;
  const double* half;  // Null if there are only spheres.
  const std::uint16_t* flags;
  const std::uint64_t* fixed;  // A bit for each body.
};

/// A tile reaches from `low` to just before `high`. The fourth values pad the loads.
struct alignas(32) TileBox {
  double low[4], high[4], origin[4];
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

/// A tile keeps its records on two shelves, so that walls do not slow a crowd of spheres. Shelf t
/// has tile t's moving bodies, and shelf t + the number of tiles its fixed ones.
struct BinJob {
  BodyColumns bodies;
  const std::uint64_t* members;  // A bit for each body to bin.
  TileTree tree;
  std::uint32_t last_tile;
  std::uint16_t* hints;     // For each body, the tile that probably holds it.
  std::uint32_t* cursors;   // For each shelf, its next record. At a page's start, it has no room.
  std::uint32_t page_mask;  // The records in a page, less 1.
  Records pool;
  bool moving_boxes;  // If not, only fixed bodies get extents.
  void* context;
  std::uint32_t (*new_page)(void* context, std::uint32_t shelf);
  void (*bin_turned)(void* context, std::uint32_t body);
};

// Sorting and searching.

struct FloatBox {
  float low[3], high[3];
};

/// The swept bounds of a set of records.
struct Survey {
  FloatBox hull;
  FloatBox shared;   // What all of them cover. Empty on most axes.
  float size[3];     // The largest, on each axis.
  float least_size;  // Of the records' longest edges.
};

/// A uniform grid over bodies of similar size in one tile, each in the cell of its lower corner.
/// Its axes are the world's in another order. Cells along axis 0 are consecutive, so a stretch of
/// one row is one run of SIMD loads. On axes 1 and 2 no body spans more than two rows.
struct Grid {
  std::uint32_t count;
  bool fixed;
  bool flat;  // All overlap on axis 2, so it has one row and no columns.
  int axis[3];
  // By grid axis:
  float origin[3], cells_per_length[3], size[3];
  std::uint32_t cells[3];
  FloatBox hull;
  // In order of cell:
  float* low[3];
  float* high[3];
  Records records;
  std::uint32_t* ids;     // Body indices, which a grid of points has in place of records.
  std::uint32_t* starts;  // Where each cell begins, and one more.
};

/// Each array has room for the grid's count.
struct GridScratch {
  float* low[3];  // By world axis, in the order of the surveyed ids.
  float* size;    // Longest edges, likewise.
  std::uint32_t* words[7];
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

// The narrow phase.

/// Larger than any place in a batch.
inline constexpr std::uint32_t sure_mark = 1U << 16;

/// What floats can say of a batch. The other pairs are surely apart, or belong to another tile.
struct Verdicts {
  PairBatch touching;  // Body indices, the lower first: surely touching throughout.
  /// The places in the batch of pairs that are unsure, or touching but edited or filtered. The
  /// latter have a multiple of `sure_mark` added.
  alignas(64) std::uint32_t doubtful[batch_size + 3 * max_lanes];
  std::uint32_t doubtful_count;
};

// Neighbors.

/// Points side by side.
struct Cloud {
  float* coordinates[3];
  std::uint32_t* ids;
  std::uint32_t count;
  int level_axis;  // They and the queries are all 0 on this axis, which is not filled in. Or -1.
};

struct Ball {
  float center[3];
  float squared_radius;
  float squared_error;  // Bounds the error of a squared distance near that.
};

struct Selection {
  std::uint32_t count;
  bool sure;  // If not, it includes points that may be just outside the radius.
};

/// The most keys that sort_few takes. A power of two.
inline constexpr std::uint32_t few_keys = 64;

struct Kernels {
  InstructionSet instruction_set;
  /// Whether every value is within +/-limit. The arrays may be the same.
  bool (*copy_in_range)(const double* from, double* to, std::size_t count, double limit);
  void (*bin)(const BinJob& job, std::size_t first_word, std::size_t end_word);
  /// Overwrites the room past the end of `ids`.
  void (*survey)(Records pool, std::uint32_t* ids, std::uint32_t count, const GridScratch& scratch,
                 Survey& out);
  /// Fills a laid-out grid with the records that were surveyed last.
  void (*sort)(Records pool, const std::uint32_t* ids, const GridScratch& scratch,
               const Grid& grid);
  // These find the pairs whose bounds overlap, and leave the last of them in the batch.
  void (*search_within)(const Grid& grid, const GridScratch& scratch, const PairSink& sink);
  void (*search_between)(const Grid& first, const Grid& second, const PairSink& sink);
  /// The first of each pair is 0.
  void (*search_box)(const FloatBox& box, const Grid& grid, const PairSink& sink);
  void (*classify)(Records first, Records second, PairBatch& pairs, Verdicts& out);
  /// Appends a grid's points that lie within `reach` of the box, moved by `shift`.
  void (*gather_points)(const Grid& grid, const FloatBox& box, float reach, const float* shift,
                        Cloud& out);
  /// Writes the ids in the ball, but for `skipped`, and if asked the bits of their squared
  /// distances.
  Selection (*select_points)(const Cloud& cloud, const Ball& ball, std::uint32_t skipped,
                             std::uint32_t* ids, std::uint32_t* squared_distances);
  /// Replaces each key's low bits by its position, and sorts the keys, which are below 2^31.
  void (*sort_few)(std::uint32_t* keys, std::uint32_t count, std::uint32_t* sorted);
};

/// Throws InvalidInput if this machine cannot run the set.
const Kernels& kernels_for(InstructionSet set);

}  // namespace jostle::detail
