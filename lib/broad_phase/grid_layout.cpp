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

/// How many times denser than their average the bodies are where a typical one stands. It counts
/// the pairs of a sample that share a square of a chessboard.
float crowding(std::uint32_t count, const float* along, Span length, const float* across,
               Span width) {
  constexpr std::size_t samples = 128, side = 8;
  if (count < 4 * samples || std::min(length.length, width.length) < least_error) return 1;
  const auto file = [](float value, Span span) {
    const float place = std::min(std::abs(value - span.first), span.length) * (1 / span.length);
    return static_cast<int>(place * (side - 0.001F));
  };
  std::array<std::uint8_t, side * side> squares{};
  std::size_t pairs = 0;
  for (std::size_t s = 0; s < samples; ++s) {
    const std::size_t i = count * s / samples;
    pairs += squares[file(along[i], length) * side + file(across[i], width)]++;
  }
  const float ratio = static_cast<float>(pairs * side * side) / (samples * (samples - 1) / 2.0F);
  return ratio < 1.5F ? 1 : std::min(ratio, static_cast<float>(max_cells_per_body));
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
  grid.flat = room[axis[2]] < 0;
  const float along = std::max(room[axis[0]], 1.0F);
  const float room1 = std::clamp(room[axis[1]], 1.0F, max_rows);
  const float room2 = std::clamp(room[axis[2]], 1.0F, max_rows);
  const auto bodies =
      std::min(static_cast<float>(count) * crowding(count, scratch.low[axis[0]], spans[axis[0]],
                                                    scratch.low[axis[1]], spans[axis[1]]),
               static_cast<float>(max_cells));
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
