// Numbers as people and spreadsheets write them.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tracks/text.hpp"

namespace jostle::readers {

/// The number in a cell, which may have a plus sign, a typographic minus or a decimal comma.
/// NaN if the cell is empty or says "NA", "null" or the like, and nothing for other text.
[[nodiscard]] std::optional<double> cell_number(std::string_view cell);

/// Whether the cell is like "-12.345" with at most 15 digits, whose value is then in `value`.
/// The digits and the power of ten are exact doubles, so their quotient is correctly rounded.
[[nodiscard]] inline bool read_short_decimal(std::string_view cell, double& value) {
  static constexpr std::array<double, 15> powers = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  const bool negative = cell.starts_with('-');
  cell.remove_prefix(negative ? 1 : 0);
  if (cell.empty() || cell.size() > powers.size() || cell[0] == '.') return false;
  std::int64_t digits = 0;
  std::size_t point = 0;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    if (tracks::is_digit(cell[at])) {
      digits = digits * 10 + (cell[at] - '0');
    } else if (cell[at] == '.' && point == 0) {
      point = at;
    } else {
      return false;
    }
  }
  value = static_cast<double>(digits) / powers[point == 0 ? 0 : cell.size() - 1 - point];
  value = negative ? -value : value;
  return true;
}

/// Whether the cell is a number as C++ writes them, which is then in `value`.
[[nodiscard]] inline bool read_plain_number(std::string_view cell, double& value) {
  if (read_short_decimal(cell, value)) return true;
  const char* const end = cell.data() + cell.size();
  const auto [stop, error] = std::from_chars(cell.data(), end, value);
  return error == std::errc{} && stop == end;
}

/// Whether the text starts with "#DIV/0!", "#N/A" or the like, which are not comments.
[[nodiscard]] bool is_spreadsheet_error(std::string_view text);

/// Whether the cell holds a number other than NaN.
[[nodiscard]] bool is_numeric(std::string_view cell);

}  // namespace jostle::readers
