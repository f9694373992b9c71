#include "editor/art/scene.hpp"

#include <algorithm>
#include <utility>

#include "editor/art/figures.hpp"
#include "editor/art/list_change.hpp"

namespace waydown::art {
namespace {

/// With more changes than this, starting afresh is no slower.
constexpr std::size_t most_changes_followed = 4096;

void renumber_all(Scene::Numbers& numbers, const ListChange& change) {
  for (std::uint32_t& number : numbers) number = change.new_number(number);
}

void renumber_all(AreaIndex& index, const ListChange& change) {
  if (change.shifted()) index.renumber([&](std::uint32_t number) { return change.new_number(number); });
}

/// The columns in which two rows of `tiles` differ.
std::optional<Rect> row_difference(std::string_view a, std::string_view b, int y) {
  if (a == b) return std::nullopt;
  const auto at = [](std::string_view row, int x) { return x < std::ssize(row) ? row[x] : ' '; };
  auto first = static_cast<int>(std::ranges::mismatch(a, b).in1 - a.begin());
  int last = static_cast<int>(std::max(a.size(), b.size())) - 1;
  while (first <= last && at(a, first) == at(b, first)) ++first;
  while (first <= last && at(a, last) == at(b, last)) --last;
  return first <= last ? std::optional(Rect{first, y, last - first + 1, 1}) : std::nullopt;
}

}  // namespace

Damage Scene::follow(const Level& level) {
  const ListChange rooms(level_.rooms, level.rooms);
  ListChange hallways(level_.hallways, level.hallways);
  ListChange objects(level_.objects, level.objects);
  const std::size_t changes = rooms.size() + hallways.size() + objects.size();
  if (!names_.empty() && changes > most_changes_followed) {
    clear();
    follow(level);
    return {.everything = true};
  }
  note_floor_damage(level);
  if (changes == 0) {
    level_.width = level.width;
    level_.height = level.height;
    level_.tiles = level.tiles;
    level_.art = level.art;
    level_.map_art = level.map_art;
    return std::exchange(damage_, {});
  }

  Numbers rerouted;
  Numbers rings;
  const auto note_users = [&](const Room& room) {
    const Name& name = names_[room.id];
    rerouted.insert(rerouted.end(), name.hallways_to_it.begin(), name.hallways_to_it.end());
    rings.insert(rings.end(), name.rings_on_it.begin(), name.rings_on_it.end());
  };
  for (const std::uint32_t i : rooms.removed()) note_users(level_.rooms[i]);
  for (const std::uint32_t i : rooms.added()) note_users(level.rooms[i]);
  hallways.touch(rerouted);
  objects.touch(rings);

  for (const std::uint32_t i : rooms.removed()) remove_room(i);
  for (const std::uint32_t i : hallways.removed()) remove_hallway(i);
  for (const std::uint32_t i : objects.removed()) remove_object(i);
  level_ = level;
  renumber(rooms, hallways, objects);
  for (const std::uint32_t i : rooms.added()) add_room(i);
  for (const std::uint32_t i : hallways.added()) add_hallway(i);
  for (const std::uint32_t i : objects.added()) add_object(i);
  return std::exchange(damage_, {});
}

void Scene::renumber(const ListChange& rooms, const ListChange& hallways, const ListChange& objects) {
  hallways.rearrange(hallway_legs_);
  objects.rearrange(placed_);
  if (!rooms.shifted() && !hallways.shifted() && !objects.shifted()) return;
  renumber_all(rooms_, rooms);
  renumber_all(legs_, hallways);
  renumber_all(objects_, objects);
  for (auto& [id, name] : names_) {
    renumber_all(name.rooms, rooms);
    renumber_all(name.hallways_to_it, hallways);
    renumber_all(name.objects, objects);
    renumber_all(name.rings_on_it, objects);
  }
  for (auto& [name, topic] : topics_) {
    renumber_all(topic.publishers, objects);
    renumber_all(topic.subscribers, objects);
  }
}

void Scene::clear() {
  level_ = {};
  names_.clear();
  topics_.clear();
  rooms_ = legs_ = objects_ = {};
  hallway_legs_.clear();
  placed_.clear();
}

void Scene::note_floor_damage(const Level& next) {
  const auto row = [](const Level& level, std::size_t y) {
    return y < level.tiles.size() ? std::string_view(level.tiles[y]) : std::string_view();
  };
  level_.tiles.for_each_change(next.tiles, [&](std::size_t y) {
    const auto changed = row_difference(row(level_, y), row(next, y), static_cast<int>(y));
    if (changed) damage_.floor.push_back(*changed);
  });
  const auto [narrow, wide] = std::minmax(level_.width, next.width);
  const auto [low, high] = std::minmax(level_.height, next.height);
  if (narrow != wide) damage_.floor.push_back({narrow, 0, wide - narrow, high});
  if (low != high) damage_.floor.push_back({0, low, wide, high - low});
}

const Room* Scene::room_named(const std::string& id) const {
  const auto name = names_.find(id);
  if (name == names_.end() || name->second.rooms.empty()) return nullptr;
  return &level_.rooms[std::ranges::min(name->second.rooms)];
}

void Scene::add_room(std::uint32_t number) {
  const Room& room = level_.rooms[number];
  names_[room.id].rooms.push_back(number);
  rooms_.insert({room.area, number});
  damage_.floor.push_back(room.area);
}

void Scene::remove_room(std::uint32_t number) {
  const Room& room = level_.rooms[number];
  std::erase(names_[room.id].rooms, number);
  rooms_.erase({room.area, number});
  damage_.floor.push_back(room.area);
}

void Scene::add_hallway(std::uint32_t number) {
  const Hallway& hallway = level_.hallways[number];
  for (const std::string* id : {&hallway.from, &hallway.to}) names_[*id].hallways_to_it.push_back(number);
  const Room* from = room_named(hallway.from);
  const Room* to = room_named(hallway.to);
  if (from == nullptr || to == nullptr) return;
  const std::vector<Tile> corners = hallway_corners(hallway, from->area, to->area);
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Rect leg = span_of(corners[i - 1], corners[i]);
    hallway_legs_[number].push_back(leg);
    legs_.insert({leg, number});
    damage_.floor.push_back(leg);
  }
}

void Scene::remove_hallway(std::uint32_t number) {
  const Hallway& hallway = level_.hallways[number];
  for (const std::string* id : {&hallway.from, &hallway.to}) std::erase(names_[*id].hallways_to_it, number);
  for (const Rect leg : std::exchange(hallway_legs_[number], {})) {
    legs_.erase({leg, number});
    damage_.floor.push_back(leg);
  }
}

void Scene::add_object(std::uint32_t number) {
  const Object& object = level_.objects[number];
  Placed& placed = placed_[number];
  placed = {.area = object.place, .layer = layer_of(object)};
  names_[object.id].objects.push_back(number);
  if (!object.ring.empty()) {
    names_[object.ring].rings_on_it.push_back(number);
    const Room* room = room_named(object.ring);
    placed.area = room != nullptr ? std::optional(room->area) : std::nullopt;
  }
  if (!placed.area) return;
  objects_.insert({*placed.area, number});
  damage_.objects.push_back(*placed.area);

  const auto join = [&](const std::string& name, std::vector<Topic*>& joined, Numbers Topic::*end) {
    if (name.empty()) return;
    Topic& topic = topics_[name];
    if (!(topic.*end).empty() && (topic.*end).back() == number) return;
    (topic.*end).push_back(number);
    joined.push_back(&topic);
  };
  join(object.publishes, placed.publishes, &Topic::publishers);
  for (const FieldDefinition& field : object.type->fields) {
    if (field.kind == FieldKind::topic) join(object.text(field.name), placed.publishes, &Topic::publishers);
  }
  for (const Reaction& reaction : object.on) join(reaction.topic, placed.hears, &Topic::subscribers);
}

void Scene::remove_object(std::uint32_t number) {
  const Object& object = level_.objects[number];
  const Placed placed = std::exchange(placed_[number], {});
  std::erase(names_[object.id].objects, number);
  if (!object.ring.empty()) std::erase(names_[object.ring].rings_on_it, number);
  if (!placed.area) return;
  objects_.erase({*placed.area, number});
  damage_.objects.push_back(*placed.area);
  for (Topic* topic : placed.publishes) std::erase(topic->publishers, number);
  for (Topic* topic : placed.hears) std::erase(topic->subscribers, number);
}

Floor Scene::floor(Rect window, bool hallways) const {
  // To Floor, a hallway's leg is as good as a narrow room.
  Level part{.width = level_.width, .height = level_.height, .tiles = level_.tiles};
  for (const AreaIndex::Entry& room : rooms_.find(window)) part.rooms.push_back({.area = room.area});
  if (hallways) {
    for (const AreaIndex::Entry& leg : legs_.find(window)) part.rooms.push_back({.area = leg.area});
  }
  return {part, window};
}

std::vector<AreaIndex::Entry> Scene::objects_in(Rect window) const {
  std::vector<AreaIndex::Entry> found = objects_.find(window);
  std::ranges::sort(found, {}, [&](const AreaIndex::Entry& entry) {
    return std::pair(placed_[entry.number].layer, entry.number);
  });
  return found;
}

std::span<const std::uint32_t> Scene::objects_named(const std::string& id) const {
  const auto name = names_.find(id);
  return name == names_.end() ? std::span<const std::uint32_t>() : name->second.objects;
}

}  // namespace waydown::art
