#include "core/base/numbers.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

#include "core/base/text.hpp"

namespace waydown {

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  // Not std::from_chars, which reads no double in libc++ before version 20.
  const auto [end, code] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (code != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace waydown
