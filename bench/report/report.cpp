#include "report/report.hpp"

#include <cmath>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace bench {
namespace {

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown processor";
}

}  // namespace

Report begin_report(const Settings& settings) {
  const bool automatic = settings.instruction_set == jostle::InstructionSet::automatic;
  return {settings, processor_name(),
          to_string(automatic ? jostle::supported_instruction_sets().back()
                              : settings.instruction_set)};
}

std::string describe_conditions(const Report& report) {
  std::string bodies = std::to_string(report.settings.bodies);
  for (auto at = std::ssize(bodies) - 3; at > 0; at -= 3) bodies.insert(at, 1, ',');
  const int threads = report.settings.threads;
  return bodies + " bodies, " + std::to_string(threads) +
         (threads == 1 ? " thread, " : " threads, ") + report.processor + ", " +
         report.instruction_set;
}

std::string rounded(double value) {
  const double size = std::abs(value);
  const int decimals = size >= 100 || size == 0 ? 0 : size >= 10 ? 1 : size >= 0.1 ? 2 : 4;
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

}  // namespace bench
