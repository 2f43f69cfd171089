#include "tracks/tracks.hpp"

#include <algorithm>
#include <cmath>
#include <jostle/error.hpp>
#include <limits>
#include <utility>

#include "tracks/normalize.hpp"
#include "tracks/plausibility.hpp"
#include "tracks/sort_rows.hpp"
#include "tracks/text.hpp"

namespace jostle::tracks {
namespace {

// Halfway between regular samples and one skipped sample.
constexpr double default_gap_in_intervals = 1.5;

void decide_heights(Table& table, const Options& options, Summary& summary) {
  summary.height_span = span_of(table.z);
  summary.uses_heights = options.heights == Heights::automatic
                             ? summary.height_span > max_body_height
                             : options.heights == Heights::used;
  if (!summary.uses_heights) table.z = std::vector<double>();
}

bool same_state(const Table& table, std::size_t a, std::size_t b) {
  const bool a_absent = table.kind[a] == RowKind::absent;
  const bool b_absent = table.kind[b] == RowKind::absent;
  if (a_absent || b_absent) return a_absent == b_absent;
  return table.x[a] == table.x[b] && table.y[a] == table.y[b] &&
         (table.z.empty() || table.z[a] == table.z[b]) &&
         (table.radius.empty() || table.radius[a] == table.radius[b] ||
          (std::isnan(table.radius[a]) && std::isnan(table.radius[b])));
}

[[noreturn]] void refuse_two_positions(const Table& table, const RowOrder& order, std::size_t a,
                                       std::size_t b, const Options& options) {
  const std::uint32_t row = order.original[b];
  const bool moved = table.x[a] != table.x[b] || table.y[a] != table.y[b];
  throw InvalidInput(table.place(row) + ": person " + excerpt(table.ids.name(table.person[row])) +
                     " has two " + (moved ? "positions" : "different rows") + " at " +
                     number_text(table.time[b]) + " s; the other is at " +
                     table.place(order.original[a]) +
                     ". Remove one, or if the wrong column was taken for the id or the time, use " +
                     options.spell("columns", ""));
}

// Keeps the first of the rows that a person has for one time.
void drop_duplicates(Table& table, RowOrder& order, const Options& options, Summary& summary) {
  const std::initializer_list<std::vector<double>*> columns = {
      &table.time, &table.x, &table.y, &table.z, &table.radius, &table.frame};
  std::uint32_t kept = 0;
  for (std::size_t person = 0; person + 1 < order.starts.size(); ++person) {
    const std::size_t begin = std::exchange(order.starts[person], kept);
    for (std::size_t i = begin; i < order.starts[person + 1]; ++i) {
      if (i > begin && table.time[i] == table.time[kept - 1]) {
        if (!same_state(table, kept - 1, i)) {
          refuse_two_positions(table, order, kept - 1, i, options);
        }
        if (table.kind[i] != RowKind::footstep) ++summary.duplicates;
        continue;
      }
      if (kept != i) {
        for (std::vector<double>* column : columns) {
          if (!column->empty()) (*column)[kept] = (*column)[i];
        }
        table.kind[kept] = table.kind[i];
        order.original[kept] = order.original[i];
      }
      ++kept;
    }
  }
  order.starts.back() = kept;
  for (std::vector<double>* column : columns) {
    if (!column->empty()) column->resize(kept);
  }
}

double median_interval(const Table& table, const RowOrder& order) {
  std::vector<double> intervals;
  intervals.reserve(table.time.size());
  for (std::size_t person = 0; person + 1 < order.starts.size(); ++person) {
    for (std::size_t i = order.starts[person] + 1; i < order.starts[person + 1]; ++i) {
      if (table.kind[i] == RowKind::absent || table.kind[i - 1] == RowKind::absent) continue;
      intervals.push_back(table.time[i] - table.time[i - 1]);
    }
  }
  if (intervals.empty()) return 0;
  const auto middle = intervals.begin() + static_cast<std::ptrdiff_t>(intervals.size() / 2);
  std::nth_element(intervals.begin(), middle, intervals.end());
  if (intervals.size() % 2 == 1) return *middle;
  return (*std::max_element(intervals.begin(), middle) + *middle) / 2;
}

bool is_gap(const Table& table, std::size_t i, double max_gap) {
  if (table.kind[i - 1] == RowKind::absent) return true;
  if (table.kind[i] == RowKind::footstep && table.kind[i - 1] == RowKind::footstep) return false;
  // An interval that equals the limit on paper must not exceed it by rounding.
  const double rounding = 1e-9 * max_gap + 1e-15 * std::abs(table.time[i]);
  return table.time[i] - table.time[i - 1] > max_gap + rounding;
}

void split_into_runs(const Table& table, const RowOrder& order, Tracks& tracks) {
  Summary& summary = tracks.summary;
  for (const std::uint32_t person : table.ids.in_order()) {
    std::uint32_t samples = 0;
    for (std::uint32_t i = order.starts[person]; i < order.starts[person + 1]; ++i) {
      if (table.kind[i] == RowKind::absent) {
        ++summary.absent;
        continue;
      }
      if (samples == 0) tracks.ids.push_back(table.ids.name(person));
      if (samples == 0 || is_gap(table, i, summary.max_gap)) {
        tracks.runs.push_back({static_cast<std::uint32_t>(tracks.ids.size() - 1), i, i, samples});
        if (samples > 0) ++summary.gaps;
      }
      tracks.runs.back().last = i;
      ++samples;
    }
  }
}

void require_all_radii(const Table& table, const RowOrder& order, const Options& options) {
  for (std::size_t i = 0; i < table.radius.size(); ++i) {
    if (std::isnan(table.radius[i]) && table.kind[i] != RowKind::absent) {
      throw InvalidInput(table.place(order.original[i]) +
                         ": the radius is missing; fill it in, or give everyone one with " +
                         options.spell("radius", "R"));
    }
  }
}

}  // namespace

std::int64_t Tracks::frame_of(const Run& run, std::size_t sample) const {
  if (fps) return std::llround(time[sample] * *fps);
  if (!frame.empty() && std::abs(frame[sample]) <= max_time) return std::llround(frame[sample]);
  return static_cast<std::int64_t>(run.earlier + (sample - run.first));
}

Tracks build_tracks(Table table, const Options& options) {
  check(options);
  Tracks tracks;
  Summary& summary = tracks.summary;
  tracks.fps = normalize(table, options);
  decide_heights(table, options, summary);
  RowOrder order = sort_rows(table);
  summary.missing = table.size() - order.original.size();
  drop_duplicates(table, order, options, summary);
  require_all_radii(table, order, options);

  summary.interval = median_interval(table, order);
  const bool only_footsteps =
      std::ranges::all_of(table.kind, [](RowKind kind) { return kind == RowKind::footstep; });
  summary.max_gap = only_footsteps
                        ? std::numeric_limits<double>::infinity()
                        : options.max_gap.value_or(default_gap_in_intervals * summary.interval);
  split_into_runs(table, order, tracks);

  tracks.time = std::move(table.time);
  tracks.x = std::move(table.x);
  tracks.y = std::move(table.y);
  tracks.z = std::move(table.z);
  tracks.radius = std::move(table.radius);
  tracks.frame = std::move(table.frame);
  if (!tracks.runs.empty()) summary.start = summary.end = tracks.time[tracks.runs[0].first];
  for (const Run& run : tracks.runs) {
    summary.start = std::min(summary.start, tracks.time[run.first]);
    summary.end = std::max(summary.end, tracks.time[run.last]);
  }
  check_plausibility(tracks, table, order.original, options);
  return tracks;
}

}  // namespace jostle::tracks
