#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/doorway.hpp"

namespace waydown::checks {

namespace {

QuickFix doorway_fix(Rect area) {
  return {"Make the doorway", [area](Level& level) {
            while (std::ssize(level.tiles) < area.y + area.h) level.tiles.push_back({});
            for (int y = area.y; y < area.y + area.h; ++y) {
              std::string& row = level.tiles.edit(y);
              if (std::ssize(row) < area.x + area.w) row.resize(area.x + area.w, ' ');
              row.replace(area.x, area.w, area.w, '.');
            }
          }};
}

}  // namespace

void walls(Survey& survey) {
  // Only a hostile file has so many huge objects in solid rock that this runs out.
  long long tiles_left = 200'000'000;
  const auto touches_floor = [&](Rect area) {
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) {
        if (survey.floor.is_floor({x, y}) || --tiles_left < 0) return true;
      }
    }
    return false;
  };
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    const Object& object = survey.level.objects[i];
    // A torch belongs on a wall, and a counter's place is only where it is drawn.
    if (!object.place || object.type->may_be_in_wall) continue;
    const Rect area = intersection(*object.place, survey.level.bounds());
    if (area != *object.place || area.w == 0 || area.h == 0 || touches_floor(area)) continue;
    const bool is_doorway =
        object.type->doorway && fits_doorway(area, [&](Tile tile) { return survey.floor.is_floor(tile); });
    survey.warning("in-wall", object, label(object) + " is inside a wall").fix =
        is_doorway ? doorway_fix(area) : move_to_floor_fix(survey, i);
  }
}

}  // namespace waydown::checks
