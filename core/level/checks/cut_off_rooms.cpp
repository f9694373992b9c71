#include <algorithm>
#include <cstdlib>
#include <deque>
#include <unordered_map>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"

namespace waydown::checks {
namespace {

/// Stairs, or the like.
struct Passage {
  Rect from;
  Tile to;
};

std::vector<Passage> passages_of(const Level& level) {
  std::vector<Passage> passages;
  std::unordered_map<std::string_view, Tile> places;
  const RoomIndex rooms(level);
  for (const Object& object : level.objects) {
    for (const FieldDefinition& field : object.type->fields) {
      if (!field.destination) continue;
      if (places.empty()) {
        for (const Object& each : level.objects) {
          if (each.place) places.emplace(each.id, each.place->corner());
        }
      }
      const auto to = places.find(object.text(field.name));
      // One with no place may send the player from anywhere.
      const Rect from = intersection(area_of(object, rooms).value_or(level.bounds()), level.bounds());
      if (to != places.end()) passages.push_back({from, to->second});
    }
  }
  return passages;
}

/// The floor that is joined to a tile, also by stairs, whatever stands on it.
class JoinedFloor {
 public:
  JoinedFloor(const Floor& floor, const Level& level, Tile from)
      : floor_(floor), bounds_(level.bounds()), joined_(static_cast<std::size_t>(bounds_.w) * bounds_.h) {
    const std::vector<Passage> passages = passages_of(level);
    std::unordered_multimap<int, const Passage*> by_row;
    for (const Passage& passage : passages) {
      for (int y = passage.from.y; y < passage.from.y + passage.from.h; ++y) by_row.emplace(y, &passage);
    }
    for (seeds_.push_back(from); !seeds_.empty(); seeds_.pop_front()) {
      const Rect filled = fill_row(seeds_.front());
      if (filled.w == 0) continue;
      for (auto [at, end] = by_row.equal_range(filled.y); at != end; ++at) {
        if (at->second->from.overlaps(filled)) seeds_.push_back(at->second->to);
      }
    }
  }

  bool reaches(Rect area) const {
    area = intersection(area, bounds_);
    for (int y = area.y; y < area.y + area.h && area.w > 0; ++y) {
      const auto row = joined_.begin() + index({area.x, y});
      if (std::find(row, row + area.w, true) != row + area.w) return true;
    }
    return false;
  }

 private:
  int index(Tile tile) const { return tile.y * bounds_.w + tile.x; }
  bool is_new(Tile tile) const { return floor_.is_floor(tile) && !joined_[index(tile)]; }

  Rect fill_row(Tile seed) {
    if (!is_new(seed)) return {0, 0, 0, 0};
    int left = seed.x;
    int end = seed.x;
    while (is_new({left - 1, seed.y})) --left;
    while (is_new({end, seed.y})) ++end;
    std::fill(joined_.begin() + index({left, seed.y}), joined_.begin() + index({end, seed.y}), true);
    for (const int y : {seed.y - 1, seed.y + 1}) {
      bool in_run = false;
      for (int x = left; x < end; ++x) {
        const bool fresh = is_new({x, y});
        if (fresh && !in_run) seeds_.push_back({x, y});
        in_run = fresh;
      }
    }
    return {left, seed.y, end - left, 1};
  }

  const Floor& floor_;
  Rect bounds_;
  std::vector<bool> joined_;
  std::deque<Tile> seeds_;
};

void join_to_nearest_room(Level& level, const Room& room, Tile start) {
  const Floor floor(level);
  const JoinedFloor joined(floor, level, start);
  const auto distance = [&](const Room& other) {
    const Tile way = other.area.centre() - room.area.centre();
    return std::abs(way.x) + std::abs(way.y);
  };
  const Room* nearest = nullptr;
  for (const Room& other : level.rooms) {
    if ((nearest == nullptr || distance(other) < distance(*nearest)) && joined.reaches(other.area))
      nearest = &other;
  }
  if (nearest != nullptr) level.hallways.push_back({unused_id(level, "hallway"), nearest->id, room.id});
}

}  // namespace

void cut_off_rooms(Survey& survey) {
  const Level& level = survey.level;
  const auto first =
      std::ranges::find_if(level.objects, [](const Object& object) { return object.type->starts; });
  if (level.rooms.empty() || first == level.objects.end() || !first->place) return;
  const Tile from = first->place->corner();
  if (!survey.floor.is_floor(from)) return;
  const JoinedFloor joined(survey.floor, level, from);
  const bool any_joined =
      std::ranges::any_of(level.rooms, [&](const Room& room) { return joined.reaches(room.area); });
  for (const Room& room : level.rooms) {
    if (!room.area.overlaps(level.bounds()) || joined.reaches(room.area)) continue;
    Problem& problem = survey.warning("cut-off-room", room,
                                      label(room) + " is cut off: no floor leads to it from the start");
    if (!any_joined) continue;
    problem.fix = {"Add a hallway to the nearest room",
                   [room, from](Level& changed) { join_to_nearest_room(changed, room, from); }};
  }
}

}  // namespace waydown::checks
