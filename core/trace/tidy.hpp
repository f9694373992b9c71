#pragma once

#include <string>
#include <string_view>

namespace waydown::trace {

/// A line as strict JSON: without comments, trailing commas or a byte order mark. Games write some things
/// that the parser does not take, so half surrogate pairs become U+FFFD, NaN and Infinity null, and integers
/// past 64 bits strings. `in_comment` carries a block comment from one line to the next.
std::string tidy_line(std::string_view line, bool& in_comment);

}  // namespace waydown::trace
