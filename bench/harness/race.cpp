#include "harness/race.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <string>

namespace bench {
namespace {

/// An entry as a Google Benchmark: a repetition is a turn, and an iteration is a timed run.
class Runner {
 public:
  explicit Runner(const Entry& entry) : entry_(entry), measurement_{entry.name} {
    set_up();
    measurement_.answer = trial_->answer();
  }

  void enroll([[maybe_unused]] int turns) {
#ifndef __clang_analyzer__  // It cannot see that Google Benchmark's registry owns the new object.
    benchmark::RegisterBenchmark(entry_.name.c_str(), [this](auto& state) { take_turn(state); })
        ->UseManualTime()
        ->Iterations(entry_.schedule.runs)
        ->Repetitions(std::min(turns, entry_.schedule.most_turns));
#endif
  }

  void take_turn(benchmark::State& state) {
    if (entry_.schedule.fresh) set_up();
    run_untimed(entry_.schedule.lead_in);
    while (state.KeepRunning()) {
      trial_->prepare();
      const double seconds = seconds_for([&] { trial_->run(); });
      state.SetIterationTime(seconds);
      measurement_.run_seconds.push_back(seconds);
      for (const auto& [name, value] : trial_->counters()) {
        state.counters[name].value += value;
        state.counters[name].flags = benchmark::Counter::kAvgIterations;
      }
    }
  }

  void record(const benchmark::BenchmarkReporter::Run& turn) {
    measurement_.turn_seconds.push_back(turn.real_accumulated_time / double(turn.iterations));
    for (const auto& [name, counter] : turn.counters) {
      turn_counters_[name].push_back(counter.value);
      measurement_.counters[name] = median(turn_counters_[name]);
    }
  }

  [[nodiscard]] const Measurement& measurement() const { return measurement_; }

 private:
  void set_up() {
    trial_.reset();
    trial_ = entry_.make(checked_frame - entry_.schedule.warm_up);
    run_untimed(entry_.schedule.warm_up);
  }

  void run_untimed(int runs) {
    for (int i = 0; i < runs; ++i) {
      trial_->prepare();
      trial_->run();
    }
  }

  const Entry& entry_;
  std::unique_ptr<Trial> trial_;
  Measurement measurement_;
  std::map<std::string, std::vector<double>> turn_counters_;
};

/// Hands each finished turn back to its runner.
class Collector final : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(std::span<Runner> runners) : runners_(runners) {}

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) runners_[run.family_index].record(run);
    }
  }

 private:
  std::span<Runner> runners_;
};

void enable_interleaving() {
  // Google Benchmark takes this setting only as a flag, and keeps a pointer to the program's name.
  static std::string program = "jostle_bench";
  static std::string flag = "--benchmark_enable_random_interleaving=true";
  std::array<char*, 2> arguments{program.data(), flag.data()};
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());
}

}  // namespace

std::vector<Measurement> race(std::span<const Entry> entries, int turns) {
  if (entries.empty()) return {};
  std::vector<Runner> runners(entries.begin(), entries.end());

  enable_interleaving();
  benchmark::ClearRegisteredBenchmarks();
  for (Runner& runner : runners) runner.enroll(turns);
  Collector collector(runners);
  benchmark::RunSpecifiedBenchmarks(&collector);

  std::vector<Measurement> measurements;
  measurements.reserve(runners.size());
  for (const Runner& runner : runners) measurements.push_back(runner.measurement());
  return measurements;
}

}  // namespace bench
