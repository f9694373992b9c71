#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/import/dungeon.hpp"
#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

/// The Edit screen's left column while another editor's map is open in place.
class MapPanel {
 public:
  explicit MapPanel(EditContext& context) : context_(context) {}

  bool active() const { return context_.workspace.project.map != nullptr; }
  /// `draw_tools` fills its last tab with what the column has for a level.
  void draw(const std::function<void()>& draw_tools);
  /// On the canvas: the edges and names of the maps, the walls, and the tile that a click would pick.
  void draw_overlays(ImDrawList& list);
  /// The tile under the mouse as its own map has it; empty if there is none.
  std::string cursor_text() const;

 private:
  enum class Pick { start, goal, wall, floor };

  const import::Dungeon& dungeon() const;
  void change(import::SideEdits edits);
  void draw_heading();
  void draw_picks();
  void draw_assumptions();
  void draw_assumption(const import::Assumption& assumption);
  void draw_names();
  void draw_maps();
  void draw_walls(ImDrawList& list);
  void take_pick(Tile tile);

  EditContext& context_;
  std::optional<Pick> pick_;
  int tab_ = 0;
  int names_tab_ = 0;
};

}  // namespace waydown::ui
