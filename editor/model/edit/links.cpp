#include "editor/model/edit/links.hpp"

#include <algorithm>

namespace waydown::editor {
namespace {

/// The first of its slots of this role that holds `name`.
std::string slot_holding(const Object& object, Role role, std::string_view name) {
  for (const std::string_view slot : slots_of(*object.type, role)) {
    if (name_in(object, slot) == name) return std::string(slot);
  }
  return {};
}

Link topic_link(const LevelIndex& index, Part source, Part target, std::size_t entry) {
  const Reaction& reaction = index.object(target).on[entry];
  return {source,
          target,
          {.name = reaction.action, .from = slot_holding(index.object(source), Role::topic, reaction.topic)},
          entry};
}

Link item_link(const LevelIndex& index, Part source, Part target, std::string_view item) {
  return {source,
          target,
          {Effect::Kind::unlock, slot_holding(index.object(target), Role::needed, item),
           slot_holding(index.object(source), Role::given, item)}};
}

/// A lesson or an `after` runs to the object that holds it; any other reference runs from it.
Link reference_link(Part holder, std::string_view slot, Part named) {
  if (slot == teacher_slot) return {named, holder, {.kind = Effect::Kind::teach}};
  if (slot == after_slot) return {named, holder, {.kind = Effect::Kind::precede}};
  return {holder, named, {.kind = Effect::Kind::lead, .from = std::string(slot)}};
}

/// Those by reference that have `part` at this end.
void add_references(const LevelIndex& index, Part part, Part Link::*end, std::size_t most,
                    std::vector<Link>& links) {
  const auto add = [&](const Link& link) {
    if (link.*end == part && links.size() < most) links.push_back(link);
  };
  const Object& object = index.object(part);
  for (const std::string_view slot : slots_of(*object.type, Role::reference)) {
    if (name_in(object, slot).empty()) continue;
    const std::optional<Part> named = index.find(name_in(object, slot));
    if (named && named->is_object() && *named != part) add(reference_link(part, slot, *named));
  }
  for (const Part user : index.users_of(object.id)) {
    if (links.size() >= most) return;
    if (!user.is_object() || user == part) continue;
    for (const std::string_view slot : slots_of(*index.object(user).type, Role::reference)) {
      if (name_in(index.object(user), slot) == object.id) add(reference_link(user, slot, part));
    }
  }
}

void remove_reaction(const LevelIndex& index, Level& level, const Link& link) {
  std::vector<Reaction>& on = level.objects.edit(link.target.index).on;
  const std::string topic = on[link.reaction].topic;
  on.erase(on.begin() + static_cast<std::ptrdiff_t>(link.reaction));
  if (index.listeners_of(topic).size() > 1 || std::ranges::count(on, topic, &Reaction::topic) > 0) return;
  for (const Part part : index.publishers_of(topic))
    replace_names(level.objects.edit(part.index), Role::topic, topic, {});
}

}  // namespace

std::vector<Link> links_from(const LevelIndex& index, Part source, std::size_t most) {
  std::vector<Link> links;
  for (const std::string_view topic : names_in(index.object(source), Role::topic)) {
    for (const Part target : index.listeners_of(topic)) {
      const std::vector<Reaction>& on = index.object(target).on;
      for (std::size_t i = 0; i < on.size(); ++i) {
        if (links.size() == most) return links;
        if (on[i].topic == topic) links.push_back(topic_link(index, source, target, i));
      }
    }
  }
  for (const std::string_view item : names_in(index.object(source), Role::given)) {
    for (const Part target : index.locks_of(item)) {
      if (links.size() == most) return links;
      links.push_back(item_link(index, source, target, item));
    }
  }
  add_references(index, source, &Link::source, most, links);
  return links;
}

std::vector<Link> links_to(const LevelIndex& index, Part target, std::size_t most) {
  std::vector<Link> links;
  add_references(index, target, &Link::target, most, links);
  const Object& to = index.object(target);
  for (std::size_t i = 0; i < to.on.size(); ++i) {
    for (const Part source : index.publishers_of(to.on[i].topic)) {
      if (links.size() == most) return links;
      links.push_back(topic_link(index, source, target, i));
    }
  }
  for (const std::string_view item : names_in(to, Role::needed)) {
    for (const Part source : index.keys_of(item)) {
      if (links.size() == most) return links;
      links.push_back(item_link(index, source, target, item));
    }
  }
  return links;
}

bool is_one_of_many(const LevelIndex& index, const Link& link) {
  if (link.effect.kind != Effect::Kind::unlock) return false;
  const std::string& item = index.object(link.target).text(link.effect.name);
  return index.keys_of(item).size() > 1 && index.locks_of(item).size() > 1;
}

Level unwire(const LevelIndex& index, const Link& link) {
  Level level = index.level();
  switch (link.effect.kind) {
    case Effect::Kind::action: remove_reaction(index, level, link); break;
    case Effect::Kind::unlock: set_name(level.objects.edit(link.target.index), link.effect.name, {}); break;
    case Effect::Kind::lead: set_name(level.objects.edit(link.source.index), link.effect.from, {}); break;
    case Effect::Kind::teach: level.objects.edit(link.target.index).taught_by.clear(); break;
    case Effect::Kind::precede: level.objects.edit(link.target.index).after.clear(); break;
  }
  return level;
}

}  // namespace waydown::editor
