#include "editor/model/debug/row_set.hpp"

#include <bit>

namespace waydown::editor {

std::size_t RowSet::place_of(std::size_t row) const {
  std::size_t block = 0;
  for (; row >= blocks_[block]; ++block) row -= blocks_[block];
  for (std::size_t word = block * block_words;; ++word) {
    std::uint64_t bits = words_[word];
    const auto count = static_cast<std::size_t>(bits == 0 ? 0 : std::popcount(bits));
    if (row < count) {
      for (; row > 0; --row) bits &= bits - 1;
      return word * 64 + std::countr_zero(bits);
    }
    row -= count;
  }
}

std::size_t RowSet::row_of(std::size_t place) const {
  std::size_t row = 0;
  const std::size_t block = place / block_places;
  for (std::size_t i = 0; i < block; ++i) row += blocks_[i];
  for (std::size_t i = block * block_words; i < place / 64; ++i) row += std::popcount(words_[i]);
  return row + std::popcount(words_[place / 64] & ((std::uint64_t{1} << place % 64) - 1));
}

}  // namespace waydown::editor
