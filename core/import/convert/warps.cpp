// Ways from one place to another become stairs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"
#include "core/level/campaign.hpp"

namespace waydown::import {
namespace {

constexpr std::string_view map_words =
    "map level scene room area destination dest target to warp next file world exit";

std::string map_name_in(const std::string& text) {
  const Path path = resolve_path("", text);
  const std::string ending = lower_case(to_utf8(path.extension()));
  return lower_case(ending == ".tmx" || ending == ".tmj" || ending == ".json" ? to_utf8(path.stem()) : text);
}

/// The field that names a map of the file, or the file of some other map.
const SourceField* map_field_of(const Job& job, const Draft& draft) {
  for (const SourceField& field : draft.subject.fields) {
    if (field.texts.size() != 1 || is_off(field.texts[0]) || !field.json.starts_with('"')) continue;
    if (!Words(field.name).has(map_words) || draft.understood.contains(lower_case(field.name))) continue;
    const std::string name = map_name_in(field.texts[0]);
    if (job.map_names.contains(name) || name != lower_case(field.texts[0])) return &field;
  }
  return nullptr;
}

void mark_read(Draft& draft, const SourceField& field) {
  draft.understood.insert(lower_case(field.name));
  std::erase_if(draft.links, [&](const auto& link) { return link.first == &field; });
}

std::optional<Warp> arrival_by_name(Draft& draft, MapPart& map, const SourceField& map_field) {
  for (const SourceField& field : draft.subject.fields) {
    const Words words(field.name);
    if (&field == &map_field || field.texts.size() != 1 || is_off(field.texts[0]) || words.ends_with("x y"))
      continue;
    if (!words.has("target destination dest to spawn entrance entry arrival warp link")) continue;
    const std::string wanted = comparable(field.texts[0]);
    const auto is_wanted = [&](const Draft* other) {
      return other != &draft &&
             (comparable(other->entity().name) == wanted || other->entity().reference == wanted);
    };
    if (const auto other = std::ranges::find_if(map.drafts, is_wanted); other != map.drafts.end()) {
      mark_read(draft, field);
      return Warp{*other};
    }
  }
  return std::nullopt;
}

std::optional<Warp> arrival_by_coordinates(Conversion& conversion, Draft& draft, MapPart& map) {
  const auto coordinate = [&](std::string_view axis) {
    const auto field = std::ranges::find_if(draft.subject.fields, [&](const SourceField& one) {
      return Words(one.name).ends_with(axis) && one.texts.size() == 1 && parse_number(one.texts[0]);
    });
    return field == draft.subject.fields.end() ? nullptr : &*field;
  };
  const SourceField* x = coordinate("x col column");
  const SourceField* y = coordinate("y row");
  if (x == nullptr || y == nullptr) return std::nullopt;
  const Point given{*parse_number(x->texts[0]), *parse_number(y->texts[0])};
  const Point cell = map.source.tile;
  const Tile as_cell = conversion.tile_at(map, {(given.x + 0.5) * cell.x, (given.y + 0.5) * cell.y});
  const Tile as_pixel = conversion.tile_at(map, given);
  const bool in_cells = map.area.contains(as_cell);
  if (!in_cells && !map.area.contains(as_pixel)) return std::nullopt;
  if (in_cells && conversion.is_floor(as_pixel) && !Words(x->name).has("tile cell col column grid"))
    conversion.assume({"warp-units", x->name,
                       fmt::format("that '{}' and '{}' count tiles, and not pixels", x->name, y->name)},
                      draft);
  mark_read(draft, *x);
  mark_read(draft, *y);
  return Warp{.tile = in_cells ? as_cell : as_pixel};
}

/// With nothing said, the player comes out at the way back, or else at that map's start.
std::optional<Warp> arrival_by_custom(Conversion& conversion, Draft& draft, MapPart& map) {
  const std::string here = lower_case(draft.map->source.name);
  conversion.job.work.spend(100 * map.drafts.size());
  auto other = std::ranges::find_if(map.drafts, [&](const Draft* candidate) {
    return std::ranges::any_of(candidate->subject.fields, [&](const SourceField& field) {
      return field.texts.size() == 1 && Words(field.name).has(map_words) &&
             map_name_in(field.texts[0]) == here;
    });
  });
  if (other == map.drafts.end())
    other = std::ranges::find_if(map.drafts, [](const Draft* one) { return one->type().starts; });
  if (other == map.drafts.end()) return std::nullopt;
  conversion.assume({"warp-arrival", conversion.selector_of(draft),
                     fmt::format("that '{}' comes out at '{}'", draft.object.id, (*other)->object.id)},
                    draft);
  return Warp{*other};
}

void doubt_way_out(Conversion& conversion, const Draft& draft, const std::string& written) {
  const Job& job = conversion.job;
  const auto picks_it = [&](const Place& goal) { return !goal.tile && matches(goal.objects, draft.subject); };
  if (std::ranges::any_of(job.side.goals, picks_it)) return;
  const std::string selector = conversion.selector_of(draft);
  std::vector<Answer> answers = {{"It is the goal", {{{"goal"}, json_string(selector), true}}}};
  const Path file = resolve_path(draft.map->source.file, written);
  if (std::error_code code; job.map_names.contains(map_name_in(written))) {
    answers.push_back({"The maps are one dungeon", {{{"layout"}, json_string("edges")}}});
  } else if (std::filesystem::is_regular_file(file, code)) {
    answers.push_back({"Add that map", {{{"maps"}, json_string(relative_path(job.side.path, file)), true}}});
  }
  conversion.assume(
      {"way-out", selector,
       fmt::format("that the way from '{}' to '{}', which is not part of this level, is not needed",
                   draft.object.id, written),
       answers},
      draft);
}

/// The first tile beyond the target, for one who comes from the source.
std::optional<Tile> tile_past(const Conversion& conversion, const Draft& from, const Draft& target) {
  const Rect area = target.covered;
  const Tile way = area.centre() - from.covered.centre();
  std::vector<Tile> steps(four_steps.begin(), four_steps.end());
  if (from.map == target.map)
    std::ranges::stable_sort(steps, {}, [&](Tile step) { return -(step.x * way.x + step.y * way.y); });
  for (const Tile step : steps) {
    Tile tile = area.centre();
    while (area.contains(tile)) tile = tile + step;
    if (conversion.is_floor(tile) && target.map->area.contains(tile)) return tile;
  }
  return std::nullopt;
}

/// The id of an object that stands where the player arrives. Empty if there is no floor.
std::string arrival_of(Conversion& conversion, const Draft& draft) {
  const Warp& warp = *draft.warp;
  std::optional<Tile> tile;
  if (const Draft* target = warp.target) {
    const bool shut = is_door(target->type()) && !target->object.flag("open");
    if (shut && warp.guessed) {
      conversion.assume({"warp-arrival",
                         conversion.selector_of(draft),
                         fmt::format("that '{}' comes out beyond '{}' even while that is shut",
                                     draft.object.id, target->object.id),
                         {rule_answer("That has to be opened", conversion.selector_of(draft), "warp",
                                      json_string(conversion.selector_of(*target)))}},
                        draft);
    }
    if (warp.past || (shut && warp.guessed)) tile = tile_past(conversion, draft, *target);
    const std::optional<Rect>& place = target->object.place;
    if (!tile && place && conversion.is_floor(place->corner())) return target->object.id;
    if (!tile) tile = floor_near(conversion, target->covered, target->drawn_at);
  } else {
    tile = floor_near(conversion, {warp.tile.x, warp.tile.y}, warp.tile);
  }
  return tile ? conversion.add_part(draft, "decor", "arrival", Rect{tile->x, tile->y}).object.id : "";
}

void build_warp(Conversion& conversion, Draft& draft) {
  Object& object = draft.object;
  const std::string arrival = object.place ? arrival_of(conversion, draft) : "";
  if (arrival.empty()) {
    if (destination_field(draft.type()) != nullptr) object.retype("decor");
    return conversion.assume(
        {"warp-arrival", conversion.selector_of(draft),
         fmt::format("that '{}' does nothing, as there is no floor where it leads", object.id)},
        draft);
  }
  std::vector<Tile> tiles;
  for_each_tile_of(draft.covered, [&](Tile tile) {
    if (conversion.is_floor(tile)) tiles.push_back(tile);
  });
  if (tiles.empty()) tiles = {object.place->corner()};
  const bool only_warps =
      (is_inert(draft.type()) || (is_door(draft.type()) && object.flag("open"))) && !draft.targeted;
  if (only_warps) object.retype("stairs");
  if (const FieldDefinition* destination = destination_field(draft.type())) {
    object.set(destination->name, arrival);
    if (only_warps || std::ranges::count(tiles, object.place->corner()) == 0)
      object.place = Rect{tiles[0].x, tiles[0].y};
    std::erase(tiles, object.place->corner());
  }
  for (const Tile tile : tiles) {
    Object& stairs = conversion.add_part(draft, "stairs", "warp", Rect{tile.x, tile.y}).object;
    stairs.set(destination_field(*stairs.type)->name, arrival);
    stairs.hidden = object.hidden;
    std::ranges::copy_if(object.on, std::back_inserter(stairs.on),
                         [](const Reaction& on) { return on.action == "show" || on.action == "hide"; });
  }
}

}  // namespace

void find_named_warp(Conversion& conversion, Draft& draft) {
  const Type& type = draft.type();
  if (!is_door(type) && !is_goal(type) && !is_inert(type) && !type.may_ring &&
      destination_field(type) == nullptr)
    return;
  const SourceField* field = map_field_of(conversion.job, draft);
  if (field == nullptr) return;
  const auto number = conversion.job.map_names.find(map_name_in(field->texts[0]));
  const SourceLevel* source =
      number == conversion.job.map_names.end() ? nullptr : &conversion.job.source.levels[number->second];
  conversion.job.work.spend(conversion.maps.size());
  const auto map =
      std::ranges::find_if(conversion.maps, [&](const MapPart& part) { return &part.source == source; });
  if (map == conversion.maps.end()) {
    // Where it comes out over there no longer matters.
    for (const SourceField& other : draft.subject.fields) {
      if (other.references.empty() && Words(other.name).has(std::string(map_words) + " x y spawn entrance"))
        mark_read(draft, other);
    }
    draft.linked = draft.meaning.known = true;
    if (!is_goal(type)) doubt_way_out(conversion, draft, field->texts[0]);
    return;
  }
  draft.warp = arrival_by_name(draft, *map, *field);
  if (!draft.warp) draft.warp = arrival_by_coordinates(conversion, draft, *map);
  if (!draft.warp && &*map != draft.map) draft.warp = arrival_by_custom(conversion, draft, *map);
  if (!draft.warp) return;
  mark_read(draft, *field);
  draft.linked = true;
  if (draft.warp->target != nullptr) draft.warp->target->linked = true;
}

void build_warps(Conversion& conversion) {
  for (Draft& draft : conversion.drafts) {
    if (draft.warp && draft.warp->target != nullptr) draft.warp->target->meaning.known = true;
  }
  for (std::size_t i = 0, count = conversion.drafts.size(); i < count; ++i) {
    if (conversion.drafts[i].warp) build_warp(conversion, conversion.drafts[i]);
  }
}

}  // namespace waydown::import
