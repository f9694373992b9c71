#pragma once

#include <gmock/gmock.h>

#include <initializer_list>
#include <ostream>
#include <string>
#include <vector>

#include "core/level/validate.hpp"
#include "editor/model/edit/commands.hpp"
#include "editor/model/edit/links.hpp"

namespace waydown {

inline void PrintTo(Tile tile, std::ostream* out) { *out << tile.x << "," << tile.y; }
inline void PrintTo(Rect r, std::ostream* out) { *out << r.x << "," << r.y << " " << r.w << "x" << r.h; }

}  // namespace waydown

namespace waydown::editor {

/// An editor on an empty 40 by 24 level, driven by synthetic pointer input.
class Desk {
 public:
  Desk() { open({.width = 40, .height = 24}); }

  void open(Level level) { workspace.project = Project(std::move(level)); }
  Document& document() { return editor.document(); }
  const Level& level() { return document().level(); }
  const Object& object(const std::string& id) { return level().objects[part(id).index]; }
  Part part(const std::string& id) { return editor.index().find(id).value(); }
  bool has(const std::string& id) { return editor.index().find(id).has_value(); }
  Rect area(const std::string& id) { return editor.index().area_of(part(id)).value(); }
  Tile tile(const std::string& id) { return area(id).corner(); }
  bool is_floor(Tile at) { return editor.index().is_floor(at); }

  std::vector<std::string> problems() {
    std::vector<std::string> messages;
    for (const Problem& problem : validate(level())) messages.push_back(problem.message);
    return messages;
  }

  void drag_points(const std::vector<art::Point>& points, bool shift = false) {
    editor.press({.at = points.front(), .shift = shift});
    for (const art::Point point : points) editor.drag({.at = point, .shift = shift});
    editor.release({.at = points.back(), .shift = shift});
  }
  /// One tile is a click.
  void drag(Tool tool, const std::vector<Tile>& tiles, bool shift = false) {
    editor.use(tool);
    std::vector<art::Point> points;
    for (const Tile at : tiles) points.push_back(art::centre_of(at));
    drag_points(points, shift);
  }
  void put(const TypeRef& type, Tile at) {
    editor.choice.object_type = type;
    drag(Tool::object, {at});
  }
  void put_lesson(Tile at) {
    put("announcer", at);
    change(document().selection().at(0),
           [](Object& ring) { ring.set("messages", std::vector<std::string>{"Look."}); });
  }
  void connect(const std::string& from, const std::string& to) { drag(Tool::wire, {tile(from), tile(to)}); }
  void change(const std::string& id, const std::function<void(Object&)>& how) {
    editor.select({id});
    edit_selected_objects(editor, "Change", how);
    editor.settle();
  }

  /// room-1 (with the start), hallway-1 along row 4 with door-1 at 9,4, and room-2 with waydown-1.
  /// button-1 in the first room opens the door.
  void build_two_rooms() {
    drag(Tool::room, {{2, 2}, {6, 6}});
    drag(Tool::room, {{12, 2}, {16, 6}});
    drag(Tool::hallway, {{3, 3}, {13, 3}});
    put("button", {3, 5});
    put("door", {9, 4});
    put("waydown", {15, 5});
    connect("button-1", "door-1");
    editor.use(Tool::select);
    editor.select({});
  }

  Workspace workspace;
  LevelEditor editor{workspace};
};

class Editing : public testing::Test, public Desk {};

}  // namespace waydown::editor
