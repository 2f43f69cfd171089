#include <unistd.h>

#include <iostream>
#include <string>
#include <vector>

#include "cli/commands.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + (argc > 0 ? 1 : 0), argv + argc);
  return jostle::cli::run(words, {std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}
