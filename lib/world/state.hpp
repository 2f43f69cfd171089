#pragma once

#include <jostle/world.hpp>

#include "broad_phase/broad_phase.hpp"
#include "query/indexes.hpp"
#include "report/report.hpp"

namespace jostle::detail {

struct Workspace;

/// A step's scratch memory. It holds no state, so a copy starts without it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch& other);
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  Workspace& get();
  void release() noexcept;

 private:
  std::unique_ptr<Workspace> workspace_;
};

struct WorldState {
  explicit WorldState(const WorldDef& def)
      : kernels(kernels_for(def.instruction_set)),
        executor(def.threads),
        max_pairs(def.max_pairs),
        time(def.start_time) {}

  [[nodiscard]] QuerySource query_source() const {
    return {bodies, broad_phase, kernels, executor};
  }

  const Kernels& kernels;
  Executor executor;
  std::size_t max_pairs;
  double time;
  std::uint64_t step_count = 0;

  Bodies bodies;
  Gates gates;
  BroadPhase broad_phase;
  Results results;
  StepStats stats;
  Scratch scratch;
  mutable QueryIndexes indexes;
};

}  // namespace jostle::detail
