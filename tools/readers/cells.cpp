#include "readers/cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "tracks/table.hpp"
#include "tracks/text.hpp"

namespace jostle::readers {
namespace {

bool marks_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 8> words = {"",     "na",   "n/a",  "#n/a",
                                                     "<na>", "null", "none", "-"};
  return cell.size() <= 4 && std::ranges::find(words, tracks::lowercase(cell)) != words.end();
}

}  // namespace

std::optional<double> cell_number(std::string_view cell) {
  constexpr std::string_view typographic_minus = "\xE2\x88\x92";
  double sign = 0;
  std::string_view digits = cell;
  if (cell.starts_with('+') || cell.starts_with(typographic_minus)) {
    sign = cell[0] == '+' ? 1 : -1;
    digits.remove_prefix(cell[0] == '+' ? 1 : typographic_minus.size());
    if (digits.starts_with('-')) return std::nullopt;
  }
  // A comma at the end is a delimiter that was not recognized.
  std::array<char, 64> with_point{};
  if (digits.size() <= with_point.size() && !digits.ends_with(',')) {
    std::replace_copy(digits.begin(), digits.end(), with_point.begin(), ',', '.');
    digits = {with_point.data(), digits.size()};
  }
  if (double value = 0; read_plain_number(digits, value)) return sign < 0 ? -value : value;
  return marks_missing(cell) ? std::optional(tracks::no_value) : std::nullopt;
}

bool is_spreadsheet_error(std::string_view text) {
  constexpr std::array<std::string_view, 7> errors = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                                      "#NUM!",   "#REF!", "#VALUE!"};
  return std::ranges::any_of(errors,
                             [&](std::string_view error) { return text.starts_with(error); });
}

bool is_numeric(std::string_view cell) {
  const std::optional<double> value = cell_number(cell);
  return value && !std::isnan(*value);
}

}  // namespace jostle::readers
