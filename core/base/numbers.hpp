#pragma once

#include <optional>
#include <string_view>

namespace waydown {

/// The finite number that all of `text` spells, in any locale. Spaces around it and a plus sign are allowed.
std::optional<double> parse_number(std::string_view text);

}  // namespace waydown
