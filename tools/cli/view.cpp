// A recording as a replay page. Each run of a person is one body.
#include <algorithm>
#include <filesystem>
#include <jostle/body.hpp>
#include <numeric>
#include <tuple>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/recording.hpp"
#include "cli/save_page.hpp"
#include "replay/replay.hpp"
#include "replay/thinning.hpp"
#include "tracks/crossings.hpp"
#include "tracks/text.hpp"

namespace jostle::cli {
namespace {

namespace fs = std::filesystem;

// In meters: half of an adult's shoulder width.
constexpr double default_radius = 0.2;

class ReplayBuilder {
 public:
  ReplayBuilder(const tracks::Tracks& tracks, replay::Replay& replay)
      : tracks_(tracks), replay_(replay), body_of_run_(tracks.runs.size()) {}

  void add_people(std::optional<double> radius) {
    std::vector<Vec3> starts;
    for (const tracks::Run& run : tracks_.runs) starts.push_back(tracks_.position(run.first));
    const auto drawn = replay::nearest_the_middle(starts, replay::max_moving_bodies);
    std::size_t samples = 0;
    for (const std::uint32_t run : drawn) {
      samples += tracks_.runs[run].last - tracks_.runs[run].first + 1;
    }
    thinning_ = {tracks_.runs.size(), drawn.size(), (samples - 1) / replay::max_keyframes + 1};
    for (const std::uint32_t index : drawn) {
      const tracks::Run& run = tracks_.runs[index];
      replay::Body& body = replay_.bodies[body_of(index)];
      body.shape = Shape::sphere(radius ? *radius : mean_radius(run));
      const auto keep = [&](std::size_t i) {
        body.path.push_back({tracks_.time[i], tracks_.x[i], tracks_.y[i]});
      };
      for (std::size_t i = run.first; i < run.last; i += thinning_.stride) keep(i);
      keep(run.last);
    }
    if (radii_vary_) replay_.notices.emplace_back("A radius that changes is drawn at its mean.");
  }

  void add_contacts(const std::vector<tracks::Encounter>& encounters) {
    std::vector<double> ends;
    for (const tracks::Encounter& encounter : encounters) {
      ends.push_back(encounter.end);
      const std::size_t a = run_at(encounter.a, encounter.begin);
      const std::size_t b = run_at(encounter.b, encounter.begin);
      if (!is_drawn(a) && !is_drawn(b)) continue;
      replay_.contacts.push_back({body_of(a), body_of(b), encounter.begin, encounter.end});
    }
    std::sort(ends.begin(), ends.end());
    for (std::size_t begun = 0, ended = 0; ended < ends.size();) {
      const bool begins = begun < encounters.size() && encounters[begun].begin <= ends[ended];
      const double time = begins ? encounters[begun++].begin : ends[ended++];
      // Those who touch at the very end have not parted.
      if (!begins && time == replay_.end) break;
      replay_.touching.push_back({time, static_cast<double>(begun - ended)});
    }
  }

  void add_gates(const std::vector<GateDef>& gates) {
    for (const GateDef& gate : gates) replay_.gates.push_back({.line = gate});
    for (const tracks::GateCrossing& crossing : find_crossings(tracks_, gates, false)) {
      std::vector<replay::Count>& crossed = replay_.gates[crossing.gate].crossed;
      crossed.push_back({crossing.time, static_cast<double>(crossed.size() + 1)});
      const std::size_t run = run_at(crossing.person, crossing.time);
      if (!is_drawn(run)) continue;
      replay_.crossings.push_back({body_of(run), crossing.gate, crossing.time, crossing.direction});
    }
  }

  void add_walls(const std::vector<readers::Polyline>& walls) {
    for (const readers::Polyline& corners : walls) {
      for (std::size_t i = 1; i < corners.size(); ++i) {
        if (corners[i - 1] == corners[i]) continue;
        const BodyDef def = wall(corners[i - 1], corners[i], 0, 0);
        const double x = def.position.x, y = def.position.y;
        replay_.bodies.push_back({.shape = def.shape,
                                  .fixed = true,
                                  .path = {{replay_.start, x, y}, {replay_.end, x, y}}});
      }
    }
  }

  void finish() { finish_thinning(replay_, thinning_); }

 private:
  double mean_radius(const tracks::Run& run) {
    const auto radii = std::span(tracks_.radius).subspan(run.first, run.last - run.first + 1);
    radii_vary_ = radii_vary_ || std::ranges::min(radii) != std::ranges::max(radii);
    return std::accumulate(radii.begin(), radii.end(), 0.0) / static_cast<double>(radii.size());
  }

  [[nodiscard]] std::size_t run_at(std::uint32_t person, double time) const {
    const auto run = std::ranges::partition_point(tracks_.runs, [&](const tracks::Run& earlier) {
      return std::tie(earlier.person, tracks_.time[earlier.last]) < std::tie(person, time);
    });
    return static_cast<std::size_t>(run - tracks_.runs.begin());
  }

  [[nodiscard]] bool is_drawn(std::size_t run) const {
    return body_of_run_[run] && !replay_.bodies[*body_of_run_[run]].path.empty();
  }

  std::uint32_t body_of(std::size_t run) {
    if (!body_of_run_[run]) {
      body_of_run_[run] = static_cast<std::uint32_t>(replay_.bodies.size());
      replay_.bodies.push_back({.label = tracks_.ids[tracks_.runs[run].person]});
    }
    return *body_of_run_[run];
  }

  const tracks::Tracks& tracks_;
  replay::Replay& replay_;
  std::vector<std::optional<std::uint32_t>> body_of_run_;
  replay::Thinning thinning_;
  bool radii_vary_ = false;
};

// Only the last part of a path goes into the page, which may be passed on.
std::string title_of(const std::vector<std::string>& files) {
  const std::string name =
      files[0] == "-" ? "standard input" : fs::path(files[0]).filename().string();
  return files.size() == 1 ? name : name + " and " + std::to_string(files.size() - 1) + " more";
}

}  // namespace

void run_view(const FileArguments& arguments, const Console& console) {
  for (const std::string& file : arguments.files) {
    std::error_code absent;
    if (fs::equivalent(file, arguments.output, absent)) {
      throw UsageError("-o " + arguments.output + " would overwrite the input");
    }
  }
  tracks::ContactOptions options = contact_options(arguments);
  const std::vector<GateDef> gates = gates_of(arguments);
  const Recording recording = load_recording(arguments.files, read_options(arguments), console);
  const tracks::Tracks& tracks = recording.tracks;

  replay::Replay replay{.title = title_of(arguments.files),
                        .description = recording.description,
                        .start = tracks.summary.start,
                        .end = tracks.summary.end};
  if (!options.radius && tracks.radius.empty()) {
    options.radius = default_radius;
    replay.notices.push_back("A radius of " + tracks::number_text(default_radius) +
                             " m is assumed; --radius sets another.");
  } else if (options.radius) {
    replay.description += " · radius " + tracks::number_text(*options.radius) + " m";
  }
  if (tracks.summary.uses_heights) {
    replay.notices.emplace_back(
        "Heights count, so bodies can overlap from above without touching.");
  }
  ReplayBuilder builder(tracks, replay);
  builder.add_people(options.radius);
  builder.add_contacts(search_contacts(tracks, options, console));
  builder.add_gates(gates);
  builder.add_walls(recording.walls);
  builder.finish();
  save_page(replay, arguments.output, console);
}

}  // namespace jostle::cli
