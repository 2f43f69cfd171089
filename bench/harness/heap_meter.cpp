// Replaces global operator new and delete. The array and nothrow forms call these.
#include "harness/heap_meter.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#ifdef __APPLE__
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
#else
#include <malloc.h>
#endif

namespace bench {
namespace {

// While no meter lives, an allocation pays for one load, so the timings are not disturbed.
std::atomic<bool> metering = false;
std::atomic<std::ptrdiff_t> held_bytes = 0;
std::atomic<std::ptrdiff_t> peak_bytes = 0;
std::atomic<std::size_t> allocations = 0;

void* allocate(std::size_t size, std::size_t alignment) {
  size = std::max<std::size_t>(size, 1);
  void* block = nullptr;
  if (alignment <= alignof(std::max_align_t)) {
    block = std::malloc(size);
  } else if (posix_memalign(&block, alignment, size) != 0) {
    block = nullptr;
  }
  if (!block) throw std::bad_alloc();

  if (metering.load(std::memory_order_relaxed)) {
    ++allocations;
    const std::ptrdiff_t held = held_bytes += std::ptrdiff_t(malloc_usable_size(block));
    std::ptrdiff_t peak = peak_bytes;
    while (peak < held && !peak_bytes.compare_exchange_weak(peak, held)) {
    }
  }
  return block;
}

void release(void* block) noexcept {
  if (metering.load(std::memory_order_relaxed)) {
    held_bytes -= std::ptrdiff_t(malloc_usable_size(block));
  }
  std::free(block);
}

}  // namespace

HeapMeter::HeapMeter() {
  held_bytes = 0;
  peak_bytes = 0;
  allocations = 0;
  metering = true;
}

HeapMeter::~HeapMeter() { metering = false; }

HeapMeter::Reading HeapMeter::read() {
  return {std::size_t(peak_bytes.exchange(held_bytes)), allocations.exchange(0)};
}

}  // namespace bench

void* operator new(std::size_t size) { return bench::allocate(size, 1); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return bench::allocate(size, std::size_t(alignment));
}

void operator delete(void* block) noexcept { bench::release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { bench::release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  bench::release(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  bench::release(block);
}
