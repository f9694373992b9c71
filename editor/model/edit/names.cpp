#include "editor/model/edit/names.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/vocabulary.hpp"

namespace waydown::editor {
namespace {

std::string_view without_number(std::string_view name) {
  const std::size_t dash = name.find_last_not_of("0123456789");
  const bool numbered = dash != std::string_view::npos && dash > 0 && dash + 1 < name.size();
  return numbered && name[dash] == '-' ? name.substr(0, dash) : name;
}

std::string_view event_word(const Object& object) {
  switch (object.type) {
    case ObjectType::button: return "pressed";
    case ObjectType::key:
    case ObjectType::treasure: return "taken";
    case ObjectType::door: return "unlocked";
    case ObjectType::chest: return "opened";
    case ObjectType::monster: return "bumped";
    case ObjectType::announcer: return "spoke";
    case ObjectType::trigger: return "entered";
    default: return "reached";
  }
}

void replace_name(std::string& name, const std::string& from, const std::string& to) {
  if (name == from) name = to;
}

void rename_topic_in(Level& level, const LevelIndex& index, const std::string& from, const std::string& to) {
  for (const Part part : index.publishers_of(from)) {
    Object& object = level.objects.edit(part.index);
    replace_name(object.publishes, from, to);
    replace_name(object.publishes_up, from, to);
  }
  for (const Part part : index.listeners_of(from)) {
    for (Reaction& reaction : level.objects.edit(part.index).on) replace_name(reaction.topic, from, to);
  }
}

}  // namespace

std::string numbered_name(std::string_view like, const std::function<bool(const std::string&)>& taken) {
  const auto name = [stem = std::string(without_number(like))](std::size_t number) {
    return stem + "-" + std::to_string(number);
  };
  // Doubling, then halving, finds a free number among thousands in a few steps.
  std::size_t used = 0;
  std::size_t unused = 1;
  for (; taken(name(unused)); unused *= 2) used = unused;
  while (unused - used > 1) {
    const std::size_t middle = (used + unused) / 2;
    (taken(name(middle)) ? used : unused) = middle;
  }
  return name(unused);
}

std::string fresh_id(const LevelIndex& index, std::string_view like) {
  return numbered_name(like, [&](const std::string& id) { return index.find(id).has_value(); });
}

std::string natural_topic(const Object& object, bool going_up) {
  const std::string topic = object.id + "." + std::string(going_up ? "released" : event_word(object));
  return is_game_topic(topic) ? "the-" + topic : topic;
}

bool topic_in_use(const LevelIndex& index, std::string_view topic) {
  return !index.publishers_of(topic).empty() || !index.listeners_of(topic).empty();
}

std::string fresh_topic(const LevelIndex& index, const std::string& wanted) {
  if (!topic_in_use(index, wanted)) return wanted;
  return numbered_name(wanted, [&](const std::string& topic) { return topic_in_use(index, topic); });
}

std::string id_objection(const LevelIndex& index, Part part, std::string_view id) {
  if (trim(id).empty()) return "An id cannot be empty.";
  const std::optional<Part> holder = index.find(id);
  return holder && *holder != part ? "Something else has this id." : "";
}

Level rename_id(const LevelIndex& index, Part part, const std::string& id) {
  Level level = index.level();
  const std::string& old_id = index.id_of(part);
  for (const Part user : index.users_of(old_id)) {
    if (user.is_hallway()) {
      replace_name(level.hallways.edit(user.index).from, old_id, id);
      replace_name(level.hallways.edit(user.index).to, old_id, id);
    } else {
      replace_name(level.objects.edit(user.index).ring, old_id, id);
      replace_name(level.objects.edit(user.index).taught_by, old_id, id);
    }
  }
  if (part.is_room()) level.rooms.edit(part.index).id = id;
  if (part.is_hallway()) level.hallways.edit(part.index).id = id;
  if (!part.is_object()) return level;

  level.objects.edit(part.index).id = id;
  for (const bool going_up : {false, true}) {
    const std::string before = natural_topic(index.object(part), going_up);
    const std::string after = natural_topic(level.objects[part.index], going_up);
    const std::span<const Part> publishers = index.publishers_of(before);
    if (publishers.size() == 1 && publishers.front() == part && !topic_in_use(index, after)) {
      rename_topic_in(level, index, before, after);
    }
  }
  return level;
}

Level rename_topic(const LevelIndex& index, const std::string& from, const std::string& to) {
  Level level = index.level();
  rename_topic_in(level, index, from, to);
  return level;
}

Level set_published_topic(const LevelIndex& index, Part part, bool going_up, const std::string& topic) {
  const auto field = going_up ? &Object::publishes_up : &Object::publishes;
  const Object& object = index.object(part);
  const bool alone =
      index.publishers_of(object.*field).size() == 1 && object.publishes != object.publishes_up;
  const bool is_new = !topic.empty() && !is_game_topic(topic) && !topic_in_use(index, topic);
  if (alone && is_new && !is_game_topic(object.*field)) return rename_topic(index, object.*field, topic);
  Level level = index.level();
  level.objects.edit(part.index).*field = topic;
  return level;
}

std::vector<std::string> complete_topic(const LevelIndex& index, std::string_view typed, TopicUse use,
                                        std::size_t most) {
  std::vector<std::string> found;
  const auto offer = [&](const std::string& topic) {
    if (found.size() == most || topic == typed || (use == TopicUse::publish && is_game_topic(topic))) return;
    if (std::find(found.begin(), found.end(), topic) == found.end()) found.push_back(topic);
  };
  const LevelIndex::PartsByName own = {{"game.level_started", {}}, {"game.tick", {}}};
  // A listener's own half-typed topic is among those heard, so only publishers are offered those.
  const auto* second = use == TopicUse::hear ? &own : &index.published();
  const auto* first = use == TopicUse::hear ? &index.published() : &index.heard();
  for (const auto* topics : {first, second}) {
    for (auto at = topics->lower_bound(typed);
         at != topics->end() && at->first.starts_with(typed) && found.size() < most; ++at) {
      offer(at->first);
    }
  }
  for (const auto* topics : {first, second}) {
    for (auto at = topics->begin(); at != topics->end() && found.size() < most; ++at) {
      if (contains_any_case(at->first, typed)) offer(at->first);
    }
  }
  return found;
}

}  // namespace waydown::editor
