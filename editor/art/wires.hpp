#pragma once

#include <span>
#include <string>

#include "editor/art/painter.hpp"
#include "editor/art/scene.hpp"

// A wire runs from an object that publishes a topic to one that hears it.
namespace waydown::art {

constexpr Color wire_color = rgb(0x3fd0c0);

/// Where wires meet an object that covers `area`: its middle, or the sign of a ring.
Point socket_of(const Object& object, Rect area);
/// The point that is `along` a wire, from 0 to 1.
Point point_on_wire(Point from, Point to, float along);
/// An arrow that bows to one side, so that wires in a row or running both ways stay apart.
void draw_wire(Painter& painter, Point from, Point to, Color color, bool bold = false);

/// The wires of the objects in view. Where they are a crowd, they are thin and straight.
void draw_wires(Painter& painter, const Scene& scene, std::size_t at_most);
/// The wires to and from these objects, standing out.
void draw_wires_of(Painter& painter, const Scene& scene, std::span<const std::string> ids);

/// A level with no more objects than this has all its wires drawn, even with both ends out of view.
constexpr std::size_t few_objects = 256;

}  // namespace waydown::art
