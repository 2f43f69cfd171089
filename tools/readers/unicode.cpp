#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <jostle/error.hpp>

#include "readers/byte_stream.hpp"

namespace jostle::readers {
namespace {

using namespace std::string_view_literals;

// Null for UTF-8 and other encodings in which ASCII is itself.
const char* wide_encoding(std::string_view start) {
  if (start == "\xFF\xFE\0\0"sv) return "UTF-32LE";
  if (start == "\0\0\xFE\xFF"sv) return "UTF-32BE";
  if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF")) return "UTF-16BE";
  // Without a byte order mark, two ASCII characters give it away.
  if (start.size() < 4) return nullptr;
  if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) return "UTF-16LE";
  if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) return "UTF-16BE";
  return nullptr;
}

class Utf8Stream final : public ByteStream {
 public:
  Utf8Stream(std::unique_ptr<ByteStream> wide, const char* encoding)
      : ByteStream(wide->name()),
        wide_(std::move(wide)),
        encoding_(encoding),
        converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
      throw InvalidInput(name() + ": this system cannot convert " + encoding +
                         "; save the file as UTF-8");
    }
  }
  ~Utf8Stream() override { iconv_close(converter_); }

 private:
  std::size_t produce(std::span<char> out) override {
    std::size_t count = 0;
    while (count < out.size() && (!ready_.empty() || convert_more())) {
      const std::size_t copied = ready_.copy(&out[count], out.size() - count);
      ready_.remove_prefix(copied);
      count += copied;
    }
    return count;
  }

  bool convert_more() {
    const std::size_t added = wide_->read(std::span(input_).subspan(unfinished_));
    if (added == 0 && unfinished_ == 0) return false;
    char *from = input_.data(), *to = output_.data();
    std::size_t from_left = unfinished_ + added, to_left = output_.size();
    const bool stopped = iconv(converter_, &from, &from_left, &to, &to_left) == SIZE_MAX;
    if (added == 0 || (stopped && errno != EINVAL)) {
      throw InvalidInput(name() + ": starts as " + encoding_ +
                         " text, but is damaged or cut short");
    }
    unfinished_ = from_left;
    std::copy(from, from + from_left, input_.data());
    ready_ = {output_.data(), to};
    return true;
  }

  std::unique_ptr<ByteStream> wide_;
  const char* encoding_;
  iconv_t converter_;
  std::array<char, 1 << 14> input_{};
  std::array<char, 1 << 15> output_{};  // Two bytes become at most three.
  std::size_t unfinished_ = 0;          // The bytes of a character that the input cut in two.
  std::string_view ready_;
};

}  // namespace

std::unique_ptr<ByteStream> to_utf8(std::unique_ptr<ByteStream> stream) {
  const char* const encoding = wide_encoding(stream->peek(4));
  if (encoding == nullptr) return stream;
  return std::make_unique<Utf8Stream>(std::move(stream), encoding);
}

}  // namespace jostle::readers
