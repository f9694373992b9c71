#pragma once

#include <string>
#include <vector>

#include "core/base/files.hpp"

namespace waydown::import {

/// One change to a side file.
struct SideEdit {
  std::vector<std::string> path;  ///< such as objects, "Door#3", key
  std::string json;               ///< empty removes the value
  bool append = false;            ///< to the list that is there

  bool operator==(const SideEdit&) const = default;
};
using SideEdits = std::vector<SideEdit>;

/// A side file's text after the edits, with a line for each rule. `text` is empty for a new file. All that
/// the edits do not touch is kept, but for comments.
Result<std::string> edited_side_file(const std::string& text, const SideEdits& edits);
/// Edits the file as it now is on disk, or makes it. A result that would not read is not written.
Result<> edit_side_file(const Path& file, const SideEdits& edits);

}  // namespace waydown::import
