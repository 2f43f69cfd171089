#include <algorithm>
#include <array>
#include <iomanip>
#include <ostream>
#include <sstream>
#include <utility>

#include "report/report.hpp"

namespace bench {
namespace {

/// An idle system stays well below this.
constexpr double tolerable_foreign_cores = 0.1;

using Row = std::vector<std::string>;

std::vector<int> column_widths(const std::vector<Row>& rows) {
  std::vector<int> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], int(row[i].size()));
  }
  return widths;
}

/// Headings, and the counters that hold them.
using Column = std::pair<const char*, const char*>;
constexpr std::array<Column, 8> stages{{{"move", "move_seconds"},
                                        {"bin", "binning_seconds"},
                                        {"sort", "sorting_seconds"},
                                        {"search", "search_seconds"},
                                        {"narrow", "narrow_phase_seconds"},
                                        {"impact", "impact_seconds"},
                                        {"report", "report_seconds"},
                                        {"serial", "serial_seconds"}}};
constexpr std::array<Column, 3> counts{
    {{"candidates", "candidates"}, {"exact", "exact_tests"}, {"events", "events"}}};

bool has_stages(const Measurement& entry) { return entry.counters.contains(stages[0].second); }

std::string milliseconds(double seconds) { return rounded(1000 * seconds); }

Row measurement_row(const Measurement& entry) {
  const auto [least, most] = std::ranges::minmax(entry.turn_seconds);
  Row row{entry.name, milliseconds(median(entry.turn_seconds)),
          milliseconds(least) + "-" + milliseconds(most),
          entry.answer ? std::to_string(entry.answer->count) : ""};
  if (has_stages(entry)) {
    for (const Column& stage : stages) row.push_back(milliseconds(entry.counters.at(stage.second)));
    for (const Column& count : counts) {
      row.push_back(std::to_string(std::size_t(entry.counters.at(count.second))));
    }
  }
  return row;
}

Row figure_row(const std::string& case_name, const Figure& figure) {
  Row row{case_name, figure.label, rounded(figure.value) + figure.unit, "", ""};
  if (figure.target) {
    std::ostringstream target;
    target << (figure.target->kind == Target::Kind::at_least ? "at least " : "at most ")
           << figure.target->bound << figure.unit;
    row[3] = target.str();
    row[4] = figure.target->met_by(figure.value) ? "met" : "MISSED";
  }
  return row;
}

}  // namespace

void print_measurements(std::ostream& out, const CaseResult& result) {
  std::vector<Row> rows{{result.name}};
  if (!result.measurements.empty()) rows[0].insert(rows[0].end(), {"ms", "range", "found"});
  if (std::ranges::any_of(result.measurements, has_stages)) {
    for (const Column& stage : stages) rows[0].emplace_back(stage.first);
    for (const Column& count : counts) rows[0].emplace_back(count.first);
  }
  for (const Measurement& entry : result.measurements) {
    rows.push_back(measurement_row(entry));
    rows.back()[0].insert(0, "  ");
  }

  const std::vector<int> widths = column_widths(rows);
  out << '\n';
  for (const Row& row : rows) {
    out << std::left << std::setw(widths[0]) << row[0] << std::right;
    for (std::size_t i = 1; i < row.size(); ++i) out << std::setw(widths[i] + 2) << row[i];
    out << '\n';
  }
  if (result.foreign_cores > tolerable_foreign_cores) {
    out << "  DISTURBED: other work kept " << rounded(result.foreign_cores) << " cores busy\n";
  }
  for (const std::string& failure : result.failures) out << "  FAILED: " << failure << '\n';
  out.flush();
}

void print_figures(std::ostream& out, const Report& report) {
  std::vector<Row> rows{{"case", "figure", "measured", "target", ""}, Row(5, "---")};
  for (const CaseResult& result : report.cases) {
    for (const Figure& figure : result.figures) rows.push_back(figure_row(result.name, figure));
  }
  if (rows.size() == 2) return;

  const std::vector<int> widths = column_widths(rows);
  out << '\n' << std::left;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) out << "| " << std::setw(widths[i] + 1) << row[i];
    out << "|\n";
  }
}

}  // namespace bench
