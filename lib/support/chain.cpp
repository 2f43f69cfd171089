#include "support/chain.hpp"

namespace jostle::detail {

std::byte* PagePool::take() {
  const std::lock_guard lock(mutex_);
  if (used_ == pages_.size()) resize(used_ + 1);
  return pages_[used_++].data();
}

void PagePool::fit(int workers) {
  // Each worker can leave a page partly filled.
  const std::size_t spare = used_ > 1 ? workers + 1 : 2;
  const std::size_t comfortable = used_ + used_ / 8 + spare / 2;
  resize(allowance_.capacity_for(comfortable, pages_.size(), spare));
}

void PagePool::resize(std::size_t count) {
  while (pages_.size() > count) pages_.pop_back();
  while (pages_.size() < count) {
    Buffer<std::byte> page;
    page.resize(page_size);
    pages_.push_back(std::move(page));
  }
}

}  // namespace jostle::detail
