#include "editor/model/edit/counting.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "editor/art/list_change.hpp"
#include "editor/model/edit/names.hpp"
#include "editor/model/edit/slots.hpp"

namespace waydown::editor {
namespace {

using TopicCounts = std::map<std::string_view, int>;

const FieldDefinition* any_counting_field(const Type& type) {
  const auto found = std::ranges::find_if(
      type.fields, [](const FieldDefinition& field) { return !field.counts_wires.empty(); });
  return found == type.fields.end() ? nullptr : &*found;
}

int wires_to(const LevelIndex& index, const Object& counter, const FieldDefinition& field,
             const TopicCounts& gained = {}) {
  int wires = 0;
  for (const Reaction& reaction : counter.on) {
    if (reaction.action != field.counts_wires) continue;
    wires += static_cast<int>(index.publishers_of(reaction.topic).size());
    if (const auto more = gained.find(reaction.topic); more != gained.end()) wires += more->second;
  }
  return std::clamp(wires, field.least, field.most);
}

void follow_count(const LevelIndex& before, const Object& was, Level& after, std::size_t now,
                  const TopicCounts& gained) {
  const TypeRef type = after.objects[now].type;
  for (const FieldDefinition& field : type->fields) {
    const int count = was.number(field.name);
    if (field.counts_wires.empty() || after.objects[now].number(field.name) != count) continue;
    const int wires = wires_to(before, after.objects[now], field, gained);
    if (count == wires_to(before, was, field) && count != wires)
      after.objects.edit(now).set(field.name, wires);
  }
}

bool is_defeat(const Object& object, std::string_view topic) {
  return std::ranges::any_of(object.type->fields, [&](const FieldDefinition& field) {
    return field.kind == FieldKind::topic && object.text(field.name) == topic &&
           holds_at_first(field.wired_if, object);
  });
}

bool hears_defeats(const LevelIndex& index, const Reaction& reaction) {
  const std::span<const Part> sources = index.publishers_of(reaction.topic);
  return !sources.empty() && std::ranges::all_of(sources, [&](Part source) {
    return is_defeat(index.object(source), reaction.topic);
  });
}

/// How many objects before `first` bring this action to `target` by their defeat.
std::ptrdiff_t defeats_before(const LevelIndex& index, const Object& target, const std::string& action,
                              std::size_t first) {
  std::ptrdiff_t count = 0;
  for (const Reaction& reaction : target.on) {
    if (reaction.action != action || !hears_defeats(index, reaction)) continue;
    count += std::ranges::count_if(index.publishers_of(reaction.topic),
                                   [&](Part source) { return source.index < first; });
  }
  return count;
}

/// The counter of defeats that already brings this action to `target`.
std::optional<Part> counter_behind(const LevelIndex& index, const Object& target, const std::string& action) {
  for (const Reaction& reaction : target.on) {
    const std::span<const Part> sources = index.publishers_of(reaction.topic);
    if (reaction.action != action || sources.size() != 1) continue;
    const Object& counter = index.object(sources.front());
    const auto counts_defeats = [&](const Reaction& each) { return hears_defeats(index, each); };
    if (any_counting_field(*counter.type) != nullptr && !counter.on.empty() &&
        std::ranges::all_of(counter.on, counts_defeats)) {
      return sources.front();
    }
  }
  return std::nullopt;
}

/// A free tile of wall near `target`, where a counter is in sight and out of the way.
std::optional<Rect> wall_near(const LevelIndex& index, Part target) {
  const std::optional<Rect> area = index.area_of(target);
  for (int distance = 1; area && distance <= 32; ++distance) {
    for (int dy = -distance; dy <= distance; ++dy) {
      for (const int sign : {1, -1}) {
        const Tile tile = area->corner() + Tile{sign * (distance - std::abs(dy)), dy};
        if (index.level().bounds().contains(tile) && !index.is_floor(tile) && index.parts_at(tile).empty())
          return Rect{tile.x, tile.y};
      }
    }
  }
  return std::nullopt;
}

Object new_counter(const LevelIndex& index, Part target) {
  const TypeRef& type = *std::ranges::find_if(
      builtin_types(), [](const TypeRef& each) { return any_counting_field(*each) != nullptr; });
  Object counter{.id = fresh_id(index, type->name), .type = type, .place = wall_near(index, target)};
  counter.publishes = fresh_topic(index, natural_topic(counter, publishes_slot));
  return counter;
}

Level gather_wires(const LevelIndex& index, Part target, const std::string& action) {
  Level level = index.level();
  const auto is_direct = [&](const Reaction& reaction) {
    return reaction.action == action && hears_defeats(index, reaction);
  };
  std::vector<Reaction> direct;
  std::ranges::copy_if(index.object(target).on, std::back_inserter(direct), is_direct);
  if (direct.empty() || action.empty() || any_counting_field(*index.object(target).type) != nullptr)
    return level;
  const std::optional<Part> known = counter_behind(index, index.object(target), action);
  if (!known && direct.size() == 1 && index.publishers_of(direct[0].topic).size() == 1) return level;

  Object counter = known ? index.object(*known) : new_counter(index, target);
  const FieldDefinition& field = *any_counting_field(*counter.type);
  for (const Reaction& reaction : direct) {
    if (std::ranges::count(counter.on, reaction.topic, &Reaction::topic) > 0) continue;
    counter.on.push_back({.topic = reaction.topic, .action = field.counts_wires});
  }
  std::vector<Reaction>& on = level.objects.edit(target.index).on;
  std::erase_if(on, is_direct);
  if (known) {
    level.objects.edit(known->index) = std::move(counter);
    return level;
  }
  on.push_back(direct.front());
  on.back().topic = counter.publishes;
  counter.set(field.name, wires_to(index, counter, field));
  level.objects.push_back(std::move(counter));
  return level;
}

}  // namespace

const FieldDefinition* counting_field(const Type& type, std::string_view action) {
  const auto found = std::ranges::find(type.fields, action, &FieldDefinition::counts_wires);
  return action.empty() || found == type.fields.end() ? nullptr : &*found;
}

void follow_wire_counts(const LevelIndex& before, Level& after) {
  // This copy keeps the names in `gained` alive while counters are edited.
  const SharedList<Object> objects = after.objects;
  const art::ListChange change(before.level().objects, objects);
  TopicCounts gained;
  for (const std::uint32_t i : change.removed()) {
    for (const std::string_view topic : names_in(before.level().objects[i], Role::topic)) --gained[topic];
  }
  for (const std::uint32_t i : change.added()) {
    for (const std::string_view topic : names_in(objects[i], Role::topic)) ++gained[topic];
  }
  for (const std::uint32_t i : change.added()) {
    const Object* was =
        any_counting_field(*objects[i].type) != nullptr ? before.object(objects[i].id) : nullptr;
    if (was != nullptr) follow_count(before, *was, after, i, gained);
  }
  for (const auto& [topic, more] : gained) {
    if (more == 0) continue;
    for (const Part listener : before.listeners_of(topic)) {
      if (std::ranges::binary_search(change.removed(), listener.index)) continue;
      follow_count(before, before.object(listener), after, change.new_number(listener.index), gained);
    }
  }
}

void gather_defeats(Level& level, Part target, const std::string& action) {
  level = gather_wires(LevelIndex(level), target, action);
}

void gather_copied_defeats(Level& level, std::size_t first) {
  std::set<std::string> defeats;
  for (std::size_t i = first; i < level.objects.size(); ++i) {
    for (const std::string_view topic : names_in(level.objects[i], Role::topic)) {
      if (is_defeat(level.objects[i], topic)) defeats.emplace(topic);
    }
  }
  if (defeats.empty()) return;
  LevelIndex index(level);
  std::set<std::pair<Part, std::string>> wired;
  for (const std::string& topic : defeats) {
    for (const Part listener : index.listeners_of(topic)) {
      // What came with them is wired as its designer meant.
      if (listener.index >= first) continue;
      const Object& target = index.object(listener);
      for (const Reaction& reaction : target.on) {
        if (reaction.topic == topic && defeats_before(index, target, reaction.action, first) <= 1)
          wired.emplace(listener, reaction.action);
      }
    }
  }
  for (const auto& [target, action] : wired) index.follow(gather_wires(index, target, action));
  level = index.level();
}

}  // namespace waydown::editor
