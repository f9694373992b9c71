#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/model/edit/edit.hpp"
#include "editor/model/edit/painting.hpp"
#include "editor/model/edit/picking.hpp"
#include "editor/model/edit/wiring.hpp"

// A gesture lasts from a press of the mouse to its release. Each tool says which one a press begins.
namespace waydown::editor {

enum class Tool { select, room, hallway, wire, object, route, brush, line, rectangle, fill, eraser };

struct ToolChoice {
  Tool tool = Tool::select;
  TypeRef object_type;
  Paint paint = Paint::floor;
  int brush_size = 1;

  /// The tiles that the brush or the eraser covers.
  Rect brush_at(Tile tile) const {
    return {tile.x - (brush_size - 1) / 2, tile.y - (brush_size - 1) / 2, brush_size, brush_size};
  }
};

/// What the canvas draws for a gesture, over the preview of its edit.
struct Sketch {
  std::optional<Rect> box;              ///< being drawn, or selecting
  std::optional<Rect> target;           ///< what a release would land on
  std::optional<art::Point> lead_from;  ///< a line from here follows the pointer
  std::string caption;                  ///< shown at the pointer
};

/// What a gesture comes to if it ends now.
struct Outcome {
  std::string label;  ///< of the undo step
  std::optional<Edit> edit;
  std::optional<Selection> selection;  ///< when there is no edit
  Sketch sketch;
  std::optional<Link> link;  ///< the one that the edit makes
  std::string advice;        ///< why a release does nothing
};

struct Drag {
  Pointer from;
  Pointer to;
  bool moved = false;  ///< false while it is still a click
  bool released = false;
};

/// The index that it was begun with must be that of the committed level whenever it is called.
using Gesture = std::function<Outcome(const Drag&)>;

/// These may change `selection` at once, as a press does.
Gesture begin_selecting(const LevelIndex& index, Selection& selection, const Pointer& pointer);
Gesture begin_placing(const LevelIndex& index, Selection& selection, const Pointer& pointer,
                      const TypeRef& type);
Gesture begin_route(const LevelIndex& index, Selection& selection, const Pointer& pointer);

Gesture begin_room(const LevelIndex& index);
Gesture begin_hallway(const LevelIndex& index, const Pointer& pointer);
Gesture begin_wire(const LevelIndex& index, std::optional<Part> source);
Gesture begin_painting(const LevelIndex& index, const ToolChoice& choice);

/// Moves the selection's parts and its painted area, which stays selected.
Edit move_selection(const LevelIndex& index, const Selection& selection, std::span<const Part> parts,
                    Tile by);

/// "Move room", "Delete 3 objects"...
std::string step_label(std::string_view verb, const LevelIndex& index, std::span<const Part> parts);
Selection toggled(Selection selection, const std::string& id);
Selection ids_of(const LevelIndex& index, std::span<const Part> parts);
std::string size_caption(Rect area);

}  // namespace waydown::editor
