// Numbers as people and spreadsheets write them.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace jostle::readers {

/// Beyond what C++ reads: a plus sign, a typographic minus, a decimal comma, and NaN for a cell
/// that is empty or says "NA", "null" or the like.
[[nodiscard]] std::optional<double> unusual_number(std::string_view cell);

/// The number in a cell, NaN if the cell marks a missing value, and nothing for other text.
[[nodiscard]] inline std::optional<double> cell_number(std::string_view cell) {
  const char* const end = cell.data() + cell.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(cell.data(), end, value);
  return error == std::errc{} && stop == end ? value : unusual_number(cell);
}

/// Whether the cell holds a number other than NaN.
[[nodiscard]] bool is_numeric(std::string_view cell);

}  // namespace jostle::readers
