#pragma once

#include "query/cloud.hpp"
#include "query/sight.hpp"

namespace jostle::detail {

/// One asker's neighbors, on their way from the kernel to a list. Floats find them; where a
/// distance is too close to the radius or to another distance for floats to tell, doubles decide.
class NeighborChoice {
 public:
  /// `slots` are those of the strip in `listed`.
  void begin_strip(const NearJob& job, const Cloud& listed, std::span<const std::uint32_t> slots);

  /// Takes the points within `radius` of the sweep's next asker. False if its window is longer than
  /// `longest_window`.
  bool select(Sweeping& sweeping, Vec3 center, double radius, std::uint32_t longest_window);
  void drop_hidden();
  /// Leaves the first k, nearest first and ties by index.
  void keep_nearest(std::uint32_t k);
  /// Drops those of a lower index that list the asker.
  void drop_mutual();

  /// Their places in the strip.
  [[nodiscard]] std::span<const std::uint32_t> places() const { return places_; }
  /// Of the image that was found.
  [[nodiscard]] Vec3 position(std::uint32_t place) const {
    return listed_->position(slots_[place]);
  }
  [[nodiscard]] std::uint32_t id(std::uint32_t place) const {
    return listed_->point(slots_[place]).id;
  }

 private:
  struct Ranked {
    double squared_distance;
    std::uint64_t rank;
    std::uint32_t place;

    friend auto operator<=>(const Ranked&, const Ranked&) = default;
  };

  /// In the cell.
  [[nodiscard]] Vec3 center_of(std::uint32_t place) const {
    const Store& store = job_->store;
    return store.space.repeats() ? store.settled_position(id(place)) : position(place);
  }
  /// What neighbors are ranked by.
  [[nodiscard]] double squared_distance(Vec3 a, Vec3 b) const {
    const Vec3 offset = job_->store.space.offset(a, b);
    return dot(offset, offset);
  }
  template <class Keep>
  void keep_if(const Keep& keep);
  /// False if floats cannot tell the order. Then those that may be among the k are left.
  bool rank_in_floats(std::uint32_t k);
  void rank_in_doubles(std::uint32_t k);

  const NearJob* job_ = nullptr;
  const Cloud* listed_ = nullptr;
  std::span<const std::uint32_t> slots_;
  Vec3 center_;
  std::uint32_t asker_ = 0;
  float slack_ = 0;
  Buffer<std::uint32_t> places_;
  Buffer<float> squares_;
  Buffer<Ranked> ranked_;
  Buffer<Sight::Target> targets_;
  Sight sight_;
};

}  // namespace jostle::detail
