// Links: waydown_panels
//
// The CPU side of one frame of the whole editor, in ImGui with no window, at 1920 x 1080. The large level has
// 1024 x 1024 tiles, 4,096 rooms and 20,000 objects; its peer is four of the same rooms. Real mouse input
// pans, drags a room or paints, by a tile or more on every frame. Each is timed at nine zooms, from 64 pixels
// a tile to the whole level, and the row gives the zoom with the worst ratio. Standard error gets all of
// them.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "editor/panels/shell/frame.hpp"
#include "editor/platform/headless.hpp"
#include "tests/bench/measure.hpp"

namespace waydown {
namespace {

constexpr int room_pitch = 16;
const ImVec2 display_size = {1920, 1080};
const ImVec2 mouse_home = {940, 515};

std::string room_id(int column, int row) { return fmt::format("room-{}-{}", column, row); }

void furnish(Level& level, const Room& room, bool with_monster) {
  const auto at = [&](int x, int y) { return Rect{room.area.x + x, room.area.y + y}; };
  const std::string topic = room.id + ".pressed";
  level.objects.push_back({.id = room.id + "-hint",
                           .type = "announcer",
                           .ring = room.id,
                           .fields = {{"messages", std::vector<std::string>{"The button opens the door."}}}});
  level.objects.push_back(
      {.id = room.id + "-button", .type = "button", .place = at(1, 9), .publishes = topic});
  level.objects.push_back(
      {.id = room.id + "-door", .type = "door", .place = at(11, 5), .on = {{topic, "open"}}});
  level.objects.push_back({.id = room.id + "-gem", .type = "treasure", .place = at(9, 1)});
  if (with_monster) {
    level.objects.push_back({.id = room.id + "-guard",
                             .type = "monster",
                             .place = at(6, 9),
                             .fields = {{"route", "RRRLLL"}, {"strategy", "patrol"}}});
  }
}

Level grid_of_rooms(int across, std::size_t objects) {
  Level level{.width = across * room_pitch, .height = across * room_pitch};
  level.objects.push_back({.id = "start", .type = "start", .place = Rect{3, 3}});
  level.objects.push_back(
      {.id = "exit", .type = "waydown", .place = Rect{level.width - 6, level.height - 6}});
  const std::size_t monsters = objects - 2 - static_cast<std::size_t>(4 * across * across);
  for (int row = 0; row < across; ++row) {
    for (int column = 0; column < across; ++column) {
      const Room room{room_id(column, row), {column * room_pitch + 2, row * room_pitch + 2, 11, 11}};
      furnish(level, room, level.rooms.size() < monsters);
      level.rooms.push_back(room);
      if (column > 0) level.hallways.push_back({room.id + "-west", room_id(column - 1, row), room.id});
      if (row > 0) level.hallways.push_back({room.id + "-north", room_id(column, row - 1), room.id});
    }
  }
  return level;
}

enum class Doing { nothing, panning, dragging, painting };

/// An editor with a level open, and the mouse on the middle of a room in the middle of it.
class BenchedEditor {
 public:
  BenchedEditor(ui::HeadlessUi& ui, int across, std::size_t objects)
      : ui_(ui), frame_(workspace_, {}), room_(room_id(across / 2, across / 2)) {
    workspace_.project = editor::Project(grid_of_rooms(across, objects));
    draw(3);
  }

  /// `steps` of the wheel out from 64 pixels a tile.
  void zoom(int steps) {
    document().select({room_});
    workspace_.run("view.selection");
    ui_.move_mouse(mouse_home);
    draw(2);
    ui_.turn_wheel(static_cast<float>(-steps));
    draw(40);
  }

  double time_frames(Doing doing, float tile_size) {
    constexpr int frames = 48;
    const ImGuiMouseButton button = doing == Doing::panning ? ImGuiMouseButton_Middle : ImGuiMouseButton_Left;
    workspace_.run(doing == Doing::painting ? "tool.brush" : "tool.select");
    ui_.move_mouse(mouse_home);
    draw(2);
    if (doing != Doing::nothing) ui_.set_button(button, true);
    draw(1);
    const float stride = std::max(tile_size, doing == Doing::panning ? 16.F : 2.F);
    int step = 0;
    const double time = bench::nanoseconds([&] { move_and_draw(++step, stride); }, frames);
    const bool edits = doing == Doing::dragging || doing == Doing::painting;
    bench::require(document().previewing() == edits, "the mouse should have done what was asked");
    if (edits) document().undo();
    ui_.move_mouse(mouse_home);
    draw(1);
    ui_.set_button(button, false);
    draw(1);
    return time;
  }

  /// The frame that takes up a finished edit, with the thumbnail and the checks that follow from it.
  double time_edit(const char* action) {
    document().select({room_});
    draw(2);
    const double time = bench::nanoseconds([&] {
      workspace_.run(action);
      draw(1);
    });
    document().undo();
    draw(2);
    return time;
  }

 private:
  editor::Document& document() { return workspace_.project.document(); }

  /// To and fro in rows of seven, so that a brush always meets fresh tiles.
  void move_and_draw(int step, float stride) {
    const int row = step / 7;
    const int column = row % 2 == 0 ? step % 7 : 6 - step % 7;
    ui_.move_mouse({mouse_home.x + static_cast<float>(column) * stride,
                    mouse_home.y - static_cast<float>(row) * stride});
    draw(1);
  }

  void draw(int frames) {
    for (int i = 0; i < frames; ++i) {
      ui_.begin_frame();
      frame_.draw(1.0 / 60);
      ui_.end_frame();
    }
  }

  ui::HeadlessUi& ui_;
  editor::Workspace workspace_;
  ui::Frame frame_;
  std::string room_;
};

struct Zoom {
  int steps;
  float tile_size;
};

void compare_frames(const char* name, Doing doing, BenchedEditor& large, BenchedEditor& small) {
  constexpr auto zooms = std::to_array<Zoom>(
      {{0, 64}, {3, 32}, {5, 20}, {6, 16}, {7, 12}, {8, 8}, {10, 4}, {12, 2}, {15, 0.75F}});
  double worst_large = 0;
  double worst_small = 1;
  for (const Zoom zoom : zooms) {
    large.zoom(zoom.steps);
    small.zoom(zoom.steps);
    std::vector<double> ours, theirs;
    for (int round = 0; round < 7; ++round) {
      ours.push_back(large.time_frames(doing, zoom.tile_size));
      theirs.push_back(small.time_frames(doing, zoom.tile_size));
    }
    const double on_large = bench::median(ours);
    const double on_small = bench::median(theirs);
    fmt::print(stderr, "{} at {} px a tile: {:.0f} us / {:.0f} us = {:.2f}\n", name, zoom.tile_size,
               on_large / 1000, on_small / 1000, on_large / on_small);
    if (on_large / on_small > worst_large / worst_small) {
      worst_large = on_large;
      worst_small = on_small;
    }
  }
  bench::report({fmt::format("Editor frame on the large level, {}, worst zoom", name), 3}, worst_large,
                "four rooms", worst_small);
}

}  // namespace
}  // namespace waydown

int main() {
  using namespace waydown;
  ui::HeadlessUi ui(display_size);
  BenchedEditor large(ui, 64, 20'000);
  BenchedEditor small(ui, 2, 22);
  compare_frames("hovering", Doing::nothing, large, small);
  compare_frames("panning", Doing::panning, large, small);
  compare_frames("dragging a room", Doing::dragging, large, small);
  compare_frames("painting", Doing::painting, large, small);
  large.zoom(3);
  small.zoom(3);
  const auto compare_edit = [&](const char* name, const char* action) {
    bench::compare({.name = fmt::format("The one frame that {} on the large level", name), .rounds = 7},
                   [&] { return large.time_edit(action); },
                   {{"four rooms", [&] { return small.time_edit(action); }}});
  };
  compare_edit("commits a room's move", "edit.nudge_right");
  compare_edit("deletes a room", "edit.delete");
}
