#include <cmath>
#include <jostle/error.hpp>

#include "readers/fields.hpp"
#include "readers/formats.hpp"
#include "tracks/text.hpp"
#include "tracks/tracks.hpp"

namespace jostle::readers {

// Whatever the geometry's type, its innermost parentheses hold the lists of points.
std::vector<Polyline> parse_wkt(std::string_view text) {
  std::vector<Polyline> rings;
  Fields points, coordinates;
  for (std::size_t close = 0; (close = text.find(')')) != text.npos;
       text.remove_prefix(close + 1)) {
    const std::size_t open = text.rfind('(', close);
    if (open == text.npos) continue;
    points.split(text.substr(open + 1, close - open - 1), ',');
    Polyline& ring = rings.emplace_back();
    for (std::size_t i = 0; i < points.size(); ++i) {
      coordinates.split(points[i], any_blanks);
      const double x = tracks::to_number(coordinates[0]).value_or(tracks::no_value);
      const double y = tracks::to_number(coordinates[1]).value_or(tracks::no_value);
      if (!(std::abs(x) + std::abs(y) <= tracks::max_meters)) {
        throw InvalidInput(tracks::excerpt(points[i]) + " is not a point");
      }
      ring.push_back({x, y, 0});
    }
  }
  return rings;
}

}  // namespace jostle::readers
