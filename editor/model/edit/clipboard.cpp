#include "editor/model/edit/clipboard.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/level/types/type.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/model/edit/bounds.hpp"
#include "editor/model/edit/counting.hpp"
#include "editor/model/edit/loose_paint.hpp"
#include "editor/model/edit/names.hpp"
#include "editor/model/edit/painting.hpp"
#include "editor/model/edit/slots.hpp"

namespace waydown::editor {
namespace {

bool has_painted_floor(const Level& level, Rect area) {
  const int end = std::min(area.y + area.h, static_cast<int>(level.tiles.size()));
  for (int y = std::max(0, area.y); y < end; ++y) {
    if (std::cmp_less(level.tiles[y].find('.', std::max(0, area.x)), area.x + area.w)) return true;
  }
  return false;
}

/// The presets of `types` that these objects use, and their bases. Types files stay behind, since a path
/// means nothing on the clipboard.
TypeSet presets_used(const TypeSet& types, const SharedList<Object>& objects) {
  std::set<const Type*> used;
  for (const Object& object : objects) used.insert(&*object.type);
  TypeSet presets;
  for (const TypeSource& source : types.sources) {
    const auto builds_on_it = [&](const Type* type) {
      return type->definition.find(source.json) != std::string::npos;
    };
    if (!source.json.empty() && std::ranges::any_of(used, builds_on_it)) presets.sources.push_back(source);
  }
  return presets;
}

class Paster {
 public:
  Paster(const LevelIndex& into, const Level& copied, Tile by, std::optional<Tile> pointed)
      : into_(into),
        copied_(copied),
        by_(by),
        pointed_(pointed),
        edit_{into.level(), std::vector<std::string>()} {}

  Edit run() && {
    const Level& copied = copied_.level();
    add_presets();
    for (const Room& room : copied.rooms) choose_id(room.id);
    for (const Hallway& hallway : copied.hallways) choose_id(hallway.id);
    for (const Object& object : copied.objects) choose_id(object.id);
    for (const auto& [topic, publishers] : copied_.published()) choose_topic(topic, publishers.front());

    for (const Room& room : copied.rooms) add_copy(room);
    for (const Hallway& hallway : copied.hallways) add_copy(hallway);
    for (const Object& object : copied.objects) add_copy(object);
    for (int y = 0; y < static_cast<int>(copied.tiles.size()); ++y) {
      for (int x = 0; x < static_cast<int>(copied.tiles[y].size()); ++x) {
        const char paint = paint_at(copied, {x, y});
        if (paint != ' ') lay_paint(edit_, Tile{x, y} + by_, paint);
      }
    }
    if (const std::optional<Rect> loose = loose_paint_in(copied_, copied.bounds())) {
      edit_.selection = with_paint(std::move(*edit_.selection), moved(*loose, by_));
    }
    gather_copied_defeats(edit_.level, into_.level().objects.size());
    return std::move(edit_);
  }

 private:
  using Names = std::map<std::string, std::string>;

  static const std::string& renamed(const Names& names, const std::string& name) {
    const auto found = names.find(name);
    return found == names.end() ? name : found->second;
  }

  void add_presets() {
    TypeSet& types = edit_.level.types;
    for (const TypeSource& source : copied_.level().types.sources) {
      for (const TypeRef& type : copied_.level().types.own) {
        if (source.json.empty() || !type->definition.ends_with(source.json) ||
            types.find(type->name) != nullptr)
          continue;
        types.sources.push_back(source);
        types.own.push_back(type);
      }
    }
  }

  std::string unused_id(const std::string& like) {
    const auto taken = [&](const std::string& id) {
      return into_.find(id) || copied_.find(id) || given_ids_.contains(id);
    };
    const bool keep = !like.empty() && !into_.find(like) && !given_ids_.contains(like);
    return *given_ids_.insert(keep ? like : numbered_name(like.empty() ? "copy" : like, taken)).first;
  }

  void choose_id(const std::string& id) {
    if (!ids_.contains(id)) ids_[id] = unused_id(id);
  }

  /// References go to the first part with an id; a second with the same id gets one of its own.
  std::string id_for(const std::string& id) {
    std::string given = named_.insert(id).second ? ids_[id] : unused_id(id);
    edit_.selection->push_back(given);
    return given;
  }

  /// A topic that is published and heard among the copies becomes theirs alone.
  void choose_topic(const std::string& topic, Part publisher) {
    if (is_game_topic(topic) || copied_.listeners_of(topic).empty()) return;
    if (into_.publishers_of(topic).empty()) return;
    const Object& original = copied_.object(publisher);
    std::string wanted = topic;
    for (const std::string_view slot : slots_of(*original.type, Role::topic)) {
      if (topic == natural_topic(original, slot))
        wanted = natural_topic({.id = ids_[original.id], .type = original.type}, slot);
    }
    const auto taken = [&](const std::string& name) {
      return topic_in_use(into_, name) || topic_in_use(copied_, name) || given_topics_.contains(name);
    };
    topics_[topic] = *given_topics_.insert(taken(wanted) ? numbered_name(wanted, taken) : wanted).first;
    const Object* twin = into_.object(original.id);
    if (twin != nullptr && *twin == original) keep_outside_listeners(topic);
  }

  /// What heard the original, and was not copied, hears the copy too.
  void keep_outside_listeners(const std::string& topic) {
    for (const Part listener : into_.listeners_of(topic)) {
      if (copied_.find(into_.id_of(listener))) continue;
      for (Reaction reaction : into_.object(listener).on) {
        if (reaction.topic != topic) continue;
        reaction.topic = topics_[topic];
        edit_.level.objects.edit(listener.index).on.push_back(std::move(reaction));
      }
    }
  }

  void add_copy(Room room) {
    room.id = id_for(room.id);
    room.area = moved(room.area, by_);
    edit_.level.rooms.push_back(std::move(room));
  }

  void add_copy(Hallway hallway) {
    if (copied_.room(hallway.from) == nullptr || copied_.room(hallway.to) == nullptr) return;
    hallway.id = id_for(hallway.id);
    hallway.from = ids_[hallway.from];
    hallway.to = ids_[hallway.to];
    for (Tile& via : hallway.via) via = via + by_;
    edit_.level.hallways.push_back(std::move(hallway));
  }

  void add_copy(Object object) {
    if (object.type->starts && !into_.starts().empty()) return;
    object.id = id_for(object.id);
    if (object.place) object.place = moved(*object.place, by_);
    if (!object.ring.empty()) find_room_for(object);
    for (const std::string_view slot : slots_of(*object.type, Role::topic)) {
      set_name(object, slot, renamed(topics_, name_in(object, slot)));
    }
    for (Reaction& reaction : object.on) reaction.topic = renamed(topics_, reaction.topic);
    for (const std::string_view slot : slots_of(*object.type, Role::reference)) {
      if (!name_in(object, slot).empty()) set_name(object, slot, referent_for(slot, name_in(object, slot)));
    }
    edit_.level.objects.push_back(std::move(object));
  }

  std::string referent_for(std::string_view slot, const std::string& id) {
    if (copied_.object(id) != nullptr) return ids_[id];
    const Object* other = into_.object(id);
    return other != nullptr && (slot != teacher_slot || !other->type->lesson.empty()) ? id : "";
  }

  void find_room_for(Object& ring) {
    const Room* pointed_room = pointed_ ? into_.room_at(*pointed_) : nullptr;
    if (copied_.room(ring.ring) != nullptr) {
      ring.ring = ids_[ring.ring];
    } else if (pointed_room != nullptr) {
      ring.ring = pointed_room->id;
    } else if (into_.room(ring.ring) == nullptr) {
      ring.ring.clear();
      if (pointed_) ring.place = Rect{pointed_->x, pointed_->y};
    }
  }

  const LevelIndex& into_;
  LevelIndex copied_;
  Tile by_;
  std::optional<Tile> pointed_;
  Edit edit_;
  Names ids_, topics_;
  std::set<std::string> given_ids_, given_topics_, named_;
};

}  // namespace

Level copy_parts(const LevelIndex& index, std::span<const Part> parts, std::optional<Rect> paint) {
  const Level& level = index.level();
  Level copied{.width = level.width, .height = level.height};
  for (const Part part : with_contents(index, parts)) {
    if (part.is_object()) copied.objects.push_back(index.object(part));
    if (part.is_hallway()) copied.hallways.push_back(level.hallways[part.index]);
    if (part.is_room()) copied.rooms.push_back(level.rooms[part.index]);
  }
  for (const Tile tile : paint_with(index, parts, paint)) set_paint(copied, tile, paint_at(level, tile));
  copied.types = presets_used(level.types, copied.objects);
  return copied;
}

Edit paste(const LevelIndex& index, const Level& copied, Tile by, std::optional<Tile> pointed) {
  return Paster(index, copied, by, pointed).run();
}

Tile offset_to_centre(const Level& copied, Tile on) {
  const std::optional<Rect> box = content_box(copied);
  return box ? on - box->centre() : Tile{};
}

Tile offset_to_free_space(const LevelIndex& index, const Level& copied) {
  const std::optional<Rect> box = content_box(copied);
  if (!box) return {};
  const bool has_floor = !copied.rooms.empty() || !copied.tiles.empty();
  const auto is_free = [&](Tile by) {
    const Rect area = moved(*box, by);
    if (has_floor) {
      return area.x >= 0 && area.y >= 0 && index.parts_in(grown(area, 1)).empty() &&
             !has_painted_floor(index.level(), grown(area, 1));
    }
    const std::vector<Part> there = index.parts_in(area);
    return index.is_floor(area.centre()) && (there.empty() || !there.back().is_object());
  };
  constexpr int farthest = 64;
  for (int distance = 0; distance <= farthest; ++distance) {
    for (const Tile by : {Tile{distance, 0}, Tile{0, distance}, Tile{-distance, 0}, Tile{0, -distance}}) {
      if (is_free(by)) return by;
    }
  }
  return has_floor ? Tile{index.level().width + 1 - box->x, 0} : Tile{1, 1};
}

}  // namespace waydown::editor
