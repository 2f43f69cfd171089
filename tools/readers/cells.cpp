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

std::optional<double> unusual_number(std::string_view cell) {
  constexpr std::string_view typographic_minus = "\xE2\x88\x92";
  double sign = 0;
  std::string_view digits = cell;
  if (cell.starts_with('+') || cell.starts_with(typographic_minus)) {
    sign = cell[0] == '+' ? 1 : -1;
    digits.remove_prefix(cell[0] == '+' ? 1 : typographic_minus.size());
    if (digits.starts_with('-')) return std::nullopt;
  }
  std::array<char, 64> plain{};
  if (digits.size() > plain.size()) return std::nullopt;
  std::replace_copy(digits.begin(), digits.end(), plain.begin(), ',', '.');
  const std::optional<double> value = tracks::to_number({plain.data(), digits.size()});
  // A comma at the end is a delimiter that was not recognized.
  if (value && !digits.ends_with(',')) return sign < 0 ? -*value : *value;
  return marks_missing(cell) ? std::optional(tracks::no_value) : std::nullopt;
}

bool is_numeric(std::string_view cell) {
  const std::optional<double> value = cell_number(cell);
  return value && !std::isnan(*value);
}

}  // namespace jostle::readers
