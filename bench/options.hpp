#pragma once

#include <string>
#include <variant>
#include <vector>

#include "harness/settings.hpp"

namespace bench {

struct Options {
  Settings settings;
  std::vector<std::string> cases;  ///< Names of cases or of groups. Empty: all.
  bool list = false;
  std::string json_path, chart_path;
};

/// The options, or the exit status after help or a usage error has been printed.
[[nodiscard]] std::variant<Options, int> parse_options(int argc, char** argv);

}  // namespace bench
