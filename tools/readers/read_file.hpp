// Reads any supported trajectory file, recognizing the format from the content.
#pragma once

#include <jostle/vec3.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "readers/byte_stream.hpp"
#include "tracks/column_names.hpp"
#include "tracks/options.hpp"
#include "tracks/table.hpp"

namespace jostle::readers {

struct ReadOptions {
  tracks::Options tracks{};
  /// A text table's columns by position, in place of its header. An empty role skips a column.
  std::vector<std::optional<tracks::Role>> columns{};
  bool reads_radius = true;
};

using Polyline = std::vector<Vec3>;

/// What a file turned out to be.
struct FileReport {
  std::string format{};
  std::string columns{};             ///< Which were used, if there was a choice.
  std::vector<std::string> notes{};  ///< What was skipped or assumed.
  std::vector<Polyline> walls{};     ///< In the file's unit.
};

/// Adds the file to the table as one source. "-" is standard input.
/// Throws InvalidInput or LimitExceeded, which name the file, the line and any flag that helps.
FileReport read_file(const std::string& path, const ReadOptions& options, tracks::Table& table,
                     Progress progress = {});
FileReport read_stream(std::unique_ptr<ByteStream> stream, const ReadOptions& options,
                       tracks::Table& table);

}  // namespace jostle::readers
