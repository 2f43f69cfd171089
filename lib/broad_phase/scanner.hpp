// Tests boxes against runs of a grid's sorted columns, and collects the pairs.
#pragma once

#include "broad_phase/sort_kernel.hpp"

namespace jostle::JOSTLE_ISA {

/// `Axes` is 2 for a flat grid, else 3. Boxes are by grid axis.
template <int Axes>
class Scanner {
 public:
  Scanner(const Grid& grid, const PairSink& sink)
      : low_{grid.low[0], grid.low[1], grid.low[2]},
        high_{grid.high[0], grid.high[1], grid.high[2]},
        sink_(sink),
        batch_(sink.batch),
        count_(sink.batch->count) {}

  /// The bounds of the entries from `i` on.
  [[nodiscard]] Boxes entries(std::size_t i) const {
    Boxes boxes;
    for (int k = 0; k < Axes; ++k) {
      boxes.low[k] = load(low_[k] + i);
      boxes.high[k] = load(high_[k] + i);
    }
    return boxes;
  }
  /// Those of entry `i`, in every lane.
  [[nodiscard]] Boxes entry(std::size_t i) const {
    Boxes box;
    for (int k = 0; k < Axes; ++k) {
      box.low[k] = Floats(low_[k][i]);
      box.high[k] = Floats(high_[k][i]);
    }
    return box;
  }

  /// Lane by lane, with the entries from `j` on.
  template <int FirstAxis = 0>
  [[nodiscard]] auto overlapping(const Boxes& box, std::size_t j) const {
    const auto on_axis = [&](int k) {
      return (load(low_[k] + j) <= box.high[k]) & (load(high_[k] + j) >= box.low[k]);
    };
    auto overlap = on_axis(FirstAxis);
    for (int k = FirstAxis + 1; k < Axes; ++k) overlap = overlap & on_axis(k);
    return overlap;
  }

  /// Tests a box against the entries from `j` to just before `end`. `id` is the first of each pair.
  void scan(const Boxes& box, std::uint32_t id, std::uint32_t j, std::uint32_t end) {
    do {
      store(batch_->first + count_, splat(id));
      count_ += pack_numbers(batch_->second + count_, j,
                             bits(overlapping(box, j)) & first_lanes(end - j));
      flush_if_full();
      j += lanes;
    } while (j < end);
  }

  void add(Ints first, Ints second, unsigned chosen) {
    pack(batch_->first + count_, first, chosen);
    count_ += pack(batch_->second + count_, second, chosen);
    flush_if_full();
  }

  void finish() { batch_->count = count_; }

 private:
  void flush_if_full() {
    if (count_ < batch_size) [[likely]]
      return;
    finish();
    sink_.flush(sink_.context);
    count_ = 0;
  }

  const float* low_[3];
  const float* high_[3];
  const PairSink& sink_;
  PairBatch* batch_;
  std::uint32_t count_;
};

}  // namespace jostle::JOSTLE_ISA
