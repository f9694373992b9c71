#include "editor/art/scene.hpp"

#include <algorithm>
#include <utility>

#include "editor/art/figures.hpp"

namespace waydown::art {
namespace {

/// With more changes than this, starting afresh is no slower.
constexpr std::size_t most_changes_followed = 4096;

template <class T>
Scene::Numbers changed_numbers(const SharedList<T>& before, const SharedList<T>& after) {
  Scene::Numbers numbers;
  before.for_each_change(after, [&](std::size_t i) { numbers.push_back(static_cast<std::uint32_t>(i)); });
  return numbers;
}

void sort_without_repeats(Scene::Numbers& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

template <class Visitor>
void for_each_below(const Scene::Numbers& numbers, std::size_t limit, Visitor visit) {
  for (const std::uint32_t number : numbers) {
    if (number < limit) visit(number);
  }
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
  const Numbers rooms = changed_numbers(level_.rooms, level.rooms);
  Numbers hallways = changed_numbers(level_.hallways, level.hallways);
  Numbers objects = changed_numbers(level_.objects, level.objects);
  if (!names_.empty() && rooms.size() + hallways.size() + objects.size() > most_changes_followed) {
    clear();
    follow(level);
    return {.everything = true};
  }
  note_floor_damage(level);
  if (rooms.empty() && hallways.empty() && objects.empty()) {
    level_.width = level.width;
    level_.height = level.height;
    level_.tiles = level.tiles;
    return std::exchange(damage_, {});
  }

  for (const Level* side : {&std::as_const(level_), &level}) {
    for_each_below(rooms, side->rooms.size(), [&](std::uint32_t room) {
      const Name& name = names_[side->rooms[room].id];
      hallways.insert(hallways.end(), name.hallways_to_it.begin(), name.hallways_to_it.end());
      objects.insert(objects.end(), name.rings_on_it.begin(), name.rings_on_it.end());
    });
  }
  sort_without_repeats(hallways);
  sort_without_repeats(objects);

  for_each_below(rooms, level_.rooms.size(), [&](std::uint32_t i) { remove_room(i); });
  for_each_below(hallways, level_.hallways.size(), [&](std::uint32_t i) { remove_hallway(i); });
  for_each_below(objects, level_.objects.size(), [&](std::uint32_t i) { remove_object(i); });
  level_ = level;
  hallway_legs_.resize(level.hallways.size());
  placed_.resize(level.objects.size());
  for_each_below(rooms, level_.rooms.size(), [&](std::uint32_t i) { add_room(i); });
  for_each_below(hallways, level_.hallways.size(), [&](std::uint32_t i) { add_hallway(i); });
  for_each_below(objects, level_.objects.size(), [&](std::uint32_t i) { add_object(i); });
  return std::exchange(damage_, {});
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
  join(object.publishes_up, placed.publishes, &Topic::publishers);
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
