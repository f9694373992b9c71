#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

/// A searchable list of all that is in the level, also what has no place on the map.
class LevelOutline {
 public:
  /// Fills the current ImGui window.
  void draw(EditContext& context);

 private:
  void search(const editor::LevelIndex& index);

  std::string query_;
  std::vector<editor::Part> matches_;
  std::uint64_t searched_ = 0;  // the revision
};

}  // namespace waydown::ui
