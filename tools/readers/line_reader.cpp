#include "readers/line_reader.hpp"

#include <algorithm>
#include <jostle/error.hpp>

#include "readers/limits.hpp"

namespace jostle::readers {
namespace {

// Stays in the cache while its lines are parsed.
constexpr std::size_t block_bytes = 1 << 16;

}  // namespace

LineReader::LineReader(ByteStream& stream) : stream_(stream) {
  refill();
  if (buffer_.starts_with(byte_order_mark)) buffer_.erase(0, byte_order_mark.size());
}

// Drops the lines before the current one, and appends a block in which every line ends in LF.
bool LineReader::refill() {
  buffer_.erase(0, line_start_);
  cursor_ -= line_start_;
  line_start_ = 0;
  const std::size_t old_size = buffer_.size();
  buffer_.resize(old_size + block_bytes);
  const std::size_t count = stream_.read(std::span(buffer_).subspan(old_size));
  buffer_.resize(old_size + count);

  if (after_return_ || buffer_.find('\r', old_size) != std::string::npos) {
    char* kept = buffer_.data() + old_size;
    bool after_return = after_return_;
    for (const char c : std::string_view(buffer_).substr(old_size)) {
      if (c != '\n' || !after_return) *kept++ = c == '\r' ? '\n' : c;
      after_return = c == '\r';
    }
    after_return_ = after_return;
    buffer_.resize(static_cast<std::size_t>(kept - buffer_.data()));
  }
  return count > 0;
}

std::string_view LineReader::head() {
  while (buffer_.size() <= max_line_bytes) {
    if (!refill()) return buffer_;
  }
  const std::size_t end = buffer_.rfind('\n');
  if (end == std::string::npos) static_cast<void>(next());  // Throws, as the line is too long.
  return std::string_view(buffer_).substr(0, end);
}

std::optional<std::string_view> LineReader::next() {
  line_start_ = cursor_;
  number_ = lines_passed_ + 1;
  return finish_line();
}

std::optional<std::string_view> LineReader::extend() { return finish_line(); }

std::optional<std::string_view> LineReader::finish_line() {
  std::size_t end = std::string_view(buffer_).find('\n', cursor_);
  while (end == std::string::npos && buffer_.size() - line_start_ <= max_line_bytes && refill()) {
    end = std::string_view(buffer_).find('\n', cursor_);
  }
  if (cursor_ == buffer_.size()) return std::nullopt;
  end = std::min(end, buffer_.size());
  if (end - line_start_ > max_line_bytes) {
    throw LimitExceeded(place() + ": the line is longer than the limit of " +
                        std::to_string(max_line_bytes >> 20) + " MiB" +
                        (lines_passed_ >= number_ ? "; is a quote left open?" : ""));
  }
  cursor_ = std::min(end + 1, buffer_.size());
  ++lines_passed_;
  return std::string_view(buffer_.data() + line_start_, end - line_start_);
}

std::string LineReader::place() const { return name() + ", line " + std::to_string(number_); }

void LineReader::fail(const std::string& cause) const {
  throw InvalidInput(place() + ": " + cause);
}

}  // namespace jostle::readers
