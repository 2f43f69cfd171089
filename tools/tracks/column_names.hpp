// The usual names of a trajectory table's columns.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace jostle::tracks {

/// What a column holds. `active` is 0 while a person is absent. The last three end a footstep.
enum class Role : std::uint8_t { id, frame, time, x, y, z, radius, active, end_time, end_x, end_y };
inline constexpr std::size_t role_count = 11;

[[nodiscard]] const char* to_string(Role role);

struct ColumnName {
  std::optional<Role> role{};
  bool weak = false;   ///< The name has other uses, so a column with a clearer one is preferred.
  std::string unit{};  ///< In lowercase: "cm" for "x/cm", "x [cm]", "x (cm)" and "x_cm".
};

/// Letter case, spaces and punctuation do not matter: "pedID", "POS_X", "x_est", "Time (s)".
[[nodiscard]] ColumnName parse_column_name(std::string_view name);

/// The position of each role's column, if it has one.
class Columns {
 public:
  [[nodiscard]] std::optional<std::size_t>& operator[](Role role) {
    return at_[static_cast<std::size_t>(role)];
  }
  [[nodiscard]] const std::optional<std::size_t>& operator[](Role role) const {
    return at_[static_cast<std::size_t>(role)];
  }
  /// Whether there are two coordinates and a frame or a time.
  [[nodiscard]] bool has_path() const;

 private:
  std::array<std::optional<std::size_t>, role_count> at_{};
};

/// Throws InvalidInput if two columns have an equal claim to one role.
[[nodiscard]] Columns recognize_columns(std::span<const std::string> names);

}  // namespace jostle::tracks
