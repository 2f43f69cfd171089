#include "readers/comments.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "readers/cells.hpp"
#include "tracks/text.hpp"

namespace jostle::readers {
namespace {

using tracks::is_digit;

bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

// Runs of letters and numbers, in lowercase. A point, comma or slash between digits belongs to
// the number.
std::vector<std::string> words_of(std::string_view line) {
  constexpr std::size_t longest_statement = 1000;
  const std::string text = tracks::lowercase(line.substr(0, longest_statement));
  std::vector<std::string> words;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at++;
    if (is_letter(text[begin])) {
      while (is_letter(text[at])) ++at;
    } else if (is_digit(text[begin]) || (text[begin] == '-' && is_digit(text[at]))) {
      const auto joins = [&](std::size_t i) {
        const bool exponent = text[i] == 'e' && (text[i + 1] == '+' || text[i + 1] == '-');
        const bool mark = std::string_view(".,/e+").find(text[i]) != std::string_view::npos;
        return exponent || (mark && is_digit(text[i + 1]));
      };
      while (is_digit(text[at]) || joins(at)) ++at;
    } else {
      continue;
    }
    words.push_back(text.substr(begin, at - begin));
  }
  return words;
}

// Video rates are often fractions, such as 30000/1001.
std::optional<double> rate_of(std::string_view word) {
  const std::size_t slash = word.find('/');
  const std::string_view frames = word.substr(0, slash);
  const std::string_view seconds = slash == word.npos ? "1" : word.substr(slash + 1);
  if (!is_numeric(frames) || !is_numeric(seconds)) return std::nullopt;
  return *cell_number(frames) / *cell_number(seconds);
}

}  // namespace

std::optional<std::string_view> comment_text(std::string_view line) {
  line = tracks::trim(line);
  if (line.starts_with("```")) return "";
  if (is_spreadsheet_error(line.substr(line.starts_with('"') ? 1 : 0))) return std::nullopt;
  if (line.starts_with("\"#")) return line;
  if (line.starts_with("//")) return line.substr(2);
  if (line.starts_with('#') || line.starts_with('%')) return line.substr(1);
  return std::nullopt;
}

std::optional<double> stated_fps(std::string_view line) {
  const std::vector<std::string> words = words_of(line);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool is_label = words[i] == "framerate" || words[i] == "fps" ||
                          (words[i] == "rate" && i > 0 && words[i - 1] == "frame");
    if (!is_label) continue;
    std::size_t value = i + 1;
    if (value < words.size() && (words[value] == "hz" || words[value] == "is")) ++value;
    const auto after = value < words.size() ? rate_of(words[value]) : std::nullopt;
    const auto before = i > 0 && words[i] == "fps" ? rate_of(words[i - 1]) : std::nullopt;
    if (before && after) return std::nullopt;  // "run 3 fps 25" or "25 fps, 3 runs"
    if (before || after) return before ? before : after;
  }
  return std::nullopt;
}

std::optional<tracks::Unit> stated_unit(std::string_view line) {
  const std::vector<std::string> words = words_of(line);
  const bool about_positions = std::ranges::any_of(words, [](const std::string& word) {
    return word == "x" || word.starts_with("coordinate") || word == "positions" || word == "unit" ||
           word == "units";
  });
  for (std::size_t i = 1; about_positions && i < words.size(); ++i) {
    if (words[i - 1] != "in" && !words[i - 1].starts_with("unit")) continue;
    const bool is_speed = i + 1 < words.size() && words[i + 1] == "s";
    if (const auto unit = tracks::to_unit(words[i]); unit && !is_speed) return unit;
  }
  return std::nullopt;
}

}  // namespace jostle::readers
