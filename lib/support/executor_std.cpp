// Stands in for executor_tbb.cpp under ThreadSanitizer, which cannot see how the packaged TBB
// synchronizes.
#include <thread>
#include <vector>

#include "support/executor.hpp"

namespace jostle::detail {

struct Executor::Arena {};

Executor::Executor(int threads) : threads_(threads) {}

Executor::~Executor() = default;

int Executor::concurrency() const {
  return threads_ > 0 ? threads_
                      : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void Executor::launch(int count, void (*work)(void*, int) noexcept, void* context) const noexcept {
  std::vector<std::thread> threads;
  try {
    for (int worker = 0; worker < count; ++worker) threads.emplace_back(work, context, worker);
  } catch (const std::exception&) {
    // The threads that did start, and then the caller, do the work.
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace jostle::detail
