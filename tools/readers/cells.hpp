// Numbers as people and spreadsheets write them.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace jostle::readers {

/// The number in a cell, which may have a plus sign, a typographic minus or a decimal comma.
/// NaN if the cell is empty or says "NA", "null" or the like, and nothing for other text.
[[nodiscard]] std::optional<double> cell_number(std::string_view cell);

/// Whether the cell is a number as C++ writes them, which is then in `value`.
[[nodiscard]] inline bool read_plain_number(std::string_view cell, double& value) {
  const char* const end = cell.data() + cell.size();
  const auto [stop, error] = std::from_chars(cell.data(), end, value);
  return error == std::errc{} && stop == end;
}

/// Whether the text starts with "#DIV/0!", "#N/A" or the like, which are not comments.
[[nodiscard]] bool is_spreadsheet_error(std::string_view text);

/// Whether the cell holds a number other than NaN.
[[nodiscard]] bool is_numeric(std::string_view cell);

}  // namespace jostle::readers
