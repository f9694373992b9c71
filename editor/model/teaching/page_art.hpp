#pragma once

#include <string>

#include "core/teaching/course.hpp"

namespace waydown::editor {

/// All that a published page can show of these levels, as the Art of core/teaching/page/view.js. The editor's
/// own functions draw it, so the page knows nothing of how a type looks.
std::string page_art_json(const teaching::Course& course);

}  // namespace waydown::editor
