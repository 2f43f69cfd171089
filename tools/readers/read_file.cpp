#include "readers/read_file.hpp"

#include <array>
#include <filesystem>
#include <jostle/error.hpp>
#include <utility>

#include "readers/formats.hpp"
#include "readers/line_reader.hpp"

namespace jostle::readers {
namespace {

using namespace std::string_view_literals;

bool is_database(ByteStream& stream) { return stream.peek(16) == "SQLite format 3\0"sv; }

void refuse_other_formats(ByteStream& stream) {
  constexpr std::array<std::pair<std::string_view, const char*>, 9> formats = {{
      {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook; save the sheet as CSV"},
      {"\x89HDF", "an HDF5 file; export the trajectory table as CSV"},
      {"PAR1\x15", "a Parquet file; export it as CSV"},
      {"<?xml", "XML; export the trajectories as text or CSV"},
      {"\x1F\x8B", "packed twice; unpack it first"},
      {"BZh9", "packed with bzip2; pipe it through bzcat"},
      {"\xFD\x37zXZ", "packed with xz; pipe it through xzcat"},
      {"\x28\xB5\x2F\xFD", "packed with zstd; pipe it through zstdcat"},
  }};
  const std::string_view start = stream.peek(8);
  if (start.empty()) throw InvalidInput(stream.name() + " is empty");
  for (const auto& [magic, advice] : formats) {
    if (start.starts_with(magic)) throw InvalidInput(stream.name() + " is " + advice);
  }
}

FileReport with_fixed_columns(FileReport report, const ReadOptions& options) {
  if (!options.columns.empty())
    report.notes.emplace_back("--columns does not apply to this format");
  return report;
}

}  // namespace

FileReport read_stream(std::unique_ptr<ByteStream> stream, const ReadOptions& options,
                       tracks::Table& table) {
  stream = unpack(std::move(stream));
  if (is_database(*stream))
    return with_fixed_columns(read_jupedsim_stream(*stream, table), options);
  refuse_other_formats(*stream);
  stream = to_utf8(std::move(stream));
  LineReader lines(*stream);
  if (is_json(lines.head()))
    return with_fixed_columns(read_trajnet(lines, options, table), options);
  return read_text_table(lines, options, table);
}

FileReport read_file(const std::string& path, const ReadOptions& options, tracks::Table& table,
                     Progress progress) {
  std::unique_ptr<ByteStream> stream = open_file(path, std::move(progress));
  if (path != "-" && is_database(*stream) && std::filesystem::is_regular_file(path)) {
    return with_fixed_columns(read_jupedsim_file(path, table), options);
  }
  return read_stream(std::move(stream), options, table);
}

}  // namespace jostle::readers
