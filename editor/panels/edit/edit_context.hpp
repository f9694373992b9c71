#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "editor/model/edit/level_editor.hpp"
#include "editor/model/edit/live_problems.hpp"
#include "editor/panels/map/map_view.hpp"

namespace waydown::ui {

/// What the panels of the Edit screen share.
struct EditContext {
  explicit EditContext(editor::Workspace& shared) : workspace(shared), editor(shared) {}

  editor::Workspace& workspace;
  editor::LevelEditor editor;
  editor::LiveProblems problems;
  MapView map;
  Camera camera;

  /// The tile under the mouse, or the one that the context menu was opened on.
  std::optional<Tile> cursor;
  /// The inspector's field that should take the keyboard.
  std::string wanted_field;
  /// Not empty while its dialog is open.
  std::string topic_to_rename;
  std::set<std::string> types_with_tools;
  /// Runs once the panels are drawn, so that no list changes while it is being walked.
  std::function<void()> later;

  bool& shows_grid() { return workspace.settings.flag("edit.grid", true); }
  bool& shows_wires() { return workspace.settings.flag("edit.wires", true); }
  bool& shows_text() { return workspace.settings.flag("edit.text", true); }

  /// Brings an area into view, moving the camera only if it has to.
  void reveal(Rect area);
  /// Selects a room, hallway or object and reveals it, once the panels are drawn.
  void go_to(const std::string& id);
  void fit_level();
  /// A new ring is for saying something, so typing goes straight to its messages.
  void begin_typing_in(const Type& type);
};

}  // namespace waydown::ui
