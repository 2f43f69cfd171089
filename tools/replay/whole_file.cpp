#include "replay/whole_file.hpp"

#include <cerrno>
#include <cstdio>
#include <jostle/error.hpp>
#include <random>
#include <string>
#include <system_error>

namespace jostle::replay {
namespace {

namespace fs = std::filesystem;

std::error_code write_bytes(const fs::path& path, const char* mode, std::string_view content) {
  std::FILE* const file = std::fopen(path.string().c_str(), mode);
  if (file == nullptr) return {errno, std::generic_category()};
  int failure = std::fwrite(content.data(), 1, content.size(), file) == content.size() ? 0 : errno;
  if (std::fclose(file) != 0 && failure == 0) failure = errno;
  return {failure, std::generic_category()};
}

std::error_code replace_file(const fs::path& path, std::string_view content) {
  std::error_code error, ignored;
  const fs::path target = fs::weakly_canonical(path, error);  // Write through a link.
  if (error) return error;
  fs::path draft = target;
  draft.replace_filename(".jostle-" + std::to_string(std::random_device()()) + ".part");
  error = write_bytes(draft, "wbx", content);
  if (!error) fs::rename(draft, target, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

void write_whole_file(const fs::path& path, std::string_view content) {
  std::error_code error;
  const bool is_stream = fs::is_other(fs::status(path, error));  // A device or a pipe.
  error = is_stream ? write_bytes(path, "wb", content) : replace_file(path, content);
  if (error) throw Error("cannot write " + path.string() + ": " + error.message());
}

}  // namespace jostle::replay
