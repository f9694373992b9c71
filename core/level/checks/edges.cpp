#include <algorithm>

#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/limits.hpp"

namespace waydown::checks {
namespace {

std::optional<QuickFix> grow_fix(Rect area) {
  const Tile end{area.x + area.w, area.y + area.h};
  if (area.x < 0 || area.y < 0 || std::max(end.x, end.y) > limits::max_side) return std::nullopt;
  return QuickFix{"Enlarge the level", [end](Level& level) {
                    level.width = std::max(level.width, end.x);
                    level.height = std::max(level.height, end.y);
                  }};
}

template <class Subject>
void report_edge(Survey& survey, const Subject& subject, const std::string& name, Rect area) {
  survey.warning("past-edge", subject, name + " reaches past the edge of the level, where all is wall").fix =
      grow_fix(area);
}

bool is_odd_tile(char c) { return c != '.' && c != '#' && c != ' '; }

void check_rows(Survey& survey) {
  const Level& level = survey.level;
  Rect floor{0, 0, 0, 0};
  for (int y = 0; y < static_cast<int>(level.tiles.size()); ++y) {
    const std::string& row = level.tiles[y];
    if (const std::size_t last = row.rfind('.'); last != std::string::npos) {
      floor = {0, 0, std::max(floor.w, static_cast<int>(last) + 1), y + 1};
    }
    const auto odd = std::ranges::find_if(row, is_odd_tile);
    if (odd == row.end()) continue;
    Problem& problem = survey.warning(
        "unknown-tile", level,
        fmt::format("row {} of tiles has characters other than '.', '#' and space; they change nothing", y));
    problem.at = Tile{static_cast<int>(odd - row.begin()), y};
    problem.fix = edit_fix("Change them to spaces", &Level::tiles, y,
                           [](std::string& changed) { std::ranges::replace_if(changed, is_odd_tile, ' '); });
  }
  if (!level.bounds().contains(floor)) report_edge(survey, level, "the floor in tiles", floor);
}

}  // namespace

void edges(Survey& survey) {
  const Rect bounds = survey.level.bounds();
  for (const Room& room : survey.level.rooms) {
    if (!bounds.contains(room.area)) report_edge(survey, room, label(room), room.area);
  }
  for (const Hallway& hallway : survey.level.hallways) {
    const auto outside = std::ranges::find_if(hallway.via, [&](Tile via) { return !bounds.contains(via); });
    if (outside != hallway.via.end()) report_edge(survey, hallway, label(hallway), {outside->x, outside->y});
  }
  check_rows(survey);
}

}  // namespace waydown::checks
