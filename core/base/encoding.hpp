#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace waydown {

/// A whole text file as UTF-8, by RapidJSON's AutoUTFInputStream: it reads UTF-8, UTF-16 and UTF-32 of either
/// byte order, with or without a mark. What cannot be converted becomes the byte 0xFF, which no UTF-8 holds,
/// so that the reader can name the line.
std::string decode_text(std::string bytes);

/// The same for a file that comes a block at a time.
class TextDecoder {
 public:
  /// The text of the next block, which may end anywhere. The view is good until the next call, and points
  /// into `bytes` when they needed no change.
  std::string_view decode(std::string_view bytes);
  /// What was held back, at the end of the file.
  std::string_view finish();

 private:
  std::string_view convert_pending();

  std::optional<int> encoding_;  ///< a rapidjson::UTFType, once the first bytes have come
  std::string pending_;
  std::string text_;
};

constexpr bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

}  // namespace waydown
