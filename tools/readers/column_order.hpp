// Jülich files start with the id and the frame, ETH and UCY files with the frame and the id.
#pragma once

#include <optional>
#include <span>

namespace jostle::readers {

/// Whether the first column is the id, if the motion makes it clear: consecutive samples of one
/// person lie much closer together than people with consecutive ids. Row order plays no part.
[[nodiscard]] std::optional<bool> id_comes_first(std::span<const double> first,
                                                 std::span<const double> second,
                                                 std::span<const double> x,
                                                 std::span<const double> y);

}  // namespace jostle::readers
