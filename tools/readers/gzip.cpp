#include <zlib.h>

#include <array>
#include <jostle/error.hpp>
#include <new>

#include "readers/byte_stream.hpp"
#include "readers/limits.hpp"

namespace jostle::readers {
namespace {

class GzipStream final : public ByteStream {
 public:
  explicit GzipStream(std::unique_ptr<ByteStream> packed)
      : ByteStream(packed->name()), packed_(std::move(packed)) {
    constexpr int gzip_only = MAX_WBITS + 16;
    if (inflateInit2(&zlib_, gzip_only) != Z_OK) throw std::bad_alloc();
  }
  ~GzipStream() override { inflateEnd(&zlib_); }

 private:
  std::size_t produce(std::span<char> out) override {
    zlib_.next_out = reinterpret_cast<Bytef*>(out.data());
    zlib_.avail_out = static_cast<uInt>(out.size());
    while (zlib_.avail_out > 0) {
      if (zlib_.avail_in == 0) {
        zlib_.next_in = reinterpret_cast<Bytef*>(input_.data());
        zlib_.avail_in = static_cast<uInt>(packed_->read(input_));
        packed_bytes_ += zlib_.avail_in;
        if (zlib_.avail_in == 0 && between_members_) break;
      }
      const int status = inflate(&zlib_, Z_NO_FLUSH);
      if (status == Z_BUF_ERROR) throw InvalidInput(name() + ": the gzip data is cut short");
      if (status != Z_OK && status != Z_STREAM_END) {
        throw InvalidInput(name() + ": the gzip data is damaged (" +
                           (zlib_.msg != nullptr ? zlib_.msg : zError(status)) + ")");
      }
      between_members_ = status == Z_STREAM_END;  // `cat a.gz b.gz` is one valid file.
      if (between_members_) inflateReset(&zlib_);
    }
    const std::size_t count = out.size() - zlib_.avail_out;
    unpacked_bytes_ += count;
    check_size();
    return count;
  }

  void check_size() const {
    if (unpacked_bytes_ > max_unpacked_bytes) {
      throw LimitExceeded(name() + ": unpacks to more than the limit of " +
                          std::to_string(max_unpacked_bytes >> 30) + " GiB");
    }
    if (unpacked_bytes_ > harmless_unpacked_bytes &&
        unpacked_bytes_ > max_unpack_ratio * packed_bytes_) {
      throw LimitExceeded(name() + ": unpacks to more than the limit of " +
                          std::to_string(max_unpack_ratio) +
                          " times its size; if that is right, unpack it first");
    }
  }

  std::unique_ptr<ByteStream> packed_;
  z_stream zlib_{};
  std::array<char, 1 << 16> input_{};
  std::uint64_t packed_bytes_ = 0, unpacked_bytes_ = 0;
  bool between_members_ = false;
};

}  // namespace

std::unique_ptr<ByteStream> unpack(std::unique_ptr<ByteStream> stream) {
  if (stream->peek(2) != "\x1F\x8B") return stream;
  return std::make_unique<GzipStream>(std::move(stream));
}

}  // namespace jostle::readers
