#include <algorithm>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/types/type.hpp"

namespace waydown::checks {
namespace {

bool has_no_size(Rect area) { return area.w < 1 || area.h < 1; }

Rect with_a_size(Rect area) { return {area.x, area.y, std::max(area.w, 1), std::max(area.h, 1)}; }

template <class Item>
Problem& report_size(Survey& survey, const Item& item, Rect area) {
  return survey.error(
      "bad-size", item,
      fmt::format("{} is {} by {}; each side must be at least 1", label(item), area.w, area.h));
}

void check_place(Survey& survey, std::size_t index) {
  const Level& level = survey.level;
  const Object& object = level.objects[index];
  if (!object.place) {
    if (object.type->may_have_no_place) return;
    survey.error("no-place", object, label(object) + " needs x and y").fix = move_to_floor_fix(survey, index);
  } else if (!object.ring.empty()) {
    survey.error("ring-and-place", object, label(object) + " has both a ring and x, y; keep one of the two")
        .fix = set_fix("Keep the ring", index, &Object::place, {});
  } else if (has_no_size(*object.place)) {
    report_size(survey, object, *object.place).fix =
        set_fix("Make the side 1", index, &Object::place, std::optional(with_a_size(*object.place)));
  } else if (!level.bounds().contains(*object.place)) {
    const std::string message =
        fmt::format("{} at ({}, {}) reaches outside the level, which is {} by {}", label(object),
                    object.place->x, object.place->y, level.width, level.height);
    survey.error("outside-level", object, message).fix = move_to_floor_fix(survey, index);
  }
}

}  // namespace

ObjectCheck places(Survey& survey) {
  for (std::size_t i = 0; i < survey.level.rooms.size(); ++i) {
    if (!has_no_size(survey.rooms.areas()[i])) continue;
    const Room& room = survey.level.rooms[i];
    report_size(survey, room, room.area).fix = edit_fix(
        "Make the side 1", &Level::rooms, i, [](Room& changed) { changed.area = with_a_size(changed.area); });
  }
  return {[&survey](std::size_t i) { check_place(survey, i); }};
}

}  // namespace waydown::checks
