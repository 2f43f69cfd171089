#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "support/buffer.hpp"

namespace jostle::detail {

inline constexpr std::size_t word_bits = 64;

constexpr std::size_t ceil_div(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

/// std::popcount is a library call on baseline x86-64; this form inlines and vectorizes.
constexpr std::size_t count_bits(std::uint64_t word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  word += word >> 8;
  word += word >> 16;
  return (word + (word >> 32)) & 0x7f;
}

/// Calls `visit` with the index of each set bit of word number `w`.
template <class Visit>
void for_each_bit(std::size_t w, std::uint64_t word, Visit&& visit) {
  for (; word != 0; word &= word - 1) {
    visit(static_cast<std::uint32_t>(w * word_bits + std::countr_zero(word)));
  }
}

/// A set of body indices. A million fit in the L2 cache.
class BitSet {
 public:
  void reserve(std::size_t bits) { words_.reserve(ceil_div(bits, word_bits)); }
  /// New bits are clear.
  void resize(std::size_t bits) { words_.resize(ceil_div(bits, word_bits), 0); }
  void clear() { std::fill(words_.begin(), words_.end(), 0); }

  [[nodiscard]] bool test(std::size_t i) const {
    return ((words_[i / word_bits] >> (i % word_bits)) & 1) != 0;
  }
  void set(std::size_t i) { words_[i / word_bits] |= bit(i); }
  void reset(std::size_t i) { words_[i / word_bits] &= ~bit(i); }

  [[nodiscard]] std::size_t count() const {
    std::size_t total = 0;
    for (const std::uint64_t word : words_) total += count_bits(word);
    return total;
  }

  [[nodiscard]] std::size_t word_count() const { return words_.size(); }
  std::uint64_t* words() { return words_.data(); }
  [[nodiscard]] const std::uint64_t* words() const { return words_.data(); }

 private:
  static constexpr std::uint64_t bit(std::size_t i) { return std::uint64_t{1} << (i % word_bits); }

  Buffer<std::uint64_t> words_;
};

}  // namespace jostle::detail
