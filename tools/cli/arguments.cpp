#include "cli/arguments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <jostle/error.hpp>

#include "readers/cells.hpp"
#include "readers/fields.hpp"
#include "tracks/text.hpp"

namespace jostle::cli {
namespace {

using tracks::excerpt;
using tracks::number_text;
using tracks::Role;

std::vector<std::optional<Role>> parse_columns(const std::string& text) {
  constexpr std::array roles = {Role::id, Role::frame, Role::time,  Role::x,
                                Role::y,  Role::z,     Role::radius};
  readers::Fields names;
  names.split(text, ',');
  std::vector<std::optional<Role>> columns(names.size());
  tracks::Columns named;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string name = tracks::lowercase(names[i]);
    if (name == "-") continue;
    const auto* const role =
        std::ranges::find_if(roles, [&](Role known) { return name == to_string(known); });
    if (role == roles.end()) {
      throw UsageError("--columns: " + excerpt(names[i]) +
                       " is none of id, frame, time, x, y, z, radius and -");
    }
    if (named[*role]) throw UsageError("--columns names " + name + " twice");
    named[*role] = i;
    columns[i] = *role;
  }
  if (!named.has_path()) throw UsageError("--columns must name frame or time, x and y");
  return columns;
}

GateDef parse_gate(const std::string& text) {
  readers::Fields fields;
  fields.split(text, ',');
  std::array<double, 4> values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = readers::cell_number(fields[i]).value_or(tracks::no_value);
    if (fields.size() != values.size() || !(std::abs(values[i]) <= tracks::max_meters)) {
      throw UsageError("--gate " + excerpt(text) + ": expected X1,Y1,X2,Y2, four numbers within " +
                       number_text(tracks::max_meters));
    }
  }
  const GateDef gate{.from = {values[0], values[1]}, .to = {values[2], values[3]}};
  if (gate.from == gate.to) throw UsageError("--gate " + excerpt(text) + ": the posts must differ");
  return gate;
}

}  // namespace

readers::ReadOptions read_options(const FileArguments& arguments) {
  readers::ReadOptions options;
  tracks::Options& settings = options.tracks;
  settings.fps = arguments.fps;
  settings.max_gap = arguments.max_gap;
  if (arguments.unit) {
    settings.unit = tracks::to_unit(*arguments.unit);
    if (!settings.unit)
      throw UsageError("--unit " + excerpt(*arguments.unit) + ": use m, cm or mm");
  }
  const std::string up = tracks::lowercase(arguments.up);
  if (up != "z" && up != "y") throw UsageError("--up " + excerpt(arguments.up) + ": use z or y");
  settings.up = up == "y" ? Axis::y : Axis::z;
  if (arguments.plane) settings.heights = tracks::Heights::ignored;
  if (arguments.three_d) settings.heights = tracks::Heights::used;
  try {
    check(settings);
  } catch (const InvalidInput& error) {
    throw UsageError(error.what());
  }
  if (arguments.columns) options.columns = parse_columns(*arguments.columns);
  if (std::ranges::count(arguments.files, "-") > 1) {
    throw UsageError("standard input (-) can be read only once");
  }
  options.reads_radius = !arguments.radius;
  return options;
}

tracks::ContactOptions contact_options(const FileArguments& arguments) {
  if (const double radius = arguments.radius.value_or(0);
      !(radius >= 0 && radius <= tracks::max_meters)) {
    throw UsageError("--radius " + number_text(radius) + ": must be from 0 to " +
                     number_text(tracks::max_meters) + " m");
  }
  if (!(arguments.min_duration >= 0)) {
    throw UsageError("--min-duration " + number_text(arguments.min_duration) +
                     ": must be 0 or more seconds");
  }
  return {.radius = arguments.radius, .min_duration = arguments.min_duration};
}

std::vector<GateDef> gates_of(const FileArguments& arguments) {
  std::vector<GateDef> gates;
  for (const std::string& text : arguments.gates) gates.push_back(parse_gate(text));
  return gates;
}

}  // namespace jostle::cli
