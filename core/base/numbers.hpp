#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

#include "core/base/text.hpp"

namespace waydown {

/// The finite number that all of `text` spells, in any locale. Spaces around it and a plus sign are allowed.
inline std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, code] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (code != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace waydown
