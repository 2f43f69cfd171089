#include "cli/console.hpp"

#include <algorithm>
#include <iomanip>
#include <ostream>
#include <utility>

namespace jostle::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1B[K";

}  // namespace

void Console::report(std::string_view label, std::string_view value) const {
  constexpr std::size_t label_width = 11;
  std::string line(label);
  line.resize(std::max(label_width, label.size() + 1), ' ');
  log << line.append(value).append("\n");
}

ProgressBar::ProgressBar(const Console& console, std::string label)
    : console_(console), label_(std::move(label)) {}

ProgressBar::~ProgressBar() {
  if (drawn_) console_.log << erase_line << std::flush;
}

void ProgressBar::show(double share, std::string_view detail) {
  constexpr std::chrono::milliseconds redraw_interval{100};
  constexpr std::size_t width = 24;
  if (!console_.log_is_terminal) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_interval;
  drawn_ = true;

  share = std::clamp(share, 0.0, 1.0);
  std::string bar(static_cast<std::size_t>(share * width), '#');
  bar.resize(width, '-');
  console_.log << erase_line << label_ << " [" << bar << "] " << std::setw(3)
               << static_cast<int>(100 * share) << "% " << detail << std::flush;
}

std::function<void(double)> ProgressBar::callback() {
  return [this](double share) { show(share); };
}

}  // namespace jostle::cli
