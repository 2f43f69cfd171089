#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace jostle::cli {

/// Text as one CSV field. An apostrophe goes before any that a spreadsheet would run as a formula.
[[nodiscard]] std::string csv_field(std::string_view text);

/// With this many decimals, and never "-0".
[[nodiscard]] std::string fixed_text(double value, int decimals);

class CsvWriter {
 public:
  CsvWriter(std::ostream& out, std::string_view header);

  /// Already a field: from csv_field, or a plain word.
  CsvWriter& field(std::string_view text);
  CsvWriter& whole(std::int64_t value);
  /// Precise to 1e-9.
  CsvWriter& real(double value);
  void end_row();

 private:
  std::ostream& out_;
  std::string row_;
};

}  // namespace jostle::cli
