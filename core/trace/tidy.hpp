#pragma once

#include <string>
#include <string_view>

namespace waydown::trace {

/// A line as strict JSON: without comments, trailing commas or a byte order mark. Half surrogate pairs become
/// U+FFFD and integers past 64 bits become strings, since games write both and the parser takes neither.
/// `in_comment` carries a block comment from one line to the next.
std::string tidy_line(std::string_view line, bool& in_comment);

}  // namespace waydown::trace
