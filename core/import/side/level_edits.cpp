#include "core/import/side/level_edits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/roles.hpp"
#include "core/import/side/selector.hpp"
#include "core/level/json_writer.hpp"

namespace waydown::import {
namespace {

[[noreturn]] void refuse_edit(std::string cause) { throw Error{.kind = "usage", .cause = std::move(cause)}; }

std::string reactions_json(const std::vector<Reaction>& reactions) {
  std::string out = "[";
  for (const Reaction& reaction : reactions) {
    JsonWriter json(out += out.size() > 1 ? ", " : "");
    json.text("topic", reaction.topic);
    json.optional_text("do", reaction.action);
    if (reaction.once) json.flag("once", true);
    json.optional_text("say", reaction.say);
    json.close();
  }
  return out + "]";
}

class EditTranslator {
 public:
  EditTranslator(const SideFile& side, const Dungeon& dungeon) : side_(side), dungeon_(dungeon) {}

  SideEdits translate(const Level& before, const Level& after) {
    if (before.tiles != after.tiles || before.rooms != after.rooms || before.hallways != after.hallways ||
        before.bounds() != after.bounds() || before.name != after.name || before.art != after.art)
      refuse_edit("walls, size, name and pictures belong to the map, so change them in its own editor");
    if (before.types != after.types) refuse_edit("name a types file under \"types\" in the side file");
    if (before.health != after.health) edits_.push_back({{"health"}, std::to_string(after.health)});
    if (before.may_get_stuck != after.may_get_stuck)
      edits_.push_back({{"may_get_stuck"}, after.may_get_stuck ? "true" : ""});
    std::unordered_map<std::string_view, const Object*> gone;
    for (const Object& object : before.objects) gone.emplace(object.id, &object);
    std::vector<const Object*> fresh;
    for (const Object& object : after.objects) {
      const auto old = gone.extract(object.id);
      if (!old) fresh.push_back(&object);
      if (old && *old.mapped() != object) change(*old.mapped(), object);
    }
    for (const Object& object : before.objects) {
      if (gone.contains(object.id)) remove(object, !fresh.empty());
    }
    for (const Object* object : fresh) add(*object);
    return std::move(edits_);
  }

 private:
  /// An object that was added a moment ago has none yet.
  Origin origin_of(const std::string& id) const {
    const auto found = dungeon_.origins.find(id);
    return found != dungeon_.origins.end() ? found->second
                                           : Origin{.selector = "#" + escaped(id), .added = true};
  }

  std::string place_of(const Object& object, bool may_be_object) const {
    const Tile tile = object.place ? object.place->corner() : Tile{-1, -1};
    if (!dungeon_.spot_of(tile)) refuse_edit("that is outside every map");
    return may_be_object ? place_for_end(dungeon_, tile) : dungeon_.place_text(tile);
  }

  void set_end(const char* section, const std::string& place) {
    edits_.push_back(end_edit(side_, dungeon_, section, place));
  }

  void add(const Object& object) {
    if (object.type->starts) return set_end("start", place_of(object, false));
    if (object.type == "waydown" && object.place) return set_end("goal", place_of(object, true));
    const Object plain{.id = object.id, .type = object.type};
    edits_.push_back({{"add", object.id, "type"}, json_string(object.type->name)});
    change(plain, object);
  }

  void remove(const Object& object, bool replaced) {
    const Origin origin = origin_of(object.id);
    if (origin.added) return edits_.push_back({{"add", object.id}});
    if (object.type->starts && (replaced || origin.selector.empty())) return set_end("start", "");
    if (is_goal(*object.type) && origin.selector.empty()) return set_end("goal", "");
    if (replaced) refuse_edit(fmt::format("the id of '{}' comes from the map", object.id));
    edits_.push_back({{"objects", selector_of(object.id), "type"}, json_string("ignore")});
  }

  std::string selector_of(const std::string& id) const {
    std::string selector = origin_of(id).selector;
    if (selector.empty())
      refuse_edit(fmt::format("'{}' only stands for a part of another object, so change that one", id));
    return selector;
  }

  std::string link_json(const std::string& id) const {
    return id.empty() ? "null" : json_string(selector_of(id));
  }

  std::string value_json(const FieldDefinition& field, const FieldValue& value) const {
    if (const int* number = std::get_if<int>(&value))
      return field.kind != FieldKind::flag ? std::to_string(*number) : *number != 0 ? "true" : "false";
    if (const auto* text = std::get_if<std::string>(&value))
      return field.kind == FieldKind::object ? link_json(*text) : json_string(*text);
    std::string list = "[";
    for (const std::string& line : std::get<std::vector<std::string>>(value))
      list += (list.size() > 1 ? ", " : "") + json_string(line);
    return list + "]";
  }

  /// The entries of the new `on` that do not come from the map's own links.
  std::vector<Reaction> ruled_reactions(const Object& before, const Object& after) const {
    const Origin origin = origin_of(before.id);
    std::vector<Reaction> ruled = after.on;
    for (const Reaction& reaction : before.on) {
      if (std::ranges::count(origin.ruled, reaction) == 0 && std::erase(ruled, reaction) == 0)
        refuse_edit("that wire comes from a link in the map, or from a rule in the side file");
    }
    return ruled;
  }

  void change(const Object& before, const Object& after) {
    const bool added = origin_of(before.id).added;
    const auto set = [&](const std::string& key, std::string json) {
      edits_.push_back(
          {{added ? "add" : "objects", added ? before.id : selector_of(before.id), key}, std::move(json)});
    };
    if (before.place != after.place) {
      if (after.type->starts) return set_end("start", place_of(after, false));
      if (is_goal(*after.type) && origin_of(before.id).selector.empty())
        return set_end("goal", place_of(after, true));
      if (!added) refuse_edit(fmt::format("move '{}' in the map's own editor", before.id));
      set("at", after.place ? json_string(place_of(after, false)) : "");
      if (after.place)
        set("size", after.place->w * after.place->h > 1
                        ? fmt::format("[{}, {}]", after.place->w, after.place->h)
                        : "");
    }
    if (before.props != after.props) refuse_edit("an object's props come from the map");
    if (before.type != after.type) set("type", json_string(after.type->name));
    for (const auto& [key, member] :
         {std::pair("hidden", &Object::hidden), std::pair("required", &Object::required),
          std::pair("obtainable", &Object::obtainable)}) {
      if (before.*member != after.*member) set(key, after.*member ? "true" : "false");
    }
    for (const auto& [key, member] :
         {std::pair("publishes", &Object::publishes), std::pair("mechanic", &Object::mechanic),
          std::pair("name", &Object::name), std::pair("sprite", &Object::sprite)}) {
      if (before.*member != after.*member) set(key, json_string(after.*member));
    }
    if (before.taught_by != after.taught_by) set("taught_by", link_json(after.taught_by));
    if (before.after != after.after) set("after", link_json(after.after));
    for (const FieldDefinition& field : after.type->fields) {
      if (before.value(field) != after.value(field)) set(field.name, value_json(field, after.value(field)));
    }
    if (before.on != after.on) set("on", reactions_json(ruled_reactions(before, after)));
  }

  const SideFile& side_;
  const Dungeon& dungeon_;
  SideEdits edits_;
};

}  // namespace

Result<SideEdits> side_edits_for(const SideFile& side, const Dungeon& dungeon, const Level& before,
                                 const Level& after) {
  try {
    return EditTranslator(side, dungeon).translate(before, after);
  } catch (Error& error) {
    return fail(std::move(error));
  }
}

std::string place_for_end(const Dungeon& dungeon, Tile tile) {
  const Object* best = nullptr;
  for (const Object& object : dungeon.level.objects) {
    if (!object.place || !object.place->contains(tile) || dungeon.origins.at(object.id).selector.empty())
      continue;
    if (best == nullptr || is_inert(*best->type)) best = &object;
  }
  return best != nullptr ? dungeon.origins.at(best->id).selector : dungeon.place_text(tile);
}

SideEdit end_edit(const SideFile& side, const Dungeon& dungeon, const std::string& section,
                  const std::string& place) {
  std::vector<std::string> places;
  if (!place.empty()) places.push_back(json_string(place));
  for (const Place& other : section == "start" ? side.starts : side.goals) {
    const auto is_named = [&](const PlacedMap& map) { return comparable(map.name) == other.map; };
    if (!other.map.empty() && std::ranges::none_of(dungeon.maps, is_named))
      places.push_back(json_string(other.text));
  }
  return {{section},
          places.size() > 1 ? fmt::format("[{}]", fmt::join(places, ", "))
          : places.empty()  ? ""
                            : places[0]};
}

}  // namespace waydown::import
