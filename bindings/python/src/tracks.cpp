// A data frame's columns to the command's own Table, and its results back. The records match the
// dtypes in _tables.py.
#include "tracks.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "arrays.hpp"
#include "tracks/column_names.hpp"
#include "tracks/contacts.hpp"
#include "tracks/crossings.hpp"
#include "tracks/text.hpp"
#include "without_gil.hpp"

namespace jostle::python {
namespace {

using tracks::Role;

struct EncounterRecord {
  std::int64_t a, b;
  double begin, end, min_distance;
  std::int32_t began_by_appearance, ended_by_disappearance;
};

struct PassageRecord {
  std::int64_t person, gate;
  double time;
  std::int64_t frame, direction;
};

/// Tracks whose people are reported by the caller's own codes.
struct CodedTracks {
  tracks::Tracks tracks;
  std::vector<std::int64_t> codes;  ///< One for each of Tracks::ids.
};

/// "unit='cm'" for ("unit", "cm").
std::string as_keyword(std::string_view name, std::string_view value) {
  std::string keyword(name);
  std::ranges::replace(keyword, '-', '_');
  const char* quote = name == "unit" || name == "up" ? "'" : "";
  return keyword.append("=").append(quote).append(value.empty() ? "..." : value).append(quote);
}

/// The role, which may be empty, and the unit.
std::pair<std::string, std::string> read_column_name(const std::string& name) {
  const tracks::ColumnName parsed = tracks::parse_column_name(name);
  return {parsed.role ? to_string(*parsed.role) : "", parsed.unit};
}

std::map<std::string, std::size_t> find_columns(const std::vector<std::string>& names) {
  const tracks::Columns columns = tracks::recognize_columns(names);
  std::map<std::string, std::size_t> found;
  for (std::size_t i = 0; i < tracks::role_count; ++i) {
    const auto role = static_cast<Role>(i);
    if (columns[role]) found[to_string(role)] = *columns[role];
  }
  return found;
}

std::optional<double> per_meter(const std::string& name) {
  const std::optional<tracks::Unit> unit = tracks::to_unit(name);
  return unit ? std::optional(tracks::units_per_meter(*unit)) : std::nullopt;
}

/// `values` has the columns time or frame, x, y, z, radius, frame beside a time, and kind.
tracks::Table make_table(const std::vector<std::uint32_t>& people, const Array& codes,
                         const Array& lines, const Array& values, tracks::Table table) {
  for (std::size_t row = 0; row < codes.size(); ++row) {
    const auto value = [&](std::ptrdiff_t column) { return values.at<double>(row, column); };
    table.add({.person = people.at(codes.at<std::int64_t>(row)),
               .time = value(0),
               .position = {value(1), value(2), value(3)},
               .radius = value(4),
               .frame = value(5),
               .kind = static_cast<tracks::RowKind>(static_cast<int>(value(6))),
               .line = static_cast<std::size_t>(lines.at<std::int64_t>(row))});
  }
  return table;
}

CodedTracks build_tracks(const std::vector<std::string>& ids, const Array& codes,
                         const Array& lines, const Array& values, bool counts_frames,
                         bool in_meters, std::optional<double> fps, const std::string& unit,
                         std::uint8_t up, std::optional<bool> heights,
                         std::optional<double> max_gap) {
  tracks::Options options{.fps = fps,
                          .unit = tracks::to_unit(unit),
                          .up = Axis{up},
                          .max_gap = max_gap,
                          .spell = as_keyword};
  if (heights) options.heights = *heights ? tracks::Heights::used : tracks::Heights::ignored;

  tracks::Table table;
  table.begin_source({.counts_frames = counts_frames,
                      .unit = in_meters ? std::optional(tracks::Unit::m) : std::nullopt});
  std::vector<std::uint32_t> people;
  std::map<std::string, std::int64_t> code_of;
  for (const std::string& id : ids) {
    people.push_back(table.ids.person(tracks::trim(id)));
    code_of.emplace(table.ids.name(people.back()), people.size() - 1);
  }
  CodedTracks coded{
      tracks::build_tracks(make_table(people, codes, lines, values, std::move(table)), options),
      {}};
  for (const std::string& id : coded.tracks.ids) coded.codes.push_back(code_of.at(id));
  return coded;
}

void allow_interrupt(double /*share*/) {
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

Packed track_contacts(const CodedTracks& coded, std::optional<double> radius, double min_duration,
                      bool on_main_thread) {
  // Only the main thread is given signals.
  const auto found = tracks::find_contacts(
      coded.tracks, {radius, min_duration, on_main_thread ? allow_interrupt : nullptr});
  return pack(found.size(), [&](std::size_t row) {
    const tracks::Encounter& e = found[row];
    return EncounterRecord{
        coded.codes[e.a],      coded.codes[e.b],        e.begin, e.end, e.min_distance,
        e.began_by_appearance, e.ended_by_disappearance};
  });
}

Packed track_crossings(const CodedTracks& coded, const Array& starts, const Array& ends,
                       bool first_only) {
  std::vector<GateDef> gates(starts.size());
  for_each_row("gates", gates.size(), [&](std::size_t row) {
    gates[row] = {starts.point(row), ends.point(row)};
    const GateTracker checked(gates[row]);
  });
  const auto found = tracks::find_crossings(coded.tracks, gates, first_only);
  return pack(found.size(), [&](std::size_t row) {
    const tracks::GateCrossing& c = found[row];
    return PassageRecord{coded.codes[c.person], c.gate, c.time, c.frame, c.direction};
  });
}

nb::dict summary_of(const CodedTracks& coded) {
  const tracks::Summary& summary = coded.tracks.summary;
  nb::dict facts;
  facts["people"] = coded.codes.size();
  facts["missing"] = summary.missing;
  facts["duplicates"] = summary.duplicates;
  facts["gaps"] = summary.gaps;
  facts["uses_heights"] = summary.uses_heights;
  return facts;
}

}  // namespace

void bind_tracks(nb::module_& core) {
  const nb::call_guard<WithoutGil> without_gil;
  const nb::arg given, optional = nb::arg().none();
  core.def("read_column_name", read_column_name)
      .def("find_columns", find_columns)
      .def("units_per_meter", per_meter)
      .def("build_tracks", build_tracks, given, given, given, given, given, given, optional, given,
           given, optional, optional, without_gil);
  nb::class_<CodedTracks>(core, "Tracks")
      .def("contacts", track_contacts, optional, given, given, without_gil)
      .def("crossings", track_crossings, without_gil)
      .def("summary", summary_of)
      .def("warnings", [](const CodedTracks& coded) { return coded.tracks.summary.warnings; });
}

}  // namespace jostle::python
