#pragma once

#include <optional>
#include <vector>

#include "core/level/layout.hpp"
#include "editor/model/play/play_mode.hpp"
#include "editor/panels/map/map_view.hpp"
#include "editor/panels/play/play_options.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {

/// The map of a game in play, with all that haunts it.
class PlayMap {
 public:
  PlayMap(editor::PlayMode& mode, const PlayOptions& options) : mode_(mode), options_(options) {}

  /// Fills the current window.
  void draw();
  /// Gives the camera back to the editor after the user has moved it.
  void reset_camera() { steered_ = following_ = false; }
  bool player_in_lower_half() const;
  MapView& view() { return view_; }

 private:
  /// Finds the leaked maps to draw, and the tiles that the camera should hold.
  void survey(const play::Game& game);
  void move_camera(bool hovered);
  void keep_in_view(art::Point point);
  void draw_figures(art::Painter& painter);
  void draw_darkness(ImDrawList& list);
  void draw_selection(ImDrawList& list);
  void handle_mouse();
  void describe_for_tests() const;

  editor::PlayMode& mode_;
  const PlayOptions& options_;
  MapView view_;
  Camera camera_;
  bool steered_ = false;    ///< by the user
  bool following_ = false;  ///< the player, as the level is too large to show whole
  const Level* framed_level_ = nullptr;
  std::optional<art::Point> sought_;  ///< what the camera is gliding to bring into view
  art::Point last_player_;
  std::optional<std::size_t> last_selected_;
  std::uint64_t surveyed_ = 0;  ///< a scene's generation
  Rect frame_;
  std::vector<Floor> old_floors_;
  Texture lantern_;
};

}  // namespace waydown::ui
