#pragma once

#include <chrono>

namespace bench {

/// Tells whether the benchmark has had the machine to itself since this was made.
class LoadMeter {
 public:
  LoadMeter();

  [[nodiscard]] double seconds() const;
  /// The mean number of cores that other processes, or the host of a virtual machine, kept busy.
  /// 0 where the system does not say, and over less than a second, which is too short to tell.
  [[nodiscard]] double foreign_cores() const;

 private:
  std::chrono::steady_clock::time_point start_;
  double foreign_seconds_at_start_;
};

}  // namespace bench
