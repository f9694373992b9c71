#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace waydown::proof {

using Word = std::uint64_t;

/// One number of play state: a few bits in a flat array of words. It is stored as its difference from
/// `initial`, so every level begins as all zeros, and a variable with no bits is a constant.
struct Variable {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  std::uint32_t mask = 0;
  std::uint32_t initial = 0;

  static Variable constant(int value) { return {.initial = static_cast<std::uint32_t>(value)}; }
  static Variable flag(bool initial = false) { return up_to(1, initial ? 1 : 0); }
  static Variable up_to(std::size_t largest, int initial = 0) {
    return {.mask = static_cast<std::uint32_t>((Word{1} << std::bit_width(largest)) - 1),
            .initial = static_cast<std::uint32_t>(initial)};
  }

  int bits() const { return std::popcount(mask); }
  /// Makes it a constant: it keeps its initial value, whatever is written.
  void forget() { mask = 0; }

  int read(const Word* state) const { return static_cast<int>(((state[word] >> shift) & mask) ^ initial); }
  void write(Word* state, int value) const {
    const Word stored = (static_cast<std::uint32_t>(value) ^ initial) & mask;
    state[word] = (state[word] & ~(Word{mask} << shift)) | (stored << shift);
  }
};

/// Gives variables their places, one after another.
class Packer {
 public:
  void place(Variable& variable) {
    if (variable.mask == 0) return;
    if (shift_ + variable.bits() > 64) {
      ++word_;
      shift_ = 0;
    }
    variable.word = word_;
    variable.shift = shift_;
    shift_ += variable.bits();
  }
  std::size_t words() const { return word_ + 1; }

 private:
  std::uint32_t word_ = 0;
  std::uint32_t shift_ = 0;
};

}  // namespace waydown::proof
