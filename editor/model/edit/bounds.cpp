#include "editor/model/edit/bounds.hpp"

#include <algorithm>

#include "core/level/limits.hpp"
#include "editor/model/edit/painting.hpp"

namespace waydown::editor {
namespace {

void shift_parts(Level& level, Tile by) {
  for (std::size_t i = 0; i < level.rooms.size(); ++i)
    level.rooms.edit(i).area = moved(level.rooms[i].area, by);
  for (std::size_t i = 0; i < level.hallways.size(); ++i) {
    if (level.hallways[i].via.empty()) continue;
    for (Tile& via : level.hallways.edit(i).via) via = via + by;
  }
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (const std::optional<Rect> place = level.objects[i].place)
      level.objects.edit(i).place = moved(*place, by);
  }
}

SharedList<std::string> framed_paint(const Level& level, Rect frame) {
  SharedList<std::string> rows;
  const int end = std::min(frame.y + frame.h, static_cast<int>(level.tiles.size()));
  for (int y = frame.y; y < end; ++y) {
    std::string row = y < 0 ? "" : level.tiles[y];
    row = frame.x < 0 ? std::string(-frame.x, ' ') + row : row.erase(0, frame.x);
    row.resize(std::min<std::size_t>(row.size(), frame.w));
    row.erase(row.find_last_not_of(' ') + 1);
    rows.push_back(std::move(row));
  }
  return rows;
}

/// The box around the parts of `level` that `other` does not share with it.
std::optional<Rect> box_of_changes(const Level& level, const Level& other) {
  std::optional<Rect> box;
  const auto add = [&](Rect area) { box = art::enclosing(box.value_or(area), area); };
  level.rooms.for_each_change(other.rooms, [&](std::size_t i) {
    if (i < level.rooms.size()) add(level.rooms[i].area);
  });
  level.hallways.for_each_change(other.hallways, [&](std::size_t i) {
    if (i >= level.hallways.size()) return;
    for (const Tile via : level.hallways[i].via) add({via.x, via.y});
  });
  level.objects.for_each_change(other.objects, [&](std::size_t i) {
    if (i < level.objects.size() && level.objects[i].place) add(*level.objects[i].place);
  });
  return box;
}

}  // namespace

Level reframe(Level level, Rect frame) {
  if (frame == level.bounds()) return level;
  const bool shifts = frame.corner() != Tile{};
  if (shifts) shift_parts(level, Tile{} - frame.corner());
  if (shifts || !frame.contains(level.bounds())) {
    level.tiles = framed_paint(level, frame);
    trim_paint(level);
  }
  level.width = frame.w;
  level.height = frame.h;
  return level;
}

Rect frame_to_hold(const Level& level, Rect area) {
  const int left = area.x < 0 ? area.x - 1 : 0;
  const int top = area.y < 0 ? area.y - 1 : 0;
  const int right = area.x + area.w > level.width ? area.x + area.w + 1 : level.width;
  const int bottom = area.y + area.h > level.height ? area.y + area.h + 1 : level.height;
  return {left, top, right - left, bottom - top};
}

bool is_allowed_size(Rect frame) {
  return frame.w >= 1 && frame.h >= 1 && frame.w <= limits::max_side && frame.h <= limits::max_side;
}

Rect frame_after_edit(const Level& before, const Edit& edit) {
  std::optional<Rect> box = box_of_changes(edit.level, before);
  for (const Edit::Patch& patch : edit.beyond) box = art::enclosing(box.value_or(patch.area), patch.area);
  return box ? frame_to_hold(edit.level, *box) : edit.level.bounds();
}

Level grow_to_fit(const Edit& edit, Rect frame) {
  Level level = reframe(edit.level, frame);
  for (const auto& [area, paint] : edit.beyond) {
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) {
        if (!edit.level.bounds().contains(Tile{x, y})) set_paint(level, Tile{x, y} - frame.corner(), paint);
      }
    }
  }
  return level;
}

std::optional<Rect> content_box(const Level& level) {
  std::optional<Rect> box = box_of_changes(level, {});
  for (std::size_t y = 0; y < level.tiles.size(); ++y) {
    const std::size_t first = level.tiles[y].find('.');
    if (first == std::string::npos) continue;
    const Rect run{static_cast<int>(first), static_cast<int>(y),
                   static_cast<int>(level.tiles[y].rfind('.') - first) + 1, 1};
    box = art::enclosing(box.value_or(run), run);
  }
  return box;
}

}  // namespace waydown::editor
