#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"

namespace waydown::checks {
namespace {

/// Rooms by the coarse cells that they touch.
class RoomGrid {
 public:
  explicit RoomGrid(const Level& level)
      : bounds_(level.bounds()), columns_(bounds_.w / cell + 1), cells_(columns_ * (bounds_.h / cell + 1)) {
    for (const Room& room : level.rooms) {
      for_cells(room.area, [&](std::vector<const Room*>& rooms) { rooms.push_back(&room); });
    }
  }

  /// A room on the hallway's way other than its ends. One that overlaps an end is part of that end's shape.
  std::pair<const Room*, Tile> third_room(const Hallway& hallway, const RoomIndex& index) {
    const std::vector<Tile> corners = hallway_corners(hallway, index);
    std::pair<const Room*, Tile> hit;
    for (std::size_t i = 1; i < corners.size() && hit.first == nullptr; ++i) {
      const Rect leg = span_of(corners[i - 1], corners[i]);
      const Rect from = index.find(hallway.from)->area;
      const Rect to = index.find(hallway.to)->area;
      for_cells(leg, [&](const std::vector<const Room*>& rooms) {
        work_left_ -= static_cast<long long>(rooms.size());
        for (const Room* room : rooms) {
          if (!room->area.overlaps(leg) || room->area.overlaps(from) || room->area.overlaps(to)) continue;
          if (hit.first == nullptr) hit = {room, intersection(room->area, leg).centre()};
        }
      });
    }
    return hit;
  }

 private:
  static constexpr int cell = 32;

  template <class Visit>
  void for_cells(Rect area, Visit visit) {
    area = intersection(area, bounds_);
    if (area.w == 0 || area.h == 0) return;
    for (int y = area.y / cell; y <= (area.y + area.h - 1) / cell; ++y) {
      for (int x = area.x / cell; x <= (area.x + area.w - 1) / cell && --work_left_ > 0; ++x) {
        visit(cells_[y * columns_ + x]);
      }
    }
  }

  Rect bounds_;
  int columns_;
  std::vector<std::vector<const Room*>> cells_;
  long long work_left_ = 100'000'000;  ///< runs out only when thousands of rooms are piled on one spot
};

}  // namespace

void crossings(Survey& survey) {
  if (survey.level.hallways.empty()) return;
  RoomGrid grid(survey.level);
  for (std::size_t i = 0; i < survey.level.hallways.size(); ++i) {
    const Hallway& hallway = survey.level.hallways[i];
    const auto [room, at] = grid.third_room(hallway, survey.rooms);
    if (room == nullptr) continue;
    Problem& problem =
        survey.warning("hallway-through-room", hallway, label(hallway) + " cuts through " + label(*room));
    problem.at = at;
    Hallway bent = hallway;
    bent.bend = hallway.bend == Bend::horizontal ? Bend::vertical : Bend::horizontal;
    if (grid.third_room(bent, survey.rooms).first != nullptr) continue;
    problem.fix = edit_fix("Bend it the other way", &Level::hallways, i,
                           [bend = bent.bend](Hallway& changed) { changed.bend = bend; });
  }
}

}  // namespace waydown::checks
