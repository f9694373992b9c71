#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/import/words.hpp"
#include "core/level/layout.hpp"
#include "core/level/vocabulary.hpp"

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

Rect place_of(Conversion& conversion, const Draft& draft) {
  const Rect bounds = conversion.level.bounds();
  const Tile anchor = conversion.tile_at(draft.entity->anchor);
  const Rect covered = conversion.tiles_of(draft.entity->box);
  const Rect area = may_be_wide(draft.object.type) ? covered : Rect{anchor.x, anchor.y};
  if (bounds.overlaps(area)) {
    if (!bounds.contains(covered))
      conversion.notes.add("Partly outside the map, so only the part inside counts", draft.object.id);
    return intersection(area, bounds);
  }
  conversion.notes.add("Outside the map, so moved to its nearest edge", draft.object.id);
  return {std::clamp(anchor.x, 0, bounds.w - 1), std::clamp(anchor.y, 0, bounds.h - 1)};
}

/// There and back along the points, each leg along x first.
std::string patrol_route(Conversion& conversion, Tile from, const std::vector<Point>& points) {
  std::string route;
  for (const Point point : points) {
    const Tile way = conversion.tile_at(point) - from;
    constexpr std::size_t cost_of_a_letter = 100;
    conversion.work.spend(cost_of_a_letter * (std::abs(way.x) + std::abs(way.y)));
    route.append(std::abs(way.x), way.x > 0 ? 'R' : 'L').append(std::abs(way.y), way.y > 0 ? 'D' : 'U');
    from = from + way;
  }
  for (std::size_t i = route.size(); i-- > 0;) route += "LRUD"[std::string_view("RLDU").find(route[i])];
  return route;
}

void set_messages(Object& object, const SourceField& field) {
  for (const std::string& text : field.texts) {
    if (text.empty()) continue;
    if (object.type == ObjectType::trigger) object.type = ObjectType::announcer;
    if (object.type == ObjectType::announcer) {
      object.messages.push_back(text);
    } else if (can_fire(object.type)) {
      object.on.push_back({.topic = own_topic(object), .say = text});
    }
  }
}

void set_lock(Draft& draft, const std::string& value) {
  const std::string word = lower_case(value);
  if (word == "true") {
    draft.locked = true;
  } else if (!value.empty() && word != "false" && word != "none") {
    draft.object.key = color_from_name(value);
  }
}

void apply_field(Conversion& conversion, Draft& draft, const SourceField& field) {
  Object& object = draft.object;
  const std::string_view meaning = conversion.guesser.field(field, object.type);
  const std::string value = field.texts.empty() ? "" : field.texts[0];
  const auto is = [&](ObjectType type) { return object.type == type; };
  const bool has_lock = is(ObjectType::door) || is(ObjectType::chest) || is(ObjectType::waydown);
  if (meaning == "target" || meaning == "source" ||
      (meaning == "lock" && has_lock && !field.references.empty())) {
    draft.links.emplace_back(&field, meaning);
  }
  if (meaning == "lock" && has_lock) set_lock(draft, value);
  if (meaning == "messages") set_messages(object, field);
  if (meaning == "color" && is(ObjectType::key) && !value.empty()) object.color = color_from_name(value);
  if (meaning == "hidden") object.hidden = lower_case(value) == "true";
  if (meaning == "open") draft.open = lower_case(value) == "true";
  if (meaning == "count" && is(ObjectType::counter)) {
    object.count = static_cast<int>(std::clamp(parse_number(value).value_or(1), 1.0, longest_length));
  }
  if (meaning == "gives" && is(ObjectType::chest)) {
    const auto key =
        std::ranges::find_if(field.texts, [](const std::string& item) { return Words(item).has("key"); });
    if (key != field.texts.end()) object.gives = color_from_name(*key);
  }
  if (meaning == "patrol" && is(ObjectType::monster)) {
    object.route = patrol_route(conversion, object.place->corner(), field.points);
    object.strategy = object.route.empty() ? Strategy::still : Strategy::patrol;
    if (!field.references.empty())
      conversion.notes.add("Patrol paths that are other objects are not followed", object.id);
  }
}

/// "RedKey" says which key it is; "key3" only numbers it.
std::string key_color_of(const SourceEntity& entity) {
  for (const std::string& clue : {variant_of(entity), entity.kind, entity.name}) {
    if (const Words words(clue); words.has("key") && !words.only("key")) return color_from_name(clue);
  }
  return Object().color;
}

}  // namespace

void convert_entity(Conversion& conversion, const SourceEntity& entity) {
  const std::string_view meaning = conversion.guesser.object_class(entity);
  if (meaning == "wall") {
    conversion.paint(conversion.tiles_of(entity.box), '#');
    conversion.notes.add("Objects became wall tiles, each filling the box around it", entity.layer);
    if (entity.fields.empty()) return;
  }
  Draft draft{.entity = &entity};
  Object& object = draft.object;
  const auto named = std::ranges::find(type_names, meaning == "relay" ? "trigger" : meaning);
  if (named != type_names.end()) object.type = static_cast<ObjectType>(named - type_names.begin());
  const std::string variant = variant_of(entity);
  const bool numbered = entity.name.empty() && entity.kind.empty() && !entity.reference.empty();
  const std::string stem = slug_of(entity.name, slug_of(variant, slug_of(entity.kind, name_of(object.type))));
  // The number is the one that Tiled shows, so that the report's reader can find the object there.
  object.id = conversion.new_id(numbered ? stem + "-" + slug_of(entity.reference, "0") : stem);
  object.name = entity.name;
  object.props = props_of(entity);
  // Designers switch off triggers and markers to see the map, so only things with a body count as hidden.
  object.hidden = !entity.visible && !may_have_no_place(object.type) && object.type != ObjectType::start;
  if (meaning == "relay") {
    object.once = false;
  } else {
    object.place = place_of(conversion, draft);
  }
  if (object.type == ObjectType::key) object.color = key_color_of(entity);
  for (const SourceField& field : entity.fields) apply_field(conversion, draft, field);
  conversion.drafts.push_back(std::move(draft));
}

}  // namespace waydown::import
