#include "editor/model/edit/names.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/types/type.hpp"
#include "editor/model/edit/slots.hpp"

namespace waydown::editor {
namespace {

std::string_view without_number(std::string_view name) {
  const std::size_t dash = name.find_last_not_of("0123456789");
  const bool numbered = dash != std::string_view::npos && dash > 0 && dash + 1 < name.size();
  return numbered && name[dash] == '-' ? name.substr(0, dash) : name;
}

void replace_name(std::string& name, const std::string& from, const std::string& to) {
  if (name == from) name = to;
}

void rename_topic_in(Level& level, const LevelIndex& index, const std::string& from, const std::string& to) {
  for (const Part part : index.publishers_of(from)) {
    replace_names(level.objects.edit(part.index), Role::topic, from, to);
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

std::string unused_key_color(const LevelIndex& index) {
  for (const char* color : {"gold", "red", "blue", "green", "purple", "silver"}) {
    if (index.keys_of(color).empty()) return color;
  }
  return "gold";
}

std::string natural_topic(const Object& object, std::string_view slot) {
  const std::string topic = object.id + "." + occasion_of(*object.type, slot);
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
      replace_names(level.objects.edit(user.index), Role::reference, old_id, id);
    }
  }
  if (part.is_room()) level.rooms.edit(part.index).id = id;
  if (part.is_hallway()) level.hallways.edit(part.index).id = id;
  if (!part.is_object()) return level;

  level.objects.edit(part.index).id = id;
  for (const std::string_view slot : slots_of(*index.object(part).type, Role::topic)) {
    const std::string before = natural_topic(index.object(part), slot);
    const std::string after = natural_topic(level.objects[part.index], slot);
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

Level set_published_topic(const LevelIndex& index, Part part, std::string_view slot,
                          const std::string& topic) {
  const Object& object = index.object(part);
  const std::string& before = name_in(object, slot);
  const auto holds_it = [&](std::string_view each) { return name_in(object, each) == before; };
  const bool alone = index.publishers_of(before).size() == 1 &&
                     std::ranges::count_if(slots_of(*object.type, Role::topic), holds_it) == 1;
  const bool is_new = !topic.empty() && !is_game_topic(topic) && !topic_in_use(index, topic);
  if (alone && is_new && !is_game_topic(before)) return rename_topic(index, before, topic);
  Level level = index.level();
  set_name(level.objects.edit(part.index), slot, topic);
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
