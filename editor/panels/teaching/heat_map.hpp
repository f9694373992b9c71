#pragma once

#include <array>
#include <optional>

#include "core/teaching/playtest/playtests.hpp"
#include "editor/panels/map/map_view.hpp"

namespace waydown::ui {

struct MomentLook {
  const char* glyph;
  ImU32 ink;
  const char* label;
};
MomentLook look_of(teaching::MomentKind kind);

/// A level with the tiles that testers stood on, and signs where something happened.
class HeatMap {
 public:
  /// Fills the room left.
  void draw(const teaching::CourseLevel& level, const teaching::LevelFigures& figures);
  /// Shows all of the level at the next draw, with no tile picked.
  void reset();

  bool shows(teaching::MomentKind kind) const { return !muted[static_cast<std::size_t>(kind)]; }
  std::array<bool, teaching::moment_names.size()> muted{};
  std::optional<Tile> picked;

 private:
  void draw_signs(ImDrawList& list, const teaching::LevelFigures& figures) const;
  void explain(Tile tile, const teaching::LevelFigures& figures) const;

  MapView view_;
  Camera camera_;
  bool steered_ = false;
};

}  // namespace waydown::ui
