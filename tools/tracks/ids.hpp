#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace jostle::tracks {

/// Numbers people 0, 1, 2... in the order in which their ids are first seen.
/// "1", "1.0" and "1.0e+00" are one id, which is named "1". "01" is another.
class Ids {
 public:
  std::uint32_t person(std::string_view id);
  std::uint32_t person(std::int64_t id);

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] const std::string& name(std::uint32_t person) const { return names_[person]; }

  /// The people from the lowest id to the highest: numbers by value, then text by its bytes.
  [[nodiscard]] std::vector<std::uint32_t> in_order() const;

 private:
  struct Hash {
    using is_transparent = void;
    std::size_t operator()(std::string_view id) const { return std::hash<std::string_view>{}(id); }
  };

  std::uint32_t by_name(std::string_view name);

  std::vector<std::string> names_;
  std::vector<std::uint32_t> by_small_number_;  // The person plus 1, or 0.
  std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> by_name_;
};

}  // namespace jostle::tracks
