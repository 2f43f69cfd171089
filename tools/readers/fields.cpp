#include "readers/fields.hpp"

#include <algorithm>

#include "tracks/text.hpp"

namespace jostle::readers {
namespace {

using tracks::is_blank;

// Most fields plainly need no trimming, and this spares them the call.
std::string_view trimmed(const char* begin, const char* end) {
  const auto is_visible_ascii = [](char c) { return static_cast<signed char>(c) > ' '; };
  if (begin == end || (is_visible_ascii(*begin) && is_visible_ascii(end[-1]))) return {begin, end};
  return tracks::trim({begin, end});
}

}  // namespace

bool Fields::split(std::string_view line, char delimiter) {
  fields_.clear();
  bool closed = true;
  if (line.find('"') != line.npos) {
    closed = split_quoted(line, delimiter);
  } else if (delimiter == any_blanks) {
    split_at_blanks(line);
  } else {
    split_plain(line, delimiter);
  }
  size_ = fields_.size();
  while (size_ > 0 && fields_[size_ - 1].empty()) --size_;
  return closed;
}

void Fields::split_plain(std::string_view line, char delimiter) {
  const char* const end = line.data() + line.size();
  for (const char* begin = line.data();;) {
    const char* const stop = std::find(begin, end, delimiter);
    const std::string_view field = trimmed(begin, stop);
    fields_.emplace_back(field.data(), field.size());
    if (stop == end) return;
    begin = stop + 1;
  }
}

void Fields::split_at_blanks(std::string_view line) {
  const char* const end = line.data() + line.size();
  for (const char* at = line.data();;) {
    while (at != end && is_blank(*at)) ++at;
    if (at == end) return;
    const char* const begin = at;
    while (at != end && !is_blank(*at)) ++at;
    fields_.emplace_back(begin, at);
  }
}

// A quote counts only at the start of a field, and two inside quotes stand for one.
bool Fields::split_quoted(std::string_view line, char delimiter) {
  const bool by_blanks = delimiter == any_blanks;
  const auto ends_field = [&](char c) { return by_blanks ? is_blank(c) : c == delimiter; };
  unquoted_.resize(line.size());
  char* out = unquoted_.data();
  for (std::size_t at = 0; at <= line.size(); ++at) {
    while (at < line.size() && is_blank(line[at]) && (by_blanks || line[at] != delimiter)) ++at;
    if (by_blanks && at == line.size()) break;
    const char* const begin = out;
    bool quoted = at < line.size() && line[at] == '"';
    for (at += quoted ? 1 : 0; at < line.size() && (quoted || !ends_field(line[at])); ++at) {
      if (quoted && line[at] == '"') {
        quoted = at + 1 < line.size() && line[at + 1] == '"';
        if (!quoted) continue;
        ++at;
      }
      *out++ = line[at];
    }
    fields_.push_back(trimmed(begin, out));
    if (quoted) return false;
  }
  return true;
}

}  // namespace jostle::readers
