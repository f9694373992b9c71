// Makes a draft of each object.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"
#include "core/level/layout.hpp"

namespace waydown::import {
namespace {

/// Its fields, and under "imported" all else that the other editor knew of it.
std::string props_of(const SourceEntity& entity) {
  SourceFields origin;
  if (!entity.kind.empty()) origin.push_back(text_field("class", entity.kind));
  origin.push_back(text_field("layer", entity.layer));
  if (!entity.reference.empty()) origin.push_back(text_field("id", entity.reference));
  const Box box = entity.box;
  origin.push_back({"pixels", fmt::format("[{:.7g}, {:.7g}, {:.7g}, {:.7g}]", box.x, box.y, box.w, box.h)});
  if (!entity.visible) origin.push_back({"visible", "false"});
  origin.insert(origin.end(), entity.looks.begin(), entity.looks.end());
  std::string name = "imported";
  while (find_field(entity.fields, name) != nullptr) name += '_';
  SourceFields all = entity.fields;
  all.push_back({name, fields_json(origin)});
  return fields_json(all);
}

/// What it is called in a selector: its id, or else its tile.
std::string short_reference(const Conversion& conversion, const SourceEntity& entity) {
  constexpr std::size_t uuid_length = 36;
  if (entity.reference.size() == uuid_length) return entity.reference.substr(0, 8);
  if (!entity.reference.empty()) return entity.reference;
  const Point tile = conversion.dungeon.tile_size;
  return fmt::format("{}:{}", std::floor(entity.anchor.x / tile.x), std::floor(entity.anchor.y / tile.y));
}

std::string id_stem(const Conversion& conversion, const Draft& draft) {
  const SourceEntity& entity = draft.entity();
  if (draft.added) return entity.reference;
  if (conversion.job.in_place) {
    const bool needs_map = conversion.maps.size() > 1 && !conversion.job.source.shared_references;
    return fmt::format("{}{}#{}", needs_map ? draft.map->source.name + "/" : "",
                       !entity.name.empty()   ? entity.name
                       : !entity.kind.empty() ? entity.kind
                                              : entity.layer,
                       draft.subject.reference);
  }
  const bool numbered = entity.name.empty() && entity.kind.empty() && !entity.reference.empty();
  const std::string stem =
      slug_of(entity.name, slug_of(variant_of(entity), slug_of(entity.kind, draft.type().name)));
  // The number is the one that Tiled shows, so that the report's reader can find the object there.
  return numbered ? stem + "-" + slug_of(entity.reference, "0") : stem;
}

void match_rules(Conversion& conversion, Draft& draft) {
  for (const Rule& rule : conversion.job.side.rules) {
    conversion.job.work.spend(rule.selector.terms.size());
    if ((!rule.added_id.empty() && !draft.added) || !matches(rule.selector, draft.subject)) continue;
    conversion.job.used.insert(&rule);
    for (const Selector::Term& term : rule.selector.terms) draft.understood.insert(term.field);
    for (const auto& [name, value] : rule.settings) {
      draft.settings.insert_or_assign(name, value);
      for (const std::string& text : json_field("", value).texts) {
        for (const std::string& field : fields_named_in(text)) draft.understood.insert(lower_case(field));
      }
    }
  }
}

Tile read_pair(JsonValue value, int least) {
  std::vector<int> pair;
  for (const JsonValue item : value.items()) pair.push_back(item.integer(least, limits::max_side));
  if (pair.size() != 2) value.refuse("expected two numbers of tiles, as in [2, 1]");
  return {pair[0], pair[1]};
}

void measure(Conversion& conversion, Draft& draft) {
  const auto move = draft.setting("move");
  const Tile shift = move ? read_pair(*move, -limits::max_side) : Tile();
  const Rect covered = conversion.tiles_of(*draft.map, draft.entity().box);
  const auto size = draft.setting("size");
  const Tile extent = size ? read_pair(*size, 1) : Tile{covered.w, covered.h};
  draft.covered = {covered.x + shift.x, covered.y + shift.y, extent.x, extent.y};
  draft.drawn_at = conversion.tile_at(*draft.map, draft.entity().anchor) + shift;
}

void place_draft(Conversion& conversion, Draft& draft) {
  const Rect bounds = draft.map->area;
  const Tile anchor = draft.drawn_at;
  const Rect area = draft.type().may_be_wide ? draft.covered : Rect{anchor.x, anchor.y};
  draft.drawn_at = {std::clamp(area.x, bounds.x, bounds.x + bounds.w - 1),
                    std::clamp(area.y, bounds.y, bounds.y + bounds.h - 1)};
  if (bounds.overlaps(area)) {
    if (!bounds.contains(draft.covered))
      conversion.job.notes.add("Partly outside the map, so only the part inside counts", draft.object.id);
    draft.object.place = intersection(area, bounds);
  } else {
    draft.object.place = Rect{draft.drawn_at.x, draft.drawn_at.y};
    conversion.job.notes.add("Outside the map, so moved to its nearest edge", draft.object.id);
    if (!is_inert(draft.type())) {
      conversion.assume({"outside-map",
                         conversion.selector_of(draft),
                         fmt::format("that '{}', which lies outside its map, counts as on the nearest edge",
                                     draft.object.id),
                         {rule_answer("It is not in the game", conversion.selector_of(draft), "type",
                                      json_string("ignore"))}},
                        draft);
    }
  }
  draft.covered = bounds.overlaps(draft.covered) ? intersection(draft.covered, bounds) : *draft.object.place;
}

/// "RedKey" says which key it is; "key3" only numbers it.
void name_the_key(Conversion& conversion, Draft& draft) {
  const SourceEntity& entity = draft.entity();
  for (const std::string& clue : {variant_of(entity), entity.kind, entity.name}) {
    const Words words(clue);
    if (!words.has("key keycard") || words.only("key keycard is")) continue;
    draft.object.set(gift_field(draft.type())->name, conversion.key_named(clue));
    return;
  }
}

/// `draft` has its subject and its map. False if it makes no object.
bool fill_draft(Conversion& conversion, Draft& draft, const std::string& type, bool placeless) {
  const SourceEntity& entity = draft.entity();
  match_rules(conversion, draft);
  measure(conversion, draft);
  if (!draft.added) draft.meaning = conversion.job.guesser.object_class(entity);
  if (const auto chosen = draft.setting("type"); chosen || !type.empty()) {
    draft.meaning.meaning =
        chosen ? read_meaning(*chosen, NameKind::object_class, conversion.level.types) : type;
    draft.meaning.mapped = draft.meaning.known = true;
  }
  const std::string& meaning = draft.meaning.meaning;
  if (meaning == "wall") paint_wall_shape(conversion, draft);
  if (meaning == "ignore" ||
      (meaning == "wall" && entity.fields.empty() && (entity.name.empty() || !conversion.job.in_place)))
    return false;

  Object& object = draft.object;
  if (const TypeRef* found = conversion.level.types.find(meaning == "relay" ? "trigger" : meaning))
    object.type = *found;
  object.id = conversion.new_id(id_stem(conversion, draft));
  if (!draft.added) {
    object.name = entity.name;
    object.props = props_of(entity);
  }
  if (meaning == "relay") object.set("once", 0);
  if (meaning != "relay" && !placeless) place_draft(conversion, draft);
  if (is_key(draft.type())) name_the_key(conversion, draft);
  for (const SourceField& field : draft.subject.fields) apply_field(conversion, draft, field);
  apply_settings(conversion, draft);
  return true;
}

void add_draft(Conversion& conversion, Draft made, const std::string& type, bool placeless) {
  // Its links point into its own fields, so it is filled where it will stay.
  Draft& draft = conversion.drafts.emplace_back(std::move(made));
  if (fill_draft(conversion, draft, type, placeless)) return draft.map->drafts.push_back(&draft);
  conversion.drafts.pop_back();
}

}  // namespace

void convert_entity(Conversion& conversion, MapPart& map, const SourceEntity& entity,
                    const std::string& type) {
  const Subject subject{&entity, map.source.name, short_reference(conversion, entity),
                        flattened(entity.fields)};
  add_draft(conversion, {subject, &map}, type, false);
}

void add_side_objects(Conversion& conversion) {
  for (const Rule& rule : conversion.job.side.rules) {
    if (rule.added_id.empty()) continue;
    Found found = rule.at ? find_place(conversion, *rule.at) : Found{{}, Tile(), &conversion.maps.front()};
    if (!found.drafts.empty()) found = {{}, found.drafts[0]->drawn_at, found.drafts[0]->map};
    if (!found.tile) continue;
    const Point tile = conversion.dungeon.tile_size;
    const Tile inside = rule.at ? *found.tile - found.map->area.corner() : Tile();
    const Box box{found.map->source.bounds.x + inside.x * tile.x,
                  found.map->source.bounds.y + inside.y * tile.y, tile.x, tile.y};
    const SourceEntity& entity = conversion.added_entities.emplace_back(
        SourceEntity{.reference = rule.added_id, .name = rule.added_id, .box = box, .anchor = box.centre()});
    add_draft(conversion,
              {.subject = {&entity, found.map->source.name, rule.added_id}, .map = found.map, .added = true},
              "", !rule.at);
  }
}

Found find_place(Conversion& conversion, const Place& place, const Draft* owner) {
  // What the owner's fields give may be a tile as well as a name.
  if (owner != nullptr && !place.tile && place.text.find('{') != std::string::npos) {
    const Result<Place> filled = parse_place(filled_in(place.text, owner->subject));
    if (filled && filled->tile) return find_place(conversion, *filled, owner);
  }
  Found found;
  const Selector selector = owner != nullptr ? filled_in(place.objects, owner->subject) : place.objects;
  const auto names_map = std::ranges::find(selector.terms, "@map", &Selector::Term::field);
  const auto search = [&](MapPart& map) {
    conversion.job.work.spend(1);
    if (place.tile) {
      if (found.tile || (!place.map.empty() && place.map != comparable(map.source.name))) return;
      const Point size = conversion.dungeon.tile_size;
      const Tile tile =
          conversion.tile_at(map, {(place.tile->x + 0.5) * size.x, (place.tile->y + 0.5) * size.y});
      if (map.area.contains(tile)) found = {{}, tile, &map};
      return;
    }
    if (names_map != selector.terms.end() && !names_map->negated &&
        std::ranges::count(names_map->values, comparable(map.source.name)) == 0)
      return;
    conversion.job.work.spend(10 * map.drafts.size());
    for (Draft* draft : map.drafts) {
      if (draft != owner && matches(selector, draft->subject)) found.drafts.push_back(draft);
    }
  };
  if (owner != nullptr && place.map.empty() && names_map == selector.terms.end()) {
    search(*owner->map);
    // Ids, groups and tiles start afresh in each map.
    const auto is_local = [](const Selector::Term& term) {
      return term.field == "@id" || term.field == "@group";
    };
    const bool local = place.tile || (!conversion.job.source.shared_references &&
                                      std::ranges::any_of(selector.terms, is_local));
    if (local || !found.drafts.empty()) return found;
  }
  for (MapPart& map : conversion.maps) search(map);
  return found;
}

}  // namespace waydown::import
