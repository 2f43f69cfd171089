// Sources of bytes, which stack: a file, unpacked, turned into UTF-8.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace jostle::readers {

/// Told the share of a file that has been read.
using Progress = std::function<void(double)>;

class ByteStream {
 public:
  explicit ByteStream(std::string name) : name_(std::move(name)) {}
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  virtual ~ByteStream() = default;

  /// Fills `out`, unless the stream ends first, and returns how many bytes it got.
  std::size_t read(std::span<char> out);
  /// The next bytes, which stay unread. Fewer only at the end.
  [[nodiscard]] std::string_view peek(std::size_t count);
  /// The file's name, for messages.
  [[nodiscard]] const std::string& name() const { return name_; }

 protected:
  /// As read.
  virtual std::size_t produce(std::span<char> out) = 0;

 private:
  std::string name_;
  std::string peeked_;
};

/// "-" is standard input.
[[nodiscard]] std::unique_ptr<ByteStream> open_file(const std::string& path, Progress progress);
/// `bytes` must outlive the stream.
[[nodiscard]] std::unique_ptr<ByteStream> open_memory(std::string name, std::string_view bytes);

/// The unpacked stream if this is gzip, and otherwise the stream itself.
[[nodiscard]] std::unique_ptr<ByteStream> unpack(std::unique_ptr<ByteStream> stream);
/// The stream as UTF-8 if it is UTF-16 or UTF-32, and otherwise the stream itself.
[[nodiscard]] std::unique_ptr<ByteStream> to_utf8(std::unique_ptr<ByteStream> stream);

}  // namespace jostle::readers
