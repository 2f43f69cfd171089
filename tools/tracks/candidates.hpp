// Who is present during a window of time, and which of them come near each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <jostle/events.hpp>
#include <jostle/geometry.hpp>
#include <optional>
#include <span>
#include <vector>

#include "tracks/pair_sweep.hpp"
#include "tracks/tracks.hpp"

namespace jostle::tracks {

/// The runs that are present in a window, each with a copy of its samples. Windows move forward.
class Presence {
 public:
  /// `by_start` lists the runs in order of their first time.
  Presence(const Tracks& tracks, std::span<const std::uint32_t> by_start,
           std::optional<double> radius);

  /// The first time from `time` on at which somebody is present.
  [[nodiscard]] std::optional<double> advance_to(double time);
  /// The time at which `count` more runs will have started, if that many are left.
  [[nodiscard]] std::optional<double> arrival_of(std::size_t count) const;
  /// The window begins at the time that advance_to gave. It may be loaded again, shorter.
  void load(Window window);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] std::uint32_t run(std::size_t member) const { return members_[member].run; }
  [[nodiscard]] std::span<const Sample> samples(std::size_t member) const {
    return {samples_.data() + starts_[member], samples_.data() + starts_[member + 1]};
  }
  /// How many samples lie in the window itself.
  [[nodiscard]] std::size_t samples_inside() const { return samples_inside_; }
  /// Around everything that each member covers during the window.
  [[nodiscard]] std::span<const Bounds> bounds() const { return bounds_; }

 private:
  struct Member {
    std::uint32_t run;
    std::uint32_t sample;  // No later than the last one before the window, if there is one.
    std::uint32_t last;
    double end;
  };

  [[nodiscard]] double start_of(std::size_t arrival) const;

  const Tracks& tracks_;
  std::span<const std::uint32_t> by_start_;
  std::optional<double> radius_;
  std::size_t arrived_ = 0;
  std::vector<Member> members_;
  std::vector<Sample> samples_;
  std::vector<std::size_t> starts_;
  std::vector<Bounds> bounds_;
  std::size_t samples_inside_ = 0;
};

/// The pairs of bounds that overlap. Throws LimitExceeded past `max_pairs`, as a World does.
[[nodiscard]] std::vector<Contact> overlapping_pairs(std::span<const Bounds> bounds,
                                                     std::size_t max_pairs);

}  // namespace jostle::tracks
