// Other editors draw a button on the wall that it is mounted on. Here it has to be stepped on.
#include <fmt/format.h>

#include <tuple>

#include "core/import/convert/regions.hpp"

namespace waydown::import {
namespace {

/// Tells which side of a wall the player is more likely to be on.
class WallSides {
 public:
  explicit WallSides(Conversion& conversion) : regions_(conversion) {
    for (const Draft& draft : conversion.drafts) {
      if (is_door(draft.type()) && draft.object.place && !draft.object.flag("open"))
        regions_.set_class(*draft.object.place, barrier);
    }
    for (const Draft& draft : conversion.drafts) {
      const int region = draft.object.place ? region_at(draft.object.place->corner()) : Regions::none;
      if (region == Regions::none) continue;
      contents_[region].first |= draft.type().starts;
      ++contents_[region].second;
    }
  }

  int region_at(Tile tile) {
    const int region = regions_.region_at(tile);
    return region != Regions::none && regions_.class_at(tile) == barrier ? Regions::none : region;
  }

  std::tuple<bool, int, int> rank(int region) {
    return {contents_[region].first, contents_[region].second, regions_.size_of(region)};
  }

 private:
  static constexpr std::uint8_t barrier = 1;

  Regions regions_;
  std::map<int, std::pair<bool, int>> contents_;  ///< whether the start is there, and how many objects
};

bool needs_floor(const Draft& draft) {
  const Object& object = draft.object;
  if (draft.exported || !object.place || object.place->w > 1 || object.place->h > 1) return false;
  return !draft.type().may_be_in_wall && !is_inert(draft.type()) && !is_door(draft.type()) &&
         (draft.subject.entity != nullptr || draft.type().starts || is_goal(draft.type()));
}

/// A door is a gap in the wall, though many maps draw the wall right across it.
void open_doorway(Conversion& conversion, const Draft& draft) {
  const Rect area = draft.covered;
  bool any = false;
  conversion.job.work.spend(static_cast<std::size_t>(area.w) * area.h);
  for_each_tile_of(area, [&](Tile tile) { any |= conversion.is_floor(tile); });
  if (any) return;
  conversion.paint(*draft.map, area, '.');
  conversion.job.notes.add("Drawn over a wall, so the tiles under the door are now floor", draft.object.id);
  if (draft.warp || draft.targeted || !draft.object.flag("open") || draft.meaning.mapped) return;
  conversion.assume(
      {"door-in-wall",
       conversion.selector_of(draft),
       fmt::format("that '{}', which is drawn over a wall, is a way through it", draft.object.id),
       {rule_answer("It is scenery", conversion.selector_of(draft), "type", "\"decor\"")}},
      draft);
}

void move_to_floor(Conversion& conversion, Draft& draft, WallSides& sides) {
  const Tile from = draft.object.place->corner();
  std::optional<Tile> best;
  std::map<int, Tile> choices;
  for (const Tile step : four_steps) {
    const int region = sides.region_at(from + step);
    if (region == Regions::none || !draft.map->area.contains(from + step)) continue;
    choices.emplace(region, step);
    if (!best || sides.rank(region) > sides.rank(sides.region_at(*best))) best = from + step;
  }
  if (!best) return;
  draft.object.place = Rect{best->x, best->y};
  conversion.job.notes.add(
      "Drawn on a wall, so moved to the floor tile beside it; the wall stays",
      fmt::format("{} from ({}, {}) to ({}, {})", draft.object.id, from.x, from.y, best->x, best->y));
  if (choices.size() < 2 || is_creature(draft.type())) return;
  const auto side_of = [](Tile step) {
    return step.y > 0 ? "below" : step.y < 0 ? "above" : step.x < 0 ? "the left" : "the right";
  };
  if (draft.subject.entity == nullptr) {
    conversion.assume(
        {"wall-side", draft.object.id,
         fmt::format("that the {}, which was named on a wall, is reached from {}; name a floor tile instead",
                     draft.type().starts ? "start" : "goal", side_of(*best - from))},
        draft);
    return;
  }
  const std::string selector = conversion.selector_of(draft);
  std::vector<Answer> answers;
  for (const auto& [region, step] : choices) {
    if (region != sides.region_at(*best))
      answers.push_back(rule_answer(fmt::format("From {}", side_of(step)), selector, "move",
                                    fmt::format("[{}, {}]", step.x, step.y)));
  }
  conversion.assume({"wall-side", selector,
                     fmt::format("that '{}', which is drawn on a wall, is reached from {}", draft.object.id,
                                 side_of(*best - from)),
                     answers},
                    draft);
}

}  // namespace

void move_out_of_walls(Conversion& conversion) {
  for (const Draft& draft : conversion.drafts) {
    if (!draft.exported && draft.object.place && (is_door(draft.type()) || draft.warp))
      open_doorway(conversion, draft);
  }
  std::optional<WallSides> sides;
  for (Draft& draft : conversion.drafts) {
    if (!needs_floor(draft) || conversion.is_floor(draft.object.place->corner())) continue;
    if (!sides) sides.emplace(conversion);
    move_to_floor(conversion, draft, *sides);
  }
}

}  // namespace waydown::import
