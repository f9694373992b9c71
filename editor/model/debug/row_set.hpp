#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace waydown::editor {

/// Which places of a long list are shown. Showing or hiding one is a few instructions, and the nth shown one
/// is found without walking the list.
class RowSet {
 public:
  explicit RowSet(std::size_t places = 0) : words_(places / 64 + 1), blocks_(places / block_places + 1) {}

  bool has(std::size_t place) const { return (words_[place / 64] >> place % 64 & 1) != 0; }
  /// `change` is 1 to show a hidden place, or -1 to hide a shown one.
  void flip(std::size_t place, int change) {
    words_[place / 64] ^= std::uint64_t{1} << place % 64;
    blocks_[place / block_places] += change;
    size_ += change;
  }

  std::size_t size() const { return size_; }
  std::size_t place_of(std::size_t row) const;
  std::size_t row_of(std::size_t place) const;

 private:
  static constexpr std::size_t block_words = 64;
  static constexpr std::size_t block_places = 64 * block_words;

  std::vector<std::uint64_t> words_;
  std::vector<std::uint32_t> blocks_;
  std::size_t size_ = 0;
};

}  // namespace waydown::editor
