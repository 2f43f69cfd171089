#include "tracks/options.hpp"

#include <cmath>
#include <jostle/error.hpp>

#include "tracks/text.hpp"

namespace jostle::tracks {

std::optional<Unit> to_unit(std::string_view name) {
  std::string lower = lowercase(name);
  for (const std::string_view word : {"meters", "metres", "meter", "metre"}) {
    if (lower.ends_with(word)) lower.resize(lower.size() - word.size() + 1);
  }
  if (lower == "m") return Unit::m;
  if (lower == "cm" || lower == "centim") return Unit::cm;
  if (lower == "mm" || lower == "millim") return Unit::mm;
  return std::nullopt;
}

const char* to_string(Unit unit) { return unit == Unit::m ? "m" : unit == Unit::cm ? "cm" : "mm"; }

double units_per_meter(Unit unit) { return unit == Unit::m ? 1 : unit == Unit::cm ? 100 : 1000; }

std::string as_flag(std::string_view name, std::string_view value) {
  return std::string("--").append(name).append(value.empty() ? "" : " ").append(value);
}

void check(const Options& options) {
  if (options.fps && !(*options.fps > 0 && std::isfinite(*options.fps))) {
    throw InvalidInput(options.spell("fps", number_text(*options.fps)) +
                       ": the frame rate must be finite and above 0");
  }
  if (options.max_gap && !(*options.max_gap >= 0)) {
    throw InvalidInput(options.spell("max-gap", number_text(*options.max_gap)) +
                       ": the longest gap must be 0 or more seconds");
  }
  if (options.up == Axis::x) throw InvalidInput(options.spell("up", "x") + ": up must be z or y");
}

}  // namespace jostle::tracks
