#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace waydown {

struct StrictJson {
  std::optional<std::string> text;  ///< none when nothing had to change
  bool had_comments = false;
  /// The longest string, with an escape counted as one byte. The parser would hold several copies of it.
  std::size_t longest_string_at = 0;
  std::size_t longest_string_bytes = 0;
};

/// What people type, made acceptable to a strict parser with every byte left in its place. Comments, trailing
/// commas and tabs in strings become spaces, and a number that might overflow a double loses digits. The
/// result is for checking and placing values; they are read from the original.
StrictJson strict_json(std::string_view text);

}  // namespace waydown
