#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

// Wrapping for a text box that cannot wrap. A space is shown as a line break, so no position changes.
namespace waydown::editor {

/// `text` with a break in place of each space after which the next word would not fit.
std::string soft_wrapped(std::string text, const std::function<bool(std::string_view line)>& fits);

/// What `text` has become, now that its wrapped form has been edited into `shown`, ending at `cursor`.
std::string unwrapped_edit(std::string_view text, std::string_view shown, std::size_t cursor);

}  // namespace waydown::editor
