#include "cli/csv.hpp"

#include <array>
#include <charconv>
#include <ostream>

#include "tracks/text.hpp"

namespace jostle::cli {

std::string csv_field(std::string_view text) {
  const bool is_negative_number = text.size() > 1 && text[0] == '-' && tracks::is_digit(text[1]) &&
                                  tracks::to_number(text).has_value();
  const bool is_formula = text.find_first_of("=+-@\t\r\n") == 0 && !is_negative_number;
  // Some spreadsheets split at semicolons or tabs, which would start a new cell inside the id.
  const bool needs_quotes = text.find_first_of(",;\"\t\r\n") != text.npos;
  std::string field(needs_quotes ? 1 : 0, '"');
  if (is_formula) field += '\'';
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  if (needs_quotes) field += '"';
  return field;
}

std::string fixed_text(double value, int decimals) {
  std::array<char, 400> digits;  // Room for any double.
  const auto result = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                    std::chars_format::fixed, decimals);
  const std::string_view text(digits.data(), result.ptr);
  const bool negative_zero = text[0] == '-' && text.find_first_not_of("-0.") == text.npos;
  return std::string(text.substr(negative_zero ? 1 : 0));
}

CsvWriter::CsvWriter(std::ostream& out, std::string_view header) : out_(out) {
  field(header).end_row();
}

CsvWriter& CsvWriter::field(std::string_view text) {
  row_ += text;
  row_ += ',';
  return *this;
}

CsvWriter& CsvWriter::whole(std::int64_t value) { return field(std::to_string(value)); }

CsvWriter& CsvWriter::real(double value) { return field(fixed_text(value, 9)); }

void CsvWriter::end_row() {
  row_.back() = '\n';
  out_ << row_;
  row_.clear();
}

}  // namespace jostle::cli
