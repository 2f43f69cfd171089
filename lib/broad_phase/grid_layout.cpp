#include "broad_phase/grid_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "broad_phase/bulk.hpp"

namespace jostle::detail {
namespace {

// Rows are made wide enough to hold this many bodies for each body length along them. Wider rows
// lengthen each run; narrower ones make more bodies look in a second row. It is the same for all
// instruction sets, because the order of contacts depends on it.
constexpr float flat_row_density = 3.5F;
constexpr float solid_row_density = 4.0F;
// Cell numbers must be exact as floats.
constexpr std::uint32_t max_cells = 1U << 22;
// With the rounding of a cell number, this margin keeps any body within two rows.
constexpr float row_margin = 1.02F;
constexpr float max_rows = 4096;

std::uint32_t whole(float wanted, float most) {
  return static_cast<std::uint32_t>(std::max(1.0F, std::min(wanted, most)));
}

}  // namespace

Grid lay_out(const Survey& survey, const GridScratch& scratch, std::uint32_t count) {
  std::array<Span, 3> spans{};
  std::array<float, 3> room{};  // In body lengths; -1 where all overlap.
  for (int k = 0; k < 3; ++k) {
    spans[k] = bulk_of(count, survey.hull.low[k], survey.shared.low[k],
                       [&](std::size_t i) { return scratch.low[k][i]; });
    const bool all_overlap = survey.shared.low[k] <= survey.shared.high[k];
    room[k] = all_overlap ? -1 : spans[k].length / (survey.size[k] * row_margin);
  }
  const std::array axis = axes_by(room);

  Grid grid{};
  grid.count = count;
  grid.fixed = survey.all_fixed;
  grid.flat = room[axis[2]] < 0;
  const float along = std::max(room[axis[0]], 1.0F);
  const float room1 = std::clamp(room[axis[1]], 1.0F, max_rows);
  const float room2 = std::clamp(room[axis[2]], 1.0F, max_rows);
  const auto bodies = static_cast<float>(std::min(count, max_cells));
  const float rows = bodies / along / (grid.flat ? flat_row_density : solid_row_density);
  grid.cells[2] = whole(std::sqrt(rows * room2 / room1) + 0.5F, std::min(room2, rows));
  grid.cells[1] = whole(rows / static_cast<float>(grid.cells[2]), room1);
  const auto cells_in_row = bodies / static_cast<float>(grid.cells[1] * grid.cells[2]);
  grid.cells[0] = count <= max_lanes / 2 ? 1 : whole(cells_in_row, 8 * along);

  for (int k = 0; k < 3; ++k) {
    const int world = grid.axis[k] = axis[k];
    grid.origin[k] = spans[world].first;
    const bool divided = grid.cells[k] > 1 && room[world] > 0;
    grid.cells_per_length[k] = divided ? static_cast<float>(grid.cells[k]) /
                                             std::max(spans[world].length, survey.size[world])
                                       : 0;
    grid.size[k] = survey.size[world];
    grid.hull.low[k] = survey.hull.low[world];
    grid.hull.high[k] = survey.hull.high[world];
  }
  return grid;
}

}  // namespace jostle::detail
