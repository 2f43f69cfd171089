// What the queries' kernels read and write.
#pragma once

#include "broad_phase/fixed_shape.hpp"
#include "broad_phase/rules.hpp"
#include "narrow_phase/kernels.hpp"

namespace jostle::detail {

// Neighbors.

/// Relative to its cloud's origin.
struct CloudPoint {
  float position[3];
  std::uint32_t id;
};

/// Up to 64 consecutive points.
struct PointBlock {
  const double* positions;
  const std::uint32_t* ids;  // Null: they count up from first_id.
  std::uint32_t first_id;
  std::uint64_t members;
};

/// A search sweeps along axis[0], and divides space across the others. If `count` is 2, all points
/// are level on axis[2].
struct SweepAxes {
  int axis[3];
  int count;
};

/// A point's id and its values in the caller's columns, in that order, are kept four to a quad.
static inline std::size_t quads_for(std::size_t columns) {
  return columns == 0 ? 0 : columns / 4 + 1;
}

/// The points near one tile, by slot.
struct CloudView {
  const CloudPoint* points;
  const double* exact;  // x, y, z in the world. Null if the floats are exact.
  const float* quads;   // A run of every point's first quad, then of the second...
  std::size_t run_length;
  std::uint32_t columns;
  SweepAxes axes;
};

/// Some slots of a cloud in order of sweep, and their coordinates on the other axes.
struct SlotList {
  std::uint32_t* slots;
  float* across[2];
  std::uint32_t count;
};

/// The points of a SlotList side by side, by sweep axis. An endless coordinate follows the last.
struct Strip {
  float* coordinates[3];
  double* exact[3];  // Null if the floats will do.
  std::uint32_t* ids;
  float* quads;  // Run q starts at 4 * q * stride.
  std::size_t stride;
  std::uint32_t count;
};

/// A squared distance in floats is off by less than this much of itself, plus Sweeping::slack,
/// which is at least least_square.
inline constexpr float square_error = 0x1p-20F;
inline constexpr float least_square = 0x1p-100F;

/// A search of one strip for the points of another, in order.
struct Sweeping {
  Strip listed, asking;
  const Range<float>* unsure;  // For each of `asking`, the squared distances that are close calls.
  float reach;                 // No neighbor is farther along the sweep, whatever was rounded.
  float slack;                 // Squared distances within that reach may be off by this much more.
  int axes;
  bool skip_self, only_higher;  // By id.
  std::uint32_t asker;          // The next.
  std::uint32_t window;         // No earlier point of `listed` is in its reach.
};

/// Lists, end to end. Those of indices alone have null offsets. With columns, `index` holds places
/// in the strip until complete_entries.
struct NearOutput {
  std::uint32_t* starts;
  std::uint32_t* index;
  float* offsets[3];  // By sweep axis for neighbors, and by world axis for obstacles.
  std::uint32_t columns, lists;
};

/// The entries of those lists. Real places and offsets go on to the end of the last batch.
struct Entries {
  std::uint32_t* index;
  const float* offsets[3];  // By world axis.
  float* distances;
  float* values;  // Column c starts at c * stride.
  std::size_t count, columns, stride;
};

struct Selection {
  std::uint32_t count;
  bool sure;     // If not, it includes points that may be just outside the radius.
  bool crowded;  // The window was too long, and nothing was selected.
};

/// The most keys that rank_keys takes.
inline constexpr std::uint32_t few_keys = 128;

/// Of two squared distances in floats, despite their rounding and a number below few_keys in their
/// low bits.
template <class Squares>
static auto surely_nearer(Squares first, Squares second, float slack) {
  return second > (first + Squares(2 * slack)) * Squares(1 + 0x1p-14F);
}

/// How many of the nearest each asker lists.
struct Quota {
  std::uint32_t least, most;
};

/// The neighbors of the askers from `first` to `end`, which have a lane each.
struct Ranking {
  std::uint32_t first, end;
  unsigned ranked;  // The lanes without a close call, too long a window or too few neighbors.
  std::uint32_t stride;
  std::uint32_t windows[max_lanes], counts[max_lanes];
  /// In the listed strip: a lane's nth nearest is at n * stride + lane, up to Quota::most.
  std::uint32_t places[few_keys * max_lanes];
};

// Obstacles.

/// The centers of a batch. A set of them is a bit for each.
struct Centers {
  static constexpr std::uint32_t bits = 5, most = 1U << bits;

  alignas(64) double position[3][most];
  double distance[most];  // How far each looks.
};

struct GroupInReach {
  const ShapeGroup* group;
  std::uint8_t lanes;  // A bit for each that is an obstacle.
  bool whole;          // Each speaks for every point, whatever its GroupCuts say.
  bool cached;
};

/// The groups of fixed bodies near some centers, and their bounds relative to `origin`. Empty
/// bounds follow the last.
struct GroupList {
  const GroupInReach* groups;
  const float *low[3], *high[3];
  double origin[3];
  std::uint32_t count;
  int level_axis;  // All centers are equal on it, and every group is level with them. Or -1.
};

/// Some groups of a GroupList by number, and for each the centers that may reach it.
struct Reached {
  std::uint32_t *numbers, *centers;
  std::uint32_t count;
};

/// A bit for each of up to 64 lines of sight.
struct Shade {
  std::uint64_t hidden, unsure;
};

struct QueryKernels : BroadPhaseKernels, NarrowPhaseKernels {
  /// bound_block, and whether every coordinate is a float.
  bool (*survey_block)(const double* points, std::uint64_t members, DoubleBox& out);
  /// Writes the block's points that are in the box, or all if that is null, and returns their
  /// count.
  std::uint32_t (*gather_block)(const PointBlock& block, const DoubleBox* box, const double* origin,
                                CloudPoint* out, double* exact);
  /// Copies the entries whose across[k] is from `low` to `high`.
  void (*keep_between)(const SlotList& from, int k, float low, float high, SlotList& to);
  /// Overwrites the room past the end of `slots`.
  void (*fill_strip)(const CloudView& cloud, std::uint32_t* slots, const Strip& out);
  /// Appends lists until asker `end`, or until there are more than `enough` entries. Returns false
  /// if it stopped at an asker for which floats are unsure.
  bool (*pack_neighbors)(Sweeping& sweeping, std::uint32_t end, std::uint32_t enough,
                         NearOutput& out);
  /// For the next few askers.
  void (*rank_nearest)(const Sweeping& sweeping, const Quota& quota, Ranking& out);
  /// For the next asker alone: the places of its neighbors, and their squared distances.
  Selection (*select_neighbors)(Sweeping& sweeping, std::uint32_t longest_window,
                                std::uint32_t* places, float* squared_distances);
  /// Works out the distances. With columns, it looks up the places in `listed`.
  void (*complete_entries)(const Entries& entries, const Strip* listed);
  /// order[n] is the place of the nth smallest key. The keys are distinct, and below 2^31.
  void (*rank_keys)(const std::uint32_t* keys, std::uint32_t count, std::uint32_t* order);
  /// The same for squared distances, but it ignores their low bits: up to few_keys.
  void (*rank_squares)(const float* squares, std::uint32_t count, std::uint32_t* order);
  void (*reach_groups)(const GroupList& list, const Centers& centers, std::uint32_t chosen,
                       Reached& out);
  /// Lists each pair of a chosen center and a group that it may reach, in order of center, as the
  /// group's number times Centers::most plus the center's.
  std::uint32_t (*pair_with_groups)(const Reached& reached, std::uint32_t chosen,
                                    std::uint32_t* pairs);
  /// Lists the shapes of those pairs that are in reach, exactly. It sets the end of a list only if
  /// its center has a pair. Without offsets, an index is a pair's number times group_size, plus the
  /// lane. It writes no offsets on a level axis. `hits` is room for a byte for each pair, and one.
  void (*measure_obstacles)(const GroupList& list, const std::uint32_t* pairs, std::size_t count,
                            const Centers& centers, std::uint8_t* hits, const NearOutput& out);
  /// Which of the lines from the eye by these offsets the shape cuts. The eye is relative to its
  /// center.
  Shade (*shade)(const FixedShape& shape, const double* eye, const float* const* offsets,
                 std::uint32_t count);
};

}  // namespace jostle::detail
