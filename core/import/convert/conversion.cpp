#include "core/import/convert/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.hpp"
#include "core/import/convert/exported.hpp"
#include "core/import/words.hpp"
#include "core/level/layout.hpp"

namespace waydown::import {
namespace {

int whole_tiles(double tiles) {
  constexpr double far = limits::max_coordinate / 2.0;
  return static_cast<int>(std::clamp(std::floor(tiles), -far, far));
}

/// JSON from elsewhere may nest so deep that the level around it would not open.
void require_readable(const Conversion& conversion, const std::string& json) {
  constexpr std::size_t depth_in_level = 3;
  if (std::ranges::count_if(json, [](char c) { return c == '[' || c == '{'; }) < 100 &&
      json.size() < (1U << 20))
    return;
  const auto read =
      canonical_json(std::string(depth_in_level, '[') + json + std::string(depth_in_level, ']'));
  if (read) return;
  throw Error{
      .kind = read.error().kind,
      .cause = fmt::format("in the fields of level '{}': {}", conversion.level.name, read.error().cause)};
}

void convert_entities(Conversion& conversion, bool exported) {
  // Exported objects keep their ids, so they take them first.
  const std::unordered_set<const SourceEntity*> restored =
      exported ? restore_entities(conversion) : decltype(restored)();
  for (MapPart& map : conversion.maps) {
    for (const SourceEntity& entity : map.source.entities) {
      if (!restored.contains(&entity)) convert_entity(conversion, map, entity);
    }
    for (const auto& [entity, type] : map.painted) convert_entity(conversion, map, entity, type);
  }
  add_side_objects(conversion);
}

void collect_objects(Conversion& conversion) {
  if (conversion.drafts.size() > limits::max_objects) {
    throw Error{.kind = "limit",
                .cause = "the level has more objects than the limit of " + with_commas(limits::max_objects)};
  }
  for (Draft& draft : conversion.drafts) {
    require_readable(conversion, draft.object.props);
    conversion.dungeon.has_goal |= is_goal(draft.type());
    Origin& origin = conversion.dungeon.origins[draft.object.id];
    if (draft.subject.entity != nullptr)
      origin = {conversion.selector_of(draft),
                draft.entity().reference,
                draft.entity().layer,
                draft.drawn_at,
                draft.added,
                draft.ruled};
    conversion.level.objects.push_back(std::move(draft.object));
  }
}

}  // namespace

Job::Job(const Source& read, const SideFile& side_file, Purpose purpose)
    : source(read), side(side_file), in_place(purpose == Purpose::in_place) {
  for (std::size_t i = 0; i < source.levels.size(); ++i)
    map_names.emplace(lower_case(source.levels[i].name), i);
}

std::optional<JsonValue> Draft::setting(const std::string& name) const {
  const auto found = settings.find(name);
  return found == settings.end() || found->second.is_null() ? std::nullopt : std::optional(found->second);
}

Tile Conversion::tile_at(const MapPart& map, Point point) const {
  return map.area.corner() + Tile{whole_tiles((point.x - map.source.bounds.x) / dungeon.tile_size.x),
                                  whole_tiles((point.y - map.source.bounds.y) / dungeon.tile_size.y)};
}

Rect Conversion::tiles_of(const MapPart& map, Box box) const {
  const Point half{dungeon.tile_size.x / 2, dungeon.tile_size.y / 2};
  const Tile first = tile_at(map, {box.x + half.x, box.y + half.y});
  const Tile size = tile_at(map, {box.x + box.w + half.x, box.y + box.h + half.y}) - first;
  const Tile centre = tile_at(map, box.centre());
  return {size.x > 0 ? first.x : centre.x, size.y > 0 ? first.y : centre.y, std::max(size.x, 1),
          std::max(size.y, 1)};
}

bool Conversion::paint(MapPart& map, Rect area, char tile) {
  area = intersection(area, map.area);
  if (area.w == 0 || area.h == 0) return false;
  job.work.spend(static_cast<std::size_t>(area.w) * area.h);
  for (int y = area.y; y < area.y + area.h; ++y) std::fill_n(&floor[y][area.x], area.w, tile);
  map.has_walls |= tile == '#';
  return true;
}

std::string Conversion::new_id(const std::string& stem) {
  std::string id = stem;
  while (!ids.insert(id).second) id = fmt::format("{}-{}", stem, ++id_numbers[stem] + 1);
  return id;
}

std::string Conversion::key_named(std::string_view name) {
  std::string color;
  const Words words(name);
  for (const std::string& word : words.all()) {
    if (word != "key" && word != "keycard") (color += color.empty() ? "" : " ") += word;
  }
  if (color.empty()) return {};
  std::string letters = color;
  std::erase(letters, ' ');
  // "redkey" has no mark between its words.
  if (words.size() == 1 && letters.size() > 5 && letters.ends_with("key")) letters.resize(letters.size() - 3);
  // "KeyA" reads better whole than as "a".
  const bool whole = color.size() < 3 || name.starts_with('#');
  return key_spellings.try_emplace(letters, whole ? std::string(name) : color).first->second;
}

Draft& Conversion::add_part(const Draft& owner, const char* type, std::string_view role,
                            std::optional<Rect> place) {
  constexpr std::size_t cost_of_an_object = 1000;
  job.work.spend(cost_of_an_object);
  Draft& part = drafts.emplace_back();
  part.map = owner.map;
  part.object = {.id = new_id(fmt::format("{}{}{}", owner.object.id, job.in_place ? ":" : "-", role)),
                 .type = type,
                 .place = place};
  part.unseen = !part.type().starts && !is_goal(part.type()) && !is_key(part.type()) &&
                part.object.type != owner.object.type;
  part.covered = place.value_or(owner.covered);
  part.drawn_at = part.covered.corner();
  dungeon.origins[part.object.id] = {.at = part.drawn_at};
  if (owner.subject.entity != nullptr)
    dungeon.origins[part.object.id] = {"", owner.entity().reference, owner.entity().layer, owner.drawn_at};
  return part;
}

void Conversion::assume(Doubt doubt, std::optional<Tile> at, const std::string& layer) {
  std::string id = doubt.kind + ": " + doubt.about;
  if (job.side.accepted.contains(id) || !assumption_places.emplace(id, dungeon.assumptions.size()).second)
    return;
  doubt.answers.insert(doubt.answers.begin(), acceptance(id));
  dungeon.assumptions.push_back(
      {std::move(doubt.kind), std::move(id), std::move(doubt.text), {}, at, layer, std::move(doubt.answers)});
}

void Conversion::assume(Doubt doubt, const Draft& draft) {
  const std::string id = doubt.kind + ": " + doubt.about;
  assume(std::move(doubt), draft.drawn_at, draft.subject.entity != nullptr ? draft.entity().layer : "");
  const auto place = assumption_places.find(id);
  if (place == assumption_places.end() || draft.object.id.empty()) return;
  std::vector<std::string>& objects = dungeon.assumptions[place->second].objects;
  if (objects.empty() || objects.back() != draft.object.id) objects.push_back(draft.object.id);
}

std::string Conversion::selector_of(const Draft& draft) const {
  if (draft.added) return "#" + escaped(draft.subject.reference);
  const SourceEntity& entity = draft.entity();
  const bool needs_map = job.side.shared || job.source.levels.size() > 1;
  return fmt::format("{}{}#{}", needs_map ? escaped(draft.subject.map) + "/" : "", escaped(entity.kind),
                     escaped(draft.subject.reference));
}

std::string Conversion::class_selector(const Draft& draft) {
  const SourceEntity& entity = draft.entity();
  if (!entity.kind.empty()) return "@class=" + escaped(entity.kind);
  return entity.name.empty() ? "@class=, @layer=" + escaped(entity.layer) : "@name=" + escaped(entity.name);
}

Answer acceptance(const std::string& assumption_id) {
  return {"That is right", {{{"accept"}, json_string(assumption_id), true}}};
}

Answer mapping_answer(std::string label, NameKind kind, const std::string& name, std::string_view meaning) {
  return {std::move(label), {{{std::string(section_of(kind)), name}, json_string(meaning)}}};
}

Answer rule_answer(std::string label, const std::string& selector, const std::string& key, std::string json) {
  return {std::move(label), {{{"objects", selector, key}, std::move(json)}}};
}

std::optional<Tile> floor_near(const Conversion& conversion, Rect area, Tile from) {
  std::optional<Tile> best;
  const auto rank = [&](Tile tile) {
    return std::pair(!area.contains(tile), std::abs(tile.x - from.x) + std::abs(tile.y - from.y));
  };
  const Rect around =
      intersection({area.x - 1, area.y - 1, area.w + 2, area.h + 2}, conversion.level.bounds());
  conversion.job.work.spend(static_cast<std::size_t>(around.w) * around.h);
  for_each_tile_of(around, [&](Tile tile) {
    const bool diagonal = !area.contains(Tile{tile.x, area.y}) && !area.contains(Tile{area.x, tile.y});
    if (!diagonal && conversion.is_floor(tile) && (!best || rank(tile) < rank(*best))) best = tile;
  });
  return best;
}

std::string slug_of(std::string_view name, std::string_view otherwise) {
  constexpr std::size_t longest = 60;
  std::string slug;
  while (!name.empty() && slug.size() < longest) {
    const char32_t c = take_character(name);
    const bool plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    // The gap leaves out marks that are invisible or that reorder text.
    if (plain || (c >= 0xC0 && c < 0x2000) || (c >= 0x3040 && c < 0xD800)) {
      append_character(slug, c);
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? std::string(otherwise) : lower_case(slug);
}

Dungeon convert_maps(Job& job, const std::vector<std::size_t>& maps) {
  Conversion conversion{job};
  Level& level = conversion.level;
  for (const std::size_t map : maps) conversion.maps.push_back({job.source.levels[map]});
  const SourceLevel& first = conversion.maps.front().source;
  level.name = maps.size() == 1 ? first.name : job.source.worlds[first.place ? first.place->world : 0];
  level.types = job.side.types;
  level.health = job.side.health;
  level.may_get_stuck = job.side.may_get_stuck;
  const bool exported = maps.size() == 1 && is_exported(first);

  place_maps(conversion);
  for (MapPart& map : conversion.maps) convert_grids(conversion, map);
  convert_entities(conversion, exported);
  wire_drafts(conversion);
  choose_ends(conversion);
  settle_locks(conversion);
  move_out_of_walls(conversion);
  build_warps(conversion);
  if (job.in_place) settle_crowding(conversion);
  doubt_maps(conversion);
  doubt_objects(conversion);
  if (job.in_place) level.map_art = art_of(conversion);
  collect_objects(conversion);
  for (std::string& row : conversion.floor) std::ranges::replace(row, ' ', '#');
  if (exported) {
    restore_level(conversion);
  } else {
    for (std::string& row : conversion.floor) level.tiles.push_back(std::move(row));
    if (!job.in_place && !first.fields.empty()) level.unknown.push_back({"props", fields_json(first.fields)});
  }
  for (const UnknownField& field : level.unknown) require_readable(conversion, field.json);
  return std::move(conversion.dungeon);
}

}  // namespace waydown::import
