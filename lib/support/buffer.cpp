#include "support/buffer.hpp"

#include <cstdint>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace jostle::detail {
namespace {

// Random access to tens of megabytes is bound by TLB misses on 4 KiB pages.
void ask_for_huge_pages([[maybe_unused]] void* bytes, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(bytes) % huge_page;
  if (size >= lead + huge_page) {
    // Only a hint: if the kernel declines, ordinary pages work too.
    madvise(static_cast<char*>(bytes) + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

void* allocate_bytes(std::size_t size) {
  void* bytes = ::operator new (size, std::align_val_t{cache_line});
  ask_for_huge_pages(bytes, size);
  return bytes;
}

void free_bytes(void* bytes) noexcept {
  if (bytes != nullptr) ::operator delete (bytes, std::align_val_t{cache_line});
}

}  // namespace jostle::detail
