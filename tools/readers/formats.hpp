// The reader of each format. Each adds one source to the table.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "readers/byte_stream.hpp"
#include "readers/line_reader.hpp"
#include "readers/read_file.hpp"

namespace jostle::readers {

FileReport read_text_table(LineReader& lines, const ReadOptions& options, tracks::Table& table);

/// Whether the first line with content starts a JSON object or array, or a later one a track.
[[nodiscard]] bool is_json(std::string_view head);
FileReport read_trajnet(LineReader& lines, const ReadOptions& options, tracks::Table& table);

FileReport read_jupedsim_file(const std::string& path, tracks::Table& table);
FileReport read_jupedsim_stream(ByteStream& stream, tracks::Table& table);

/// The rings of a polygon in well-known text. Throws InvalidInput if a point is unreadable.
[[nodiscard]] std::vector<Polyline> parse_wkt(std::string_view text);

}  // namespace jostle::readers
