#pragma once

#include <span>

#include "geometry/space.hpp"
#include "storage/kernels.hpp"
#include "support/access.hpp"
#include "support/bit_set.hpp"
#include "support/executor.hpp"

namespace jostle::detail {

Positions view_of(std::span<const Vec3> positions);

/// Calls visit(word number, its count of rows) in parallel, for the words of a set of `rows` bits.
template <class Visit>
void for_each_word(Team& team, std::size_t rows, const Visit& visit) {
  constexpr std::size_t words_per_task = 256;  // Long enough to hide the cost of a task.
  team.for_ranges(ceil_div(rows, word_bits), words_per_task,
                  [&](std::size_t begin, std::size_t end) {
                    for (std::size_t w = begin; w < end; ++w)
                      visit(w, std::min(word_bits, rows - w * word_bits));
                  });
}

/// The caller's positions, as the library keeps them.
class RowReader {
 public:
  RowReader(const Rows& rows, const Space& space, const StorageKernels& kernels);

  [[nodiscard]] std::size_t count() const { return rows_.count; }
  /// Copies the rows of word `w`. False if one of the `wanted` is out of range or NaN.
  bool read(std::size_t w, std::uint64_t wanted, Vec3* out) const;
  /// The bounds of the `members` among what `read` wrote.
  void bound(const Vec3* read, std::uint64_t members, DoubleBox& out) const {
    kernels_.bound_block(&read->x, members, out);
  }
  /// One row, unchecked.
  [[nodiscard]] Vec3 operator[](std::size_t row) const { return space_.wrap(given(row)); }
  /// Throws for the first of the `wanted` rows that is out of range or NaN.
  void check(const char* name, const BitSet& wanted, Team& team) const;

 private:
  [[nodiscard]] Vec3 given(std::size_t row) const;

  Rows rows_;
  const Space& space_;
  const StorageKernels& kernels_;
  Wrapping wrapping_{};
};

}  // namespace jostle::detail
