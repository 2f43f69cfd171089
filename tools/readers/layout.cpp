#include "readers/layout.hpp"

#include <algorithm>
#include <jostle/error.hpp>

#include "readers/cells.hpp"
#include "readers/comments.hpp"
#include "readers/fields.hpp"
#include "readers/header.hpp"
#include "readers/statements.hpp"
#include "tracks/text.hpp"

namespace jostle::readers {
namespace {

using tracks::Columns;
using tracks::excerpt;
using tracks::Role;

constexpr const char* columns_advice = "; name the columns in order, as in --columns id,frame,x,y";

class LayoutFinder {
 public:
  LayoutFinder(LineReader& lines, const ReadOptions& options)
      : options_(options), header_(find_header(lines.head())) {
    layout_.source = {.name = lines.name(), .line_word = "line"};
  }

  Layout find() {
    if (header_.rows.empty()) refuse_without_rows();
    layout_.delimiter = header_.delimiter;
    layout_.first_line = header_.rows[0].number;
    layout_.names = header_.names;
    measure_width();
    if (!options_.columns.empty()) {
      take_given_columns();
    } else if (!header_.names.empty()) {
      take_named_columns();
    } else {
      take_customary_columns();
    }
    settle_columns();
    read_statements(header_, options_.tracks, layout_);
    layout_.report.format = format_name();
    return layout_;
  }

 private:
  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    throw InvalidInput(layout_.source.place(line) + ": " + cause);
  }

  [[noreturn]] void refuse_without_rows() const {
    const auto plain = std::find_if(header_.above.rbegin(), header_.above.rend(),
                                    [](const auto& line) { return !comment_text(line.text); });
    if (!header_.names.empty() || plain == header_.above.rend()) {
      throw InvalidInput(layout_.source.name + " has no rows of data");
    }
    fail(plain->number, "expected a table with an id, a frame or time, x and y, but found " +
                            excerpt(plain->text));
  }

  // The usual width of the first rows, unless a header proper says it.
  void measure_width() {
    std::vector<std::size_t> widths;
    Fields fields;
    for (const NumberedLine& row : header_.rows) {
      fields.split(row.text, header_.delimiter);
      widths.push_back(fields.size());
    }
    std::sort(widths.begin(), widths.end());
    const std::size_t usual = widths[widths.size() * 3 / 4];
    const bool is_proper = !header_.names.empty() && !header_.names_in_comment;
    const bool by_blanks = header_.delimiter == any_blanks;
    layout_.width = is_proper ? header_.names.size() : usual;
    if (!by_blanks) layout_.width = std::max(layout_.width, header_.names.size());
    if (!options_.columns.empty()) {
      layout_.width = by_blanks ? usual : std::max(layout_.width, options_.columns.size());
    }
  }

  void take_given_columns() {
    for (std::size_t i = 0; i < options_.columns.size(); ++i) {
      if (const auto role = options_.columns[i]) layout_.columns[*role] = i;
    }
  }

  void take_named_columns() {
    Columns& columns = layout_.columns;
    try {
      columns = tracks::recognize_columns(header_.names);
    } catch (const InvalidInput& error) {
      fail(header_.names_line, error.what() + std::string(columns_advice));
    }
    if (!columns[Role::end_time] || !columns[Role::end_x] || !columns[Role::end_y] ||
        !columns[Role::time]) {
      columns[Role::end_time] = columns[Role::end_x] = columns[Role::end_y] = std::nullopt;
    }
    if (columns[Role::id]) return;
    for (const std::string& name : header_.names) {
      if (name.empty() || tracks::parse_column_name(name).role) continue;
      fail(header_.names_line, "no column is named like an id, though " + excerpt(name) +
                                   " might be one" + columns_advice);
    }
  }

  // A header with unknown names may give another order, so it must not pass for a title.
  void refuse_unknown_header() const {
    if (header_.above.empty()) return;
    const NumberedLine& line = header_.above.back();
    const std::optional<std::string_view> comment = comment_text(line.text);
    Fields fields;
    fields.split(comment.value_or(line.text), header_.delimiter);
    bool names_something = !comment && header_.delimiter != any_blanks && fields.size() >= 3;
    for (std::size_t i = 0; i < fields.size() && fields.size() == layout_.width; ++i) {
      names_something = names_something || !tracks::parse_column_name(fields[i]).weak;
    }
    if (!names_something) return;
    fail(line.number, "the header " + excerpt(line.text) +
                          " does not name a frame or time, x and y" + columns_advice);
  }

  // How many of the first rows have a number in this column, and how many one other than 0.
  [[nodiscard]] std::pair<std::size_t, std::size_t> numbers_in(std::size_t column) const {
    std::size_t numbers = 0, nonzero = 0;
    Fields fields;
    for (const NumberedLine& row : header_.rows) {
      fields.split(row.text, header_.delimiter);
      if (!is_numeric(fields[column])) continue;
      ++numbers;
      if (cell_number(fields[column]) != 0.0) ++nonzero;
    }
    return {numbers, nonzero};
  }

  [[nodiscard]] bool is_zero_throughout(std::size_t column) const {
    return numbers_in(column).second == 0;
  }
  [[nodiscard]] bool is_mostly_text(std::size_t column) const {
    return 2 * numbers_in(column).first <= header_.rows.size();
  }

  // Jülich has id frame x y z, to which JuPedSim adds an ellipse and a color. ETH and UCY have
  // frame id x y, or frame id x z y vx vz vy, where z is 0.
  void take_customary_columns() {
    refuse_unknown_header();
    const std::size_t width = layout_.width;
    const bool is_obsmat = width == 8 && is_zero_throughout(3) && is_zero_throughout(6);
    if (width != 4 && width != 5 && width != 9 && !is_obsmat) {
      fail(layout_.first_line, "there is no header, and no known format has these " +
                                   tracks::counted(width, "column", "columns") + columns_advice);
    }
    Columns& columns = layout_.columns;
    const bool id_second = is_mostly_text(1);
    layout_.order_unknown = !id_second && !is_mostly_text(0);
    columns[Role::id] = id_second ? 1 : 0;
    columns[Role::frame] = id_second ? 0 : 1;
    columns[Role::x] = 2;
    columns[Role::y] = is_obsmat ? 4 : 3;
    if (width > 4) columns[Role::z] = is_obsmat ? 3 : 4;
  }

  void settle_columns() {
    Columns& columns = layout_.columns;
    const std::size_t line = header_.names.empty() ? layout_.first_line : header_.names_line;
    const bool y_is_up = options_.tracks.up == Axis::y;
    if (!y_is_up && !columns[Role::y])
      fail(line, "there is x and z but no y; if y is up, add --up y");
    if (y_is_up && !columns[Role::z]) fail(line, "--up y needs a z column, and there is none");
    if (columns[Role::radius] && !options_.reads_radius) {
      columns[Role::radius] = std::nullopt;
      layout_.report.notes.emplace_back("the radius column is not used");
    }
    if (columns[Role::frame] && options_.tracks.fps && !columns[Role::end_time]) {
      columns[Role::time] = std::nullopt;
    }
    layout_.source.counts_frames = !columns[Role::time];
    if (columns[Role::time] && options_.tracks.fps) {
      layout_.report.notes.emplace_back("--fps is not used, as the rows have their times");
    }
    if (!columns[Role::id]) {
      layout_.report.notes.emplace_back(
          "without an id column, a file is one person, named after it");
    }
  }

  [[nodiscard]] const char* format_name() const {
    const Columns& columns = layout_.columns;
    if (columns[Role::end_time]) return "Vadere footsteps";
    if (columns[Role::active] && !header_.units.empty()) return "Pathfinder CSV";
    if (header_.names_in_comment && columns[Role::frame]) return "Jülich/JuPedSim text";
    return header_.names.empty() ? "table without a header" : "table with a header";
  }

  const ReadOptions& options_;
  Header header_;
  Layout layout_;
};

}  // namespace

Layout find_layout(LineReader& lines, const ReadOptions& options) {
  return LayoutFinder(lines, options).find();
}

std::string describe_columns(const Layout& layout) {
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < tracks::role_count; ++index) {
    const auto role = static_cast<Role>(index);
    const std::optional<std::size_t> column = layout.columns[role];
    if (!column) continue;
    if (*column >= parts.size()) parts.resize(*column + 1, "-");
    parts[*column] = to_string(role);
  }
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : ",").append(part);
  return text;
}

}  // namespace jostle::readers
