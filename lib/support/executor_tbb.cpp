#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "support/executor.hpp"

namespace jostle::detail {
namespace {

int host_limit() {
  using Control = tbb::global_control;
  return static_cast<int>(Control::active_value(Control::max_allowed_parallelism));
}

}  // namespace

struct Executor::Arena {
  // Asking for more than the host allows would make TBB print a warning.
  explicit Arena(int threads) : size(std::min(threads, host_limit())), arena(size) {}

  int size;
  tbb::task_arena arena;
};

Executor::Executor(int threads)
    : threads_(threads), arena_(threads > 1 ? std::make_unique<Arena>(threads) : nullptr) {}

Executor::~Executor() = default;

int Executor::concurrency() const {
  if (threads_ == 1) return 1;
  return std::min(arena_ ? arena_->size : tbb::this_task_arena::max_concurrency(), host_limit());
}

void Executor::launch(int count, void (*work)(void*, int) noexcept, void* context) const noexcept {
  try {
    // Workers round as the caller does, whatever mode the arena was created under.
    using Group = tbb::task_group_context;
    Group group(Group::isolated, Group::default_traits | Group::fp_settings);
    // A waiting thread must not pick up the host's tasks: one could want a lock that it holds.
    const auto loop = [&] {
      tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(
            0, count, [&](int worker) { work(context, worker); }, tbb::simple_partitioner(), group);
      });
    };
    if (arena_) {
      arena_->arena.execute(loop);
    } else {
      loop();
    }
  } catch (const std::exception&) {
    return;  // TBB could not start its tasks. The caller does what is left.
  }
}

}  // namespace jostle::detail
