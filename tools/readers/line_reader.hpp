#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "readers/byte_stream.hpp"

namespace jostle::readers {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Lines that end in LF, CRLF or CR, without their ends. A view lasts until the next call.
class LineReader {
 public:
  explicit LineReader(ByteStream& stream);

  /// The whole lines in the first max_line_bytes, joined by LF. Only before the first next().
  [[nodiscard]] std::string_view head();
  [[nodiscard]] std::optional<std::string_view> next();
  /// The last line again, with the following one joined to it by LF.
  [[nodiscard]] std::optional<std::string_view> extend();

  /// Of the last line, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] const std::string& name() const { return stream_.name(); }
  /// Throws InvalidInput that names the file and the last line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  bool refill();
  std::optional<std::string_view> finish_line();
  [[nodiscard]] std::string place() const;

  ByteStream& stream_;
  std::string buffer_;
  std::size_t line_start_ = 0, cursor_ = 0;
  std::size_t number_ = 0, lines_passed_ = 0;
  bool after_return_ = false;
};

}  // namespace jostle::readers
