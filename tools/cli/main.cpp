#include <unistd.h>

#include <iostream>
#include <string>
#include <vector>

#include "cli/commands.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // The contact search builds and frees a World many times a second. By default glibc hands that
  // memory back each time, and faulting it in again takes a quarter of a large run.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
  const std::vector<std::string> words(argv + (argc > 0 ? 1 : 0), argv + argc);
  return jostle::cli::run(words, {std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}
