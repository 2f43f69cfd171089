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

/// The lowest `count` bits, from 1 to 64.
constexpr std::uint64_t lowest_bits(std::size_t count) {
  return ~std::uint64_t{0} >> (word_bits - count);
}

/// A set of body indices. A million fit in the L2 cache.
class BitSet {
 public:
  /// For setting many bits that lie close together. Each waits for the last that was set in its
  /// byte, which is rarer than in its word.
  class ByteView {
   public:
    explicit ByteView(BitSet& set) : bytes_(reinterpret_cast<unsigned char*>(set.words())) {}

    void set(std::size_t i) const {
      static constexpr unsigned char bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
      bytes_[i / 8 ^ (std::endian::native == std::endian::big ? 7 : 0)] |= bits[i % 8];
    }

   private:
    unsigned char* bytes_;
  };

  void reserve(std::size_t bits) { words_.reserve(ceil_div(bits, word_bits)); }
  /// New bits are clear.
  void resize(std::size_t bits) { words_.resize(ceil_div(bits, word_bits), 0); }
  void clear() { std::fill(words_.begin(), words_.end(), 0); }

  [[nodiscard]] bool test(std::size_t i) const {
    return ((words_[i / word_bits] >> (i % word_bits)) & 1) != 0;
  }
  void set(std::size_t i) { words_[i / word_bits] |= bit(i); }
  void reset(std::size_t i) { words_[i / word_bits] &= ~bit(i); }
  void set(std::size_t i, bool on) { on ? set(i) : reset(i); }

  /// Sets each word to combine(word number), and returns the count of bits.
  template <class Combine>
  std::size_t assign(std::size_t bits, const Combine& combine) {
    words_.resize(ceil_div(bits, word_bits));
    std::uint64_t* out = words_.data();
    for (std::size_t w = 0, end = words_.size(); w < end; ++w) out[w] = combine(w);
    return count();
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t w = 0; w < words_.size(); ++w) for_each_bit(w, words_[w], visit);
  }

  [[nodiscard]] bool intersects(const BitSet& other) const {
    std::uint64_t common = 0;
    for (std::size_t w = 0, end = std::min(word_count(), other.word_count()); w < end; ++w)
      common |= words_[w] & other.words_[w];
    return common != 0;
  }

  [[nodiscard]] bool any() const { return intersects(*this); }

  [[nodiscard]] std::size_t count() const {
    std::size_t total = 0;
    for (const std::uint64_t word : words_) total += count_bits(word);
    return total;
  }

  [[nodiscard]] std::size_t word_count() const { return words_.size(); }
  [[nodiscard]] std::uint64_t word(std::size_t w) const { return words_[w]; }
  std::uint64_t* words() { return words_.data(); }
  [[nodiscard]] const std::uint64_t* words() const { return words_.data(); }

 private:
  static constexpr std::uint64_t bit(std::size_t i) { return std::uint64_t{1} << (i % word_bits); }

  Buffer<std::uint64_t> words_;
};

/// Finds a set's members by their rank, which must not fall from call to call.
class RankCursor {
 public:
  explicit RankCursor(const BitSet& set) : set_(set) {}

  std::uint32_t index_at(std::size_t rank) {
    while (passed_ + count_bits(set_.word(w_)) <= rank) passed_ += count_bits(set_.word(w_++));
    std::uint64_t word = set_.word(w_);
    for (std::size_t skip = rank - passed_; skip > 0; --skip) word &= word - 1;
    return static_cast<std::uint32_t>(w_ * word_bits + std::countr_zero(word));
  }

 private:
  const BitSet& set_;
  std::size_t w_ = 0;
  std::size_t passed_ = 0;  // Members before word w_.
};

}  // namespace jostle::detail
