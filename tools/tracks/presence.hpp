#pragma once

#include <cstddef>
#include <cstdint>
#include <jostle/geometry.hpp>
#include <optional>
#include <span>
#include <vector>

#include "tracks/pair_sweep.hpp"
#include "tracks/tracks.hpp"

namespace jostle::tracks {

/// The runs that are present during a window of time, which moves forward.
class Presence {
 public:
  struct Member {
    Run run;
    /// The samples in the window and the nearest on either side, both included.
    std::uint32_t from, to;
    double start, end;  ///< Of the run.
  };

  /// `by_start` lists the runs in order of their first time.
  Presence(const Tracks& tracks, std::span<const std::uint32_t> by_start,
           std::optional<double> radius);

  /// The first time from `time` on at which somebody is present.
  [[nodiscard]] std::optional<double> advance_to(double time);
  /// The time at which `count` more runs will have started, if that many are left.
  [[nodiscard]] std::optional<double> arrival_of(std::size_t count) const;
  /// The window begins at the time that advance_to gave. It may be set again, shorter.
  void set_window(Window window);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] const Member& member(std::size_t index) const { return members_[index]; }
  /// Appends the member's samples.
  void copy_samples(const Member& member, std::vector<Sample>& out) const;
  /// Starts to fetch them from memory.
  void prefetch(const Member& member) const;
  /// How many samples lie in the window itself.
  [[nodiscard]] std::size_t samples_inside() const { return samples_inside_; }
  /// Around everything that each member covers during the window.
  [[nodiscard]] std::span<const Bounds> bounds() const { return bounds_; }

 private:
  [[nodiscard]] double start_of(std::size_t arrival) const;
  void admit_next();

  const Tracks& tracks_;
  std::span<const std::uint32_t> by_start_;
  std::optional<double> radius_;
  std::size_t arrived_ = 0;
  std::vector<Member> members_;
  std::vector<Bounds> bounds_;
  std::size_t samples_inside_ = 0;
};

}  // namespace jostle::tracks
