#include "options.hpp"

#include <CLI/CLI.hpp>
#include <jostle/limits.hpp>

namespace bench {

std::variant<Options, int> parse_options(int argc, char** argv) {
  Options options;
  Settings& settings = options.settings;
  std::string forced_set;
  std::vector<std::string> set_names;
  for (const jostle::InstructionSet set : jostle::supported_instruction_sets()) {
    set_names.emplace_back(to_string(set));
  }

  CLI::App app("Times jostle beside its peers, and checks that they all agree.", "bench/run");
  app.option_defaults()->always_capture_default();
  app.add_option("cases", options.cases, "Groups or cases, such as hard or step/crowd")
      ->default_str("all");
  app.add_flag("--list", options.list, "Name the cases and stop");
  app.add_option("--only", settings.only, "Only entries whose names start so, such as jostle,FCL")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->default_str("");
  app.add_option("--bodies", settings.bodies, "The size of the scenes")
      ->check(CLI::Range(std::size_t{1000}, jostle::max_bodies / 10));
  app.add_option("--threads", settings.threads, "For each library that can use them")
      ->check(CLI::Range(1, 4096));
  app.add_option("--turns", settings.turns, "How often each entry is timed")
      ->check(CLI::Range(1, 10'000));
  app.add_option("--instruction-set", forced_set, "Force jostle's")
      ->check(CLI::IsMember(set_names));
  app.add_option("--json", options.json_path, "Write every measurement to this file");
  app.add_option("--chart", options.chart_path, "Draw the step cases in this SVG file");
  app.footer(
      "Example: bench/run step/crowd --only jostle\n"
      "Exit status: 0 done, even if a target is missed; 1 a check failed; 2 bad usage.");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  for (const jostle::InstructionSet set : jostle::supported_instruction_sets()) {
    if (forced_set == to_string(set)) settings.instruction_set = set;
  }
  return options;
}

}  // namespace bench
