// What each column of a text table means.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "readers/line_reader.hpp"
#include "readers/read_file.hpp"
#include "tracks/column_names.hpp"
#include "tracks/table.hpp"

namespace jostle::readers {

struct Layout {
  char delimiter = ',';
  std::size_t first_line = 0;      ///< Of the data.
  std::size_t width = 0;           ///< How many fields a row has.
  std::vector<std::string> names;  ///< From the header, if there is one.
  tracks::Columns columns;
  /// There is no header, and the first two columns are the id and the frame in either order.
  bool order_unknown = false;
  /// By role: what to divide by for seconds, or for the unit of x.
  std::array<double, tracks::role_count> divisors{};
  tracks::Source source;
  FileReport report;
};

/// Looks at the head of the file without reading a line.
[[nodiscard]] Layout find_layout(LineReader& lines, const ReadOptions& options);

/// By position, as --columns takes them: "id,frame,x,y,-,radius".
[[nodiscard]] std::string describe_columns(const Layout& layout);

}  // namespace jostle::readers
