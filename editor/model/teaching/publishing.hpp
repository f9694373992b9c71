#pragma once

#include <cstddef>
#include <vector>

#include "core/teaching/course.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {

struct Published {
  std::size_t bytes = 0;
  std::vector<Error> warnings;
};

/// Writes one page that plays the course. A level with a validation error fails it, as "invalid-level".
Result<Published> publish(const teaching::Course& course, const Path& page, bool dark);

/// Asks for a file, and publishes the project as it stands.
void choose_and_publish(Workspace& workspace);
inline bool& publishes_in_darkness(Workspace& workspace) {
  return workspace.settings.flag("publish.darkness", false);
}

}  // namespace waydown::editor
