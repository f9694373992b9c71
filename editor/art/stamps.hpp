#pragma once

#include "core/level/map_art.hpp"
#include "editor/art/painter.hpp"

namespace waydown::art {

/// Where a map's pixels land in an image.
struct StampTarget {
  Image& image;
  Rect clip;
  Point origin;  ///< the place in the image of the map's (0, 0)
  Point scale;

  /// The pixels whose middles are in `area`, within the clip.
  Rect pixels_of(MapPicture::Area area) const;
};

/// The box around a stamp once it is turned.
MapPicture::Area turned_area(const MapPicture::Stamp& stamp);

/// Draws a part of `sheet`, flipped, turned and stretched. On a transparent pixel it is copied, not blended.
void draw_stamp(const StampTarget& target, const MapPicture::Stamp& stamp, const Image& sheet, Color tint);

}  // namespace waydown::art
