#include <algorithm>
#include <ostream>
#include <sstream>
#include <utility>

#include "report/report.hpp"

namespace bench {
namespace {

// In pixels.
constexpr int margin = 20, header_height = 72, panel_gap = 14;
constexpr int panel_width = 410, panels_across = 2, title_height = 24;
constexpr int name_width = 92, longest_bar = 215, row_height = 22, bar_height = 15;

constexpr const char* style = R"(<style>
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.heading { font-size: 17px; font-weight: 600 }
.title, .ours text { font-weight: 600 }
.note { fill: #59636e }
.paper { fill: #ffffff }
.peer rect { fill: #afb8c1 }
.ours rect { fill: #d1242f }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .note { fill: #9198a1 }
  .paper { fill: #0d1117 }
  .peer rect { fill: #59636e }
  .ours rect { fill: #f85149 }
}
</style>
)";

struct Bar {
  std::string library;
  double seconds;
};

struct Panel {
  std::string title;
  std::vector<Bar> bars;
};

/// A bar for each library, at the best of its entries, fastest first.
std::vector<Bar> bars_of(const CaseResult& result) {
  std::vector<Bar> all;
  for (const Measurement& entry : result.measurements) {
    const std::string library = entry.name.substr(0, entry.name.find(' '));
    if (entry.answer) all.push_back({library, median(entry.turn_seconds)});
  }
  std::ranges::sort(all, {}, &Bar::seconds);

  std::vector<Bar> best;
  for (const Bar& bar : all) {
    if (std::ranges::count(best, bar.library, &Bar::library) == 0) best.push_back(bar);
  }
  return best;
}

std::vector<Panel> panels_of(const Report& report) {
  const std::map<std::string, std::string> titles{
      {"step/crowd", "crowd: two people to the square meter"},
      {"step/swarm", "swarm: spheres and boxes in 3D"},
      {"step/city", "city: dense gatherings and long walls"},
      {"step/idle", "idle: 1% of the crowd moves"}};
  std::vector<Panel> panels;
  for (const CaseResult& result : report.cases) {
    std::vector<Bar> bars = bars_of(result);
    if (titles.contains(result.name) && !bars.empty()) {
      panels.push_back({titles.at(result.name), std::move(bars)});
    }
  }
  return panels;
}

void draw_text(std::ostream& out, int x, int y, const char* attribute, const std::string& text) {
  out << "<text x='" << x << "' y='" << y << "' " << attribute << '>';
  for (const char letter : text) {
    out << (letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : std::string(1, letter));
  }
  out << "</text>\n";
}

/// Returns the y below it. Each panel has its own linear scale.
int draw_panel(std::ostream& out, const Panel& panel, int x, int y) {
  draw_text(out, x, y + 13, "class='title'", panel.title);
  y += title_height;
  for (const Bar& bar : panel.bars) {
    const double length = longest_bar * bar.seconds / panel.bars.back().seconds;
    out << "<g class='" << (bar.library == "jostle" ? "ours" : "peer") << "'>\n";
    draw_text(out, x + name_width - 8, y + 12, "text-anchor='end'", bar.library);
    out << "<rect x='" << x + name_width << "' y='" << y << "' width='" << rounded(length)
        << "' height='" << bar_height << "'/>\n";
    draw_text(out, x + name_width + int(length) + 7, y + 12, "",
              rounded(1000 * bar.seconds) + " ms");
    out << "</g>\n";
    y += row_height;
  }
  return y + panel_gap;
}

}  // namespace

void write_chart(std::ostream& out, const Report& report) {
  std::ostringstream body;
  draw_text(body, margin, margin + 13, "class='heading'", "Time for one step (shorter is better)");
  draw_text(body, margin, margin + 34, "class='note'",
            describe_conditions(report) + ". FCL, CGAL and Bullet run on one thread.");

  const std::vector<Panel> panels = panels_of(report);
  int top = header_height, bottom = top;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const int column = int(i) % panels_across;
    if (column == 0) top = bottom;
    bottom = std::max(bottom, draw_panel(body, panels[i], margin + column * panel_width, top));
  }

  const int width = margin + panels_across * panel_width;
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << bottom
      << "' viewBox='0 0 " << width << ' ' << bottom << "'>\n"
      << style << "<rect class='paper' width='100%' height='100%' rx='6'/>\n"
      << body.str() << "</svg>\n";
}

}  // namespace bench
