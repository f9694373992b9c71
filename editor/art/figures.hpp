#pragma once

#include <string_view>

#include "core/level/types/type.hpp"
#include "editor/art/painter.hpp"

// How each object looks. The window and `waydown render` both draw through these.
namespace waydown::art {

/// The state that an object is drawn in.
struct Pose {
  bool hidden = false;  ///< drawn faint, with a mark
  bool used = false;    ///< open, down or spent
  int number = 0;       ///< drawn on it, if its type has one
  int sprite = 0;       ///< which of its type's sprites; with none there, it is a token
  bool ghost = false;   ///< left over from an earlier level
  float opacity = 1;
};

Pose pose_of(const Object& object, const VariableValues& values);
/// As the level file has it.
Pose first_pose(const Object& object);

/// `box` is the tiles that it covers: its room for a ring.
void draw_object(Painter& painter, Sprites& sprites, const Object& object, Box box, const Pose& pose);
/// A key that is held, not placed.
void draw_key(Painter& painter, Sprites& sprites, std::string_view color, bool kept, Box box);
void draw_player(Painter& painter, Sprites& sprites, Box box, bool facing_left, bool mid_stride);

/// Objects with a lower number lie under the others.
int layer_of(const Object& object);
/// What stands for an object when a tile is too small for its picture.
Color dot_color(const Object& object);

}  // namespace waydown::art
