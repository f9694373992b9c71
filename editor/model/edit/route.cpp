#include "editor/model/edit/route.hpp"

namespace waydown::editor {
namespace {

char route_letter(Tile step) {
  if (step.x != 0) return step.x > 0 ? 'R' : 'L';
  return step.y > 0 ? 'D' : step.y < 0 ? 'U' : 'W';
}

}  // namespace

std::vector<Tile> route_tiles(Tile home, std::string_view route) {
  std::vector<Tile> tiles = {home};
  for (const char letter : route) {
    const Tile step{letter == 'R' ? 1 : letter == 'L' ? -1 : 0, letter == 'D' ? 1 : letter == 'U' ? -1 : 0};
    tiles.push_back(tiles.back() + step);
  }
  return tiles;
}

std::string route_along(const std::vector<Tile>& path) {
  std::string route;
  for (std::size_t i = 1; i < path.size(); ++i) route += route_letter(path[i] - path[i - 1]);
  if (path.empty() || path.back() == path.front()) return route;
  for (std::size_t i = path.size() - 1; i > 0; --i) route += route_letter(path[i - 1] - path[i]);
  return route;
}

}  // namespace waydown::editor
