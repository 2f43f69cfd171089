#pragma once

#include <filesystem>
#include <string_view>

namespace jostle::replay {

/// Writes all of `content`, or throws Error and leaves `path` as it was.
void write_whole_file(const std::filesystem::path& path, std::string_view content);

}  // namespace jostle::replay
