// Delimited text of every kind: Jülich, JuPedSim, ETH/UCY, Vadere, Pathfinder, Unity, plain CSV.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <jostle/error.hpp>

#include "readers/cells.hpp"
#include "readers/column_order.hpp"
#include "readers/comments.hpp"
#include "readers/fields.hpp"
#include "readers/formats.hpp"
#include "readers/header.hpp"
#include "readers/layout.hpp"
#include "tracks/text.hpp"
#include "tracks/tracks.hpp"

namespace jostle::readers {
namespace {

using tracks::counted;
using tracks::excerpt;
using tracks::Role;

// A spreadsheet's totals row, or an id that was lost.
bool stands_for_nobody(std::string_view id) {
  if (id.size() > 7) return false;
  const std::string word = tracks::lowercase(id);
  return word == "total" || word == "sum" || word == "mean" || word == "average" || id == "NaN" ||
         id == "nan" || is_spreadsheet_error(id);
}

class RowReader {
 public:
  RowReader(LineReader& lines, const ReadOptions& options, tracks::Table& table)
      : lines_(lines), options_(options), table_(table), layout_(find_layout(lines, options)) {
    for (std::size_t role = 0; role < tracks::role_count; ++role) {
      const std::optional<std::size_t> column = layout_.columns[static_cast<Role>(role)];
      if (column) needed_width_ = std::max(needed_width_, *column + 1);
    }
  }

  FileReport read() {
    table_.begin_source(layout_.source);
    while (const auto line = lines_.next()) {
      if (lines_.number() >= layout_.first_line) read_line(*line);
    }
    if (layout_.order_unknown) settle_column_order();
    FileReport& report = layout_.report;
    report.columns = describe_columns(layout_);
    if (decimal_mark_ == ',') report.notes.emplace_back("commas are read as decimal marks");
    if (commented_rows_ > 0) {
      report.notes.push_back("skipped " + counted(commented_rows_, "row", "rows") +
                             " commented out");
    }
    return report;
  }

 private:
  [[nodiscard]] bool has(Role role) const { return layout_.columns[role].has_value(); }
  [[nodiscard]] std::string_view cell(Role role) const { return fields_[*layout_.columns[role]]; }

  void read_line(std::string_view line) {
    const bool plain = !line.empty() && tracks::is_digit(line[0]);
    // Files that were joined end to end repeat their mark, comments and header.
    if (!plain && line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (!plain && comment_text(line)) return read_comment(line);
    while (!fields_.split(line, layout_.delimiter)) line = close_quote();
    if (fields_.size() == 0 || (!plain && repeats_header())) return;
    check_width(line);
    add_row();
  }

  // Joins lines up to the next one with a quote, so that the row is not split anew for each.
  std::string_view close_quote() {
    for (std::size_t searched = 0;;) {
      const auto longer = lines_.extend();
      if (!longer) lines_.fail("a quote is opened and never closed");
      const std::string_view added = longer->substr(searched > 0 ? searched : longer->rfind('\n'));
      if (std::count(added.begin(), added.end(), '"') % 2 == 1) return *longer;
      searched = longer->size();
    }
  }

  void read_comment(std::string_view line) {
    fields_.split(line, layout_.delimiter);
    if (fields_.size() >= needed_width_ && is_numeric(cell(Role::x))) ++commented_rows_;
    const std::optional<double> fps = stated_fps(line);
    if (fps && fps != layout_.source.fps && layout_.source.counts_frames && !options_.tracks.fps) {
      lines_.fail("the frame rate changes; give each part as its own file, or set --fps F");
    }
    if (layout_.names.empty() || fields_.size() != layout_.names.size()) return;
    const auto names = column_names(line, layout_.delimiter);
    if (names && names != layout_.names) {
      lines_.fail("the columns change; give each part as its own file");
    }
  }

  [[nodiscard]] bool repeats_header() const {
    const std::vector<std::string>& names = layout_.names;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (fields_[i] != names[i]) return false;
    }
    return !names.empty();
  }

  // Between blanks an empty cell leaves no trace, and would shift the ones after it.
  void check_width(std::string_view line) const {
    const bool by_blanks = layout_.delimiter == any_blanks;
    const std::size_t least = by_blanks ? std::max(layout_.width, needed_width_) : needed_width_;
    if (fields_.size() <= layout_.width && fields_.written() >= least) return;
    if (by_blanks && fields_.size() == 2 && layout_.columns[Role::x] == 2) return;  // No position.
    lines_.fail("expected " + counted(std::max(layout_.width, needed_width_), "field", "fields") +
                ", but found " + std::to_string(fields_.size()) + " in " + excerpt(line));
  }

  double number(Role role) {
    double value = 0;
    if (decimal_mark_ != '.' || !read_plain_number(cell(role), value)) value = any_number(role);
    const double divisor = layout_.divisors[static_cast<std::size_t>(role)];
    return divisor == 1 ? value : value / divisor;
  }

  // With both marks in one file, one of them groups thousands, and 1,234 could be either.
  double any_number(Role role) {
    const std::string_view text = cell(role);
    const std::optional<double> value = cell_number(text);
    if (!value) refuse_cell(role, "which is not a number");
    for (const char c : text) {
      if ((c != '.' && c != ',') || c == decimal_mark_) continue;
      if (decimal_mark_ != 0) {
        refuse_cell(role, "but an earlier number has '" + std::string{decimal_mark_} +
                              "'; save the file with one decimal mark and no thousands separators");
      }
      decimal_mark_ = c;
    }
    return *value;
  }

  [[noreturn]] void refuse_cell(Role role, const std::string& reason) const {
    lines_.fail(std::string(to_string(role)) + " (column " +
                std::to_string(*layout_.columns[role] + 1) + ") is " + excerpt(cell(role)) + ", " +
                reason);
  }

  // By the file's stem, or by its whole path if another file had that stem.
  std::uint32_t person_named_after_file() {
    if (only_person_) return *only_person_;
    const std::size_t known = table_.ids.size();
    only_person_ = table_.ids.person(std::filesystem::path(lines_.name()).stem().string());
    if (*only_person_ < known) only_person_ = table_.ids.person(lines_.name());
    return *only_person_;
  }

  std::uint32_t person() {
    if (!has(Role::id)) return person_named_after_file();
    const std::string_view id = cell(Role::id);
    if (id.empty()) lines_.fail("the id is empty");
    if (!tracks::is_digit(id[0]) && stands_for_nobody(id)) {
      refuse_cell(Role::id, "which is not a person; remove the row");
    }
    return table_.ids.person(id.ends_with('0') ? without_zero_decimals(id) : id);
  }

  // "7,00" is 7, as "7.00" is. But "7,000" is 7 only if the file's other numbers have that mark.
  std::string_view without_zero_decimals(std::string_view id) {
    if ((id.ends_with(",000") || id.ends_with(".000")) && is_numeric(id)) number(Role::id);
    const std::size_t comma = id.find_last_not_of('0');
    return comma != id.npos && id[comma] == ',' && is_numeric(id) ? id.substr(0, comma) : id;
  }

  [[nodiscard]] bool is_absent() const {
    if (!has(Role::active)) return false;
    if (is_numeric(cell(Role::active))) return cell_number(cell(Role::active)) == 0.0;
    const std::string word = tracks::lowercase(cell(Role::active));
    if (word == "true" || word == "yes") return false;
    if (word == "false" || word == "no") return true;
    refuse_cell(Role::active, "but must be 0 or 1; to ignore it, use --columns");
  }

  void add_row() {
    tracks::Row row{.line = lines_.number()};
    if (layout_.order_unknown) {
      first_column_.push_back(whole_number(Role::id));
      row.time = whole_number(Role::frame);
    } else {
      row.person = person();
      row.time = number(has(Role::time) ? Role::time : Role::frame);
      if (has(Role::time) && has(Role::frame)) row.frame = number(Role::frame);
    }
    row.position = {number(Role::x), has(Role::y) ? number(Role::y) : 0,
                    has(Role::z) ? number(Role::z) : 0};
    if (has(Role::radius)) row.radius = number(Role::radius);
    if (has(Role::end_time)) row.kind = tracks::RowKind::footstep;
    if (is_absent()) row.kind = tracks::RowKind::absent;
    if (row.kind == tracks::RowKind::footstep) return add_footstep(row);
    table_.add(row);
  }

  // A step mostly starts where the last one ended, and one sample then serves both.
  void add_footstep(tracks::Row row) {
    if (row.person >= last_steps_.size()) last_steps_.resize(row.person + std::size_t{1});
    std::optional<tracks::Row>& last = last_steps_[row.person];
    if (!last || last->time != row.time || last->position != row.position || has(Role::radius)) {
      table_.add(row);
    }
    const double start = row.time;
    row.time = number(Role::end_time);
    if (row.time < start) refuse_cell(Role::end_time, "which is before the step starts");
    row.position.x = number(Role::end_x);
    row.position.y = number(Role::end_y);
    last = row;
    table_.add(row);
  }

  double whole_number(Role role) {
    const double value = number(role);
    if (std::abs(value) <= tracks::max_time && value == std::trunc(value)) return value;
    lines_.fail("without a header, a row must start with a whole id and frame, but column " +
                std::to_string(*layout_.columns[role] + 1) + " is " + excerpt(cell(role)) +
                "; name the columns in order, as in --columns id,time,x,y");
  }

  void settle_column_order() {
    const std::size_t first = table_.first_rows.back();
    const auto own = [&](std::vector<double>& column) { return std::span(column).subspan(first); };
    const bool y_is_up = options_.tracks.up == Axis::y && !table_.z.empty();
    const std::optional<bool> id_first = id_comes_first(
        first_column_, own(table_.time), own(table_.x), own(y_is_up ? table_.z : table_.y));
    const std::string as_is = describe_columns(layout_);
    if (id_first != true) std::swap(layout_.columns[Role::id], layout_.columns[Role::frame]);
    if (!id_first) {
      throw InvalidInput(layout_.source.place(layout_.first_line) +
                         ": there is no header, and the motion does not show whether the id or " +
                         "the frame comes first; say so with --columns " + as_is +
                         " or --columns " + describe_columns(layout_));
    }
    for (std::size_t i = 0; i < first_column_.size(); ++i) {
      if (!*id_first) std::swap(first_column_[i], table_.time[first + i]);
      table_.person[first + i] = table_.ids.person(static_cast<std::int64_t>(first_column_[i]));
    }
    layout_.report.format = layout_.width == 8 ? "ETH/UCY obsmat"
                            : *id_first        ? "Jülich text without a header"
                                               : "ETH/UCY text";
    layout_.report.notes.emplace_back("the order of id and frame was told from the motion");
  }

  LineReader& lines_;
  const ReadOptions& options_;
  tracks::Table& table_;
  Layout layout_;
  Fields fields_;
  std::size_t needed_width_ = 0, commented_rows_ = 0;
  char decimal_mark_ = 0;
  std::optional<std::uint32_t> only_person_;
  std::vector<std::optional<tracks::Row>> last_steps_;  // The end of each person's latest.
  std::vector<double> first_column_;  // Ids or frames, while the order is unknown.
};

}  // namespace

FileReport read_text_table(LineReader& lines, const ReadOptions& options, tracks::Table& table) {
  return RowReader(lines, options, table).read();
}

}  // namespace jostle::readers
