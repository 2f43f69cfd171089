#include "readers/statements.hpp"

#include <jostle/error.hpp>

#include "readers/comments.hpp"
#include "readers/fields.hpp"
#include "tracks/text.hpp"

namespace jostle::readers {
namespace {

using tracks::Role;

[[noreturn]] void refuse(const Layout& layout, std::size_t line, const std::string& cause) {
  throw InvalidInput(layout.source.place(line) + ": " + cause);
}

void read_comments(const Header& header, const tracks::Options& options, Layout& layout) {
  tracks::Source& source = layout.source;
  std::size_t titles = 0;
  for (const NumberedLine& line : header.above) {
    if (!comment_text(line.text)) ++titles;
    if (const auto unit = stated_unit(line.text)) source.unit = unit;
    const std::optional<double> fps = stated_fps(line.text);
    if (fps && source.fps && fps != source.fps && source.counts_frames && !options.fps) {
      refuse(layout, line.number, "a second frame rate is stated; give the right one with --fps F");
    }
    if (fps) source.fps = fps;
  }
  if (titles > 0) {
    layout.report.notes.push_back("skipped " + tracks::counted(titles, "line", "lines") +
                                  " above the table");
  }
  if (source.counts_frames && !source.fps && !options.fps) {
    refuse(layout, layout.first_line,
           "the rows have frame numbers, but the frame rate is not stated; give it with --fps F");
  }
}

// From the column's name or the row below it.
std::string unit_of(Role role, const Header& header, const Layout& layout) {
  const std::optional<std::size_t> column = layout.columns[role];
  if (!column || *column >= header.names.size()) return {};
  std::string unit = tracks::parse_column_name(header.names[*column]).unit;
  const bool aligned = header.delimiter != any_blanks || header.units.size() == layout.width;
  if (!unit.empty() || !aligned || *column >= header.units.size()) return unit;
  unit = tracks::lowercase(header.units[*column]);
  std::erase_if(unit,
                [](char c) { return std::string_view("[]()-:").find(c) != std::string::npos; });
  return unit;
}

void read_units(const Header& header, const tracks::Options& options, Layout& layout) {
  layout.divisors.fill(1);
  std::optional<tracks::Unit> first;
  for (const Role role : {Role::x, Role::y, Role::z, Role::radius, Role::end_x, Role::end_y}) {
    const std::string name = unit_of(role, header, layout);
    const std::optional<tracks::Unit> unit = tracks::to_unit(name);
    if (!unit && !name.empty() && !options.unit) {
      refuse(layout, header.names_line,
             std::string("the unit of ") + to_string(role) + " is " + tracks::excerpt(name) +
                 ", not m, cm or mm; convert the file, or say " + "which it is with --unit");
    }
    if (!unit) continue;
    if (!first) layout.source.unit = first = unit;
    layout.divisors[static_cast<std::size_t>(role)] =
        units_per_meter(*unit) / units_per_meter(*first);
  }
  for (const Role role : {Role::time, Role::end_time}) {
    const std::string name = unit_of(role, header, layout);
    if (name.empty() || name == "s" || name.starts_with("sec")) continue;
    if (name != "ms" && name != "us" && name != "ns") {
      refuse(layout, header.names_line,
             "the unit of time is " + tracks::excerpt(name) +
                 ", not s, ms, us or ns; convert the file, or read whole " +
                 "numbers as frames with --columns and --fps");
    }
    layout.divisors[static_cast<std::size_t>(role)] = name == "ms" ? 1e3 : name == "us" ? 1e6 : 1e9;
  }
}

}  // namespace

void read_statements(const Header& header, const tracks::Options& options, Layout& layout) {
  read_comments(header, options, layout);
  read_units(header, options, layout);
}

}  // namespace jostle::readers
