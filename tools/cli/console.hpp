#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace jostle::cli {

struct Console {
  std::ostream& out;  ///< Results.
  std::ostream& log;  ///< The summary, warnings and progress.
  bool log_is_terminal = false;

  /// One line of a summary, with the values of all lines under each other.
  void report(std::string_view label, std::string_view value) const;
};

/// A line on a terminal that redraws itself, and is erased at the end. Silent elsewhere.
class ProgressBar {
 public:
  ProgressBar(const Console& console, std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(double share, std::string_view detail = {});
  /// Calls show, as long as the bar lives.
  [[nodiscard]] std::function<void(double)> callback();

 private:
  const Console& console_;
  std::string label_;
  std::chrono::steady_clock::time_point next_draw_{};
  bool drawn_ = false;
};

}  // namespace jostle::cli
