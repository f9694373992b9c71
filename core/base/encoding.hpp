#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace waydown {

/// Turns a text file into UTF-8, a block at a time. It drops a byte order mark, and converts UTF-16 and
/// UTF-32 of either byte order, with or without a mark. What cannot be converted becomes the byte 0xFF, which
/// no UTF-8 holds, so that the reader can name the line.
class TextDecoder {
 public:
  /// The text of the next block, which may end anywhere. The view is good until the next call, and points
  /// into `bytes` when they needed no change.
  std::string_view decode(std::string_view bytes);
  /// What was held back, at the end of the file.
  std::string_view finish();

 private:
  void detect();
  void convert();
  char32_t unit_at(std::size_t offset) const;

  std::size_t unit_bytes_ = 0;  ///< 0 until the encoding is known
  bool big_endian_ = false;
  std::string pending_;
  std::string text_;
};

/// A whole file through a TextDecoder.
std::string decode_text(std::string bytes);

constexpr bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

}  // namespace waydown
