#include "editor/model/edit/generator.hpp"

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "editor/model/edit/bounds.hpp"

namespace waydown::editor {
namespace {

/// Rooms lie one to a cell of a coarse grid, and only neighbours are joined, so no hallway cuts a third room.
struct RoomPlan {
  std::vector<Tile> cells;
  std::vector<std::pair<std::size_t, std::size_t>> joins;
  std::size_t farthest = 0;
};

/// The standard distributions differ between libraries; the engine does not.
int roll(std::mt19937& dice, int least, int most) {
  return least + static_cast<int>(dice() % static_cast<unsigned>(most - least + 1));
}

RoomPlan plan_rooms(std::mt19937& dice, const GeneratorOptions& options) {
  RoomPlan plan{.cells = {{0, 0}}};
  std::vector<int> depth = {0};
  std::vector<std::pair<std::size_t, std::size_t>> spare;
  // Sideways steps are twice as likely, since screens are wide.
  constexpr Tile steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}};
  for (int tries = 0; static_cast<int>(plan.cells.size()) < options.rooms; ++tries) {
    const std::size_t added = plan.cells.size();
    const std::size_t from = roll(dice, 0, static_cast<int>(added) - 1);
    const Tile cell = plan.cells[from] + steps[roll(dice, 0, 5)];
    if (std::find(plan.cells.begin(), plan.cells.end(), cell) != plan.cells.end()) continue;
    const std::size_t spare_before = spare.size();
    for (std::size_t other = 0; other < added; ++other) {
      const Tile gap = plan.cells[other] - cell;
      if (other != from && gap.x * gap.x + gap.y * gap.y == 1) spare.emplace_back(other, added);
    }
    // While loops are lacking, hold out for a cell that closes one, or for a corner that the next can close.
    const bool in_line = cell.x == 0 ? plan.cells.back().x == 0 : cell.y == 0 && plan.cells.back().y == 0;
    const bool helps = spare.size() > spare_before || (added == 2 && !in_line);
    if (!helps && added > 1 && static_cast<int>(spare.size()) < options.loops && tries < 200) continue;
    tries = 0;
    plan.cells.push_back(cell);
    plan.joins.emplace_back(from, added);
    depth.push_back(depth[from] + 1);
    if (depth.back() >= depth[plan.farthest]) plan.farthest = added;
  }
  for (int loop = 0; loop < options.loops && !spare.empty(); ++loop) {
    const auto chosen = spare.begin() + roll(dice, 0, static_cast<int>(spare.size()) - 1);
    plan.joins.push_back(*chosen);
    spare.erase(chosen);
  }
  return plan;
}

}  // namespace

Level generate_level(GeneratorOptions options) {
  options.rooms = std::clamp(options.rooms, 2, GeneratorOptions::most_rooms);
  options.largest_room =
      std::clamp(options.largest_room, GeneratorOptions::least_room_size, GeneratorOptions::most_room_size);
  std::mt19937 dice(static_cast<unsigned>(options.seed));
  const RoomPlan plan = plan_rooms(dice, options);

  Level level;
  const int pitch = options.largest_room + 4;
  const int smallest = std::max(GeneratorOptions::least_room_size, options.largest_room / 2 + 1);
  for (const Tile cell : plan.cells) {
    const int w = roll(dice, smallest, options.largest_room);
    const int h = roll(dice, smallest, options.largest_room);
    level.rooms.push_back({.id = "room-" + std::to_string(level.rooms.size() + 1),
                           .area = {cell.x * pitch - w / 2, cell.y * pitch - h / 2, w, h}});
  }
  for (const auto& [from, to] : plan.joins) {
    level.hallways.push_back({.id = "hallway-" + std::to_string(level.hallways.size() + 1),
                              .from = level.rooms[from].id,
                              .to = level.rooms[to].id});
  }
  const Tile goal = level.rooms[plan.farthest].area.centre();
  level.objects.push_back({.id = "start", .type = "start", .place = Rect{0, 0}});
  level.objects.push_back({.id = "waydown-1", .type = "waydown", .place = Rect{goal.x, goal.y}});
  const Rect frame = grown(*content_box(level), 2);
  return reframe(std::move(level), frame);
}

}  // namespace waydown::editor
