#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/level/map_art.hpp"
#include "editor/art/painter.hpp"
#include "editor/art/scene.hpp"
#include "editor/art/sheet_layout.hpp"

namespace waydown::art {

/// Draws a level in the team's own art: the tilesets of a map that is open in place, or the sprite sheet that
/// the level's `art` names. Whatever these lack is left to Waydown's.
class OwnArt {
 public:
  /// Takes up the level's art, and says whether it is other than before.
  bool follow(const Level& level, const Path& folder);
  /// Forgets the images that have changed, come or gone on disk, and says whether there were any.
  bool refresh();

  /// Paints over Waydown's picture of the tiles in `window`.
  void paint_ground(Image& image, const Scene& scene, Rect window);
  /// These return false when there is no picture of the team's.
  bool draw_object(Painter& painter, const Object& object, Box box, Color tint, bool used);
  bool draw_hero(Painter& painter, Box box, bool mid_stride);

  /// A "missing-image" warning for each image that cannot be drawn, and "bad-art" for a mistake in `art`.
  std::vector<Problem> problems();

 private:
  struct Loaded {
    Result<std::shared_ptr<const Image>> image;
    std::optional<std::filesystem::file_time_type> written;
  };

  const Loaded& load(const MapPicture::Sheet& sheet);
  const Image* image_of(const MapPicture::Cutout& cutout);
  std::optional<Sprite> cell(const SheetLayout::Cells& cells, std::size_t index);
  bool has_ground(const MapPicture& picture);
  void paint_map(Image& image, const Image& ours, const MapArt::Map& map, Rect window);
  void paint_sheet(Image& image, const Scene& scene, Rect window);
  bool draw_figure(Painter& painter, const MapArt::Figure& figure, Box box, Color tint);

  std::shared_ptr<const MapArt> maps_;
  std::string art_;
  Result<SheetLayout> layout_;
  MapPicture::Sheet layout_sheet_;
  Path folder_;
  std::map<std::pair<Path, std::optional<std::uint32_t>>, Loaded> images_;
  /// The sheet that was asked for last, since tiles come in long runs from one.
  std::pair<const MapPicture::Sheet*, const Image*> recent_;
  std::map<std::string, Sprite> figures_;  ///< flipped and turned, by all that they depend on
};

}  // namespace waydown::art
