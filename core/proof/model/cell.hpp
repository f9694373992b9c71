#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace waydown::proof {

using Word = std::uint64_t;

/// Where a variable is in a state: a few bits in a flat array of words. It is stored as its difference from
/// `first`, so a level is all zeros before its start. A cell with no bits forgets whatever is written.
struct Cell {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  std::uint32_t mask = 0;
  std::uint32_t first = 0;

  int bits() const { return std::popcount(mask); }
  int read(const Word* state) const { return static_cast<int>(((state[word] >> shift) & mask) ^ first); }
  void write(Word* state, int value) const {
    const Word stored = (static_cast<std::uint32_t>(value) ^ first) & mask;
    state[word] = (state[word] & ~(Word{mask} << shift)) | (stored << shift);
  }
};

/// Gives out cells, one after another.
class Packer {
 public:
  Cell add(std::uint32_t most, std::uint32_t first) {
    const auto bits = static_cast<std::uint32_t>(std::bit_width(most | first));
    if (bits == 0) return {};
    if (shift_ + bits > 64) {
      ++word_;
      shift_ = 0;
    }
    shift_ += bits;
    return {word_, shift_ - bits, static_cast<std::uint32_t>((Word{1} << bits) - 1), first};
  }
  std::size_t words() const { return word_ + 1; }

 private:
  std::uint32_t word_ = 0;
  std::uint32_t shift_ = 0;
};

}  // namespace waydown::proof
