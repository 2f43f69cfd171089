#include <jostle/error.hpp>
#include <string>

#include "query/spare_bytes.hpp"
#include "support/buffer.hpp"

namespace jostle::detail {

Bytes::Bytes(const Bytes& other) {
  reserve(other.size_);
  std::copy_n(static_cast<const std::byte*>(other.data_), other.size_,
              static_cast<std::byte*>(overwrite(other.size_)));
}

Bytes::~Bytes() {
  if (const std::shared_ptr<SpareBytes> spare = std::exchange(spare_, {}).lock())
    spare->take_back(*this);
  free_bytes(data_);
}

void Bytes::reserve(std::size_t capacity) {
  if (capacity <= capacity_) return;
  capacity += capacity / 16;  // The next result will be about as large.
  void* fresh = allocate_bytes(capacity);
  std::copy_n(static_cast<const std::byte*>(data_), size_, static_cast<std::byte*>(fresh));
  free_bytes(std::exchange(data_, fresh));
  capacity_ = capacity;
}

void SpareBytes::lend(const std::shared_ptr<SpareBytes>& spare, Bytes& bytes, std::size_t size) {
  if (bytes.capacity_ > 0) return;
  const std::lock_guard lock(spare->mutex_);
  if (size <= spare->kept_.capacity_ && spare->kept_.capacity_ / 2 <= size)
    bytes.swap(spare->kept_);
  bytes.size_ = 0;
  bytes.spare_ = spare;
  spare->kept_.spare_.reset();
}

void SpareBytes::take_back(Bytes& bytes) noexcept {
  const std::lock_guard lock(mutex_);
  // A small result must not push out the block that is worth keeping.
  if (bytes.capacity_ >= kept_.capacity_ / 2) kept_.swap(bytes);
}

void throw_no_such_list(std::size_t row, std::size_t size) {
  throw InvalidInput("Lists: row is " + std::to_string(row) + ", but size() is " +
                     std::to_string(size));
}

}  // namespace jostle::detail
