#include "core/level/layout.hpp"
#include "editor/model/edit/bounds.hpp"
#include "editor/model/edit/gesture.hpp"

namespace waydown::editor {
namespace {

/// A larger rectangle is only outlined until the button is released.
constexpr int most_previewed_tiles = 2500;

void stamp(Edit& edit, const LevelIndex& index, Rect area, Paint paint) {
  paint_area(edit.level, index, area, paint);
  // Past the edge all is wall already.
  if (paint == Paint::floor && !edit.level.bounds().contains(area)) edit.beyond.push_back({area});
}

void stroke(Edit& edit, const LevelIndex& index, const ToolChoice& choice, Tile from, Tile to) {
  const Paint paint = choice.tool == Tool::eraser ? Paint::none : choice.paint;
  for (const Tile tile : line_between(from, to)) stamp(edit, index, choice.brush_at(tile), paint);
}

Gesture brushing(const LevelIndex& index, const ToolChoice& choice) {
  return
      [&index, choice, edit = Edit{index.level()}, last = std::optional<Tile>()](const Drag& drag) mutable {
        const Tile tile = drag.to.tile();
        if (last != tile) stroke(edit, index, choice, last.value_or(tile), tile);
        last = tile;
        return Outcome{.label = choice.tool == Tool::eraser ? "Erase paint" : "Paint", .edit = edit};
      };
}

Outcome paint_line(const LevelIndex& index, const ToolChoice& choice, const Drag& drag) {
  Edit edit{index.level()};
  stroke(edit, index, choice, drag.from.tile(), drag.to.tile());
  return {.label = "Paint line",
          .edit = std::move(edit),
          .sketch = {.caption = size_caption(span_of(drag.from.tile(), drag.to.tile()))}};
}

Outcome paint_rectangle(const LevelIndex& index, const ToolChoice& choice, const Drag& drag) {
  const Rect area = span_of(drag.from.tile(), drag.to.tile());
  Outcome outcome{.label = "Paint rectangle", .sketch = {.box = area, .caption = size_caption(area)}};
  if (drag.released || area.w <= most_previewed_tiles / area.h) {
    outcome.edit = Edit{index.level()};
    stamp(*outcome.edit, index, area, choice.paint);
  }
  return outcome;
}

Outcome paint_fill(const LevelIndex& index, const ToolChoice& choice, const Drag& drag) {
  if (!drag.released) return {};
  const Tile tile = drag.from.tile();
  if (!index.level().bounds().contains(tile)) return {.advice = "Click inside the level to fill."};
  if (index.is_floor(tile) == (choice.paint == Paint::floor)) {
    return {.advice = index.is_floor(tile)
                          ? "That is floor already. Choose Wall above the map to fill it in."
                          : "That is wall already. Choose Floor above the map to dig it out."};
  }
  return {.label = "Fill", .edit = Edit{flood_fill(index, tile, choice.paint)}};
}

}  // namespace

Gesture begin_painting(const LevelIndex& index, const ToolChoice& choice) {
  if (choice.tool == Tool::brush || choice.tool == Tool::eraser) return brushing(index, choice);
  const auto paint = choice.tool == Tool::line   ? paint_line
                     : choice.tool == Tool::fill ? paint_fill
                                                 : paint_rectangle;
  return [&index, choice, paint](const Drag& drag) { return paint(index, choice, drag); };
}

}  // namespace waydown::editor
