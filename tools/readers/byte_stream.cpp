#include "readers/byte_stream.hpp"

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <jostle/error.hpp>
#include <system_error>

namespace jostle::readers {
namespace {

class FileStream final : public ByteStream {
 public:
  FileStream(const std::string& path, Progress progress)
      : ByteStream(path == "-" ? "standard input" : path),
        file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb")),
        progress_(std::move(progress)) {
    if (file_ == nullptr) fail();
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    if (!unknown && file_ != stdin) size_ = size;
  }
  ~FileStream() override {
    if (file_ != stdin) std::fclose(file_);
  }

 private:
  std::size_t produce(std::span<char> out) override {
    const std::size_t count = std::fread(out.data(), 1, out.size(), file_);
    if (std::ferror(file_) != 0) fail();
    done_ += count;
    if (progress_ && size_ > 0) progress_(static_cast<double>(done_) / static_cast<double>(size_));
    return count;
  }

  [[noreturn]] void fail() const {
    const std::error_code cause(errno, std::generic_category());
    throw InvalidInput("cannot read " + name() + ": " + cause.message());
  }

  std::FILE* file_;
  Progress progress_;
  std::uintmax_t size_ = 0, done_ = 0;
};

class MemoryStream final : public ByteStream {
 public:
  MemoryStream(std::string name, std::string_view bytes)
      : ByteStream(std::move(name)), rest_(bytes) {}

 private:
  std::size_t produce(std::span<char> out) override {
    const std::size_t count = rest_.copy(out.data(), out.size());
    rest_.remove_prefix(count);
    return count;
  }

  std::string_view rest_;
};

}  // namespace

std::size_t ByteStream::read(std::span<char> out) {
  const std::size_t count = peeked_.copy(out.data(), out.size());
  peeked_.erase(0, count);
  return count == out.size() ? count : count + produce(out.subspan(count));
}

std::string_view ByteStream::peek(std::size_t count) {
  if (const std::size_t have = peeked_.size(); have < count) {
    peeked_.resize(count);
    peeked_.resize(have + produce(std::span(peeked_).subspan(have)));
  }
  return std::string_view(peeked_).substr(0, count);
}

std::unique_ptr<ByteStream> open_file(const std::string& path, Progress progress) {
  return std::make_unique<FileStream>(path, std::move(progress));
}

std::unique_ptr<ByteStream> open_memory(std::string name, std::string_view bytes) {
  return std::make_unique<MemoryStream>(std::move(name), bytes);
}

}  // namespace jostle::readers
