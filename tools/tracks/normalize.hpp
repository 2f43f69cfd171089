#pragma once

#include <optional>

#include "tracks/options.hpp"
#include "tracks/table.hpp"

namespace jostle::tracks {

/// Checks every value, and turns the table into seconds and meters with z up.
/// Returns the frame rate if all rows count frames at one rate; otherwise keeps frame numbers in
/// Table::frame.
std::optional<double> normalize(Table& table, const Options& options);

}  // namespace jostle::tracks
