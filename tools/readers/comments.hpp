// What comments and title lines say about a recording.
#pragma once

#include <optional>
#include <string_view>

#include "tracks/options.hpp"

namespace jostle::readers {

/// The text after "#", "%" or "//", also inside an opening quote. A Markdown fence is an empty
/// comment.
[[nodiscard]] std::optional<std::string_view> comment_text(std::string_view line);

/// From "framerate: 25 fps", "FPS = 12,5", "recorded at 25 fps" and the like.
[[nodiscard]] std::optional<double> stated_fps(std::string_view line);

/// From "the agents coordinates (in metres)", "unit: cm" and the like.
[[nodiscard]] std::optional<tracks::Unit> stated_unit(std::string_view line);

}  // namespace jostle::readers
