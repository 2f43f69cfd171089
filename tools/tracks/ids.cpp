#include "tracks/ids.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <tuple>

#include "tracks/text.hpp"

namespace jostle::tracks {
namespace {

// Ids below this index an array of at most 16 MiB, which is much faster than hashing.
constexpr std::int64_t small_number_limit = 1 << 22;

std::optional<std::int64_t> whole_number(std::string_view id) {
  std::int64_t whole = 0;
  const char* const end = id.data() + id.size();
  const auto [stop, error] = std::from_chars(id.data(), end, whole);
  if (error != std::errc{}) return std::nullopt;
  if (stop == end) {
    const bool padded = id.size() > 1 && id[id[0] == '-' ? 1 : 0] == '0';
    return padded ? std::nullopt : std::optional(whole);
  }
  const std::string_view rest(stop, end);
  if (rest[0] == '.' && rest.find_first_not_of('0', 1) == rest.npos) return whole;
  // An exponent counts only after a point or with a sign: "12e3" may well be hexadecimal.
  if (rest.find_first_of(".+") == rest.npos) return std::nullopt;
  const std::optional<double> value = to_number(id);
  if (!value || std::abs(*value) > 0x1p53 || *value != std::floor(*value)) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

}  // namespace

std::uint32_t Ids::person(std::string_view id) {
  const std::optional<std::int64_t> number = whole_number(id);
  return number ? person(*number) : by_name(id);
}

std::uint32_t Ids::person(std::int64_t id) {
  if (id < 0 || id >= small_number_limit) return by_name(std::to_string(id));
  const auto index = static_cast<std::size_t>(id);
  if (index >= by_small_number_.size()) by_small_number_.resize(index + 1);
  if (by_small_number_[index] == 0) {
    names_.push_back(std::to_string(id));
    by_small_number_[index] = static_cast<std::uint32_t>(names_.size());
  }
  return by_small_number_[index] - 1;
}

std::uint32_t Ids::by_name(std::string_view name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  const auto next = static_cast<std::uint32_t>(names_.size());
  by_name_.emplace(names_.emplace_back(name), next);
  return next;
}

std::vector<std::uint32_t> Ids::in_order() const {
  constexpr double text = std::numeric_limits<double>::infinity();
  std::vector<double> values;
  values.reserve(size());
  for (const std::string& id : names_) {
    const std::optional<double> value = to_number(id);
    values.push_back(value && std::isfinite(*value) ? *value : text);
  }
  std::vector<std::uint32_t> people(size());
  std::iota(people.begin(), people.end(), 0U);
  std::sort(people.begin(), people.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::tie(values[a], names_[a]) < std::tie(values[b], names_[b]);
  });
  return people;
}

}  // namespace jostle::tracks
