#pragma once

#include <string>

#include "cli/console.hpp"
#include "replay/replay.hpp"

namespace jostle::cli {

/// Writes the page, and adds its notices and its name to the summary.
inline void save_page(const replay::Replay& replay, const std::string& path,
                      const Console& console) {
  replay::write_page(replay, path);
  for (const std::string& notice : replay.notices) console.report("note", notice);
  console.report("page", path);
}

}  // namespace jostle::cli
