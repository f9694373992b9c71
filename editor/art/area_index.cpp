#include "editor/art/area_index.hpp"

#include <algorithm>

#include "core/level/layout.hpp"

namespace waydown::art {
namespace {

constexpr int cell_bits = 5;
constexpr std::int64_t most_cells_an_entry = 64;

Tile cell_of(Tile tile) { return {tile.x >> cell_bits, tile.y >> cell_bits}; }
Rect cells_of(Rect area) {
  return span_of(cell_of(area.corner()), cell_of({area.x + area.w - 1, area.y + area.h - 1}));
}
std::int64_t cell_count(Rect cells) { return std::int64_t{cells.w} * cells.h; }
std::uint64_t cell_key(Tile cell) {
  return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.y);
}

}  // namespace

Rect enclosing(Rect a, Rect b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.w, b.x + b.w) - x, std::max(a.y + a.h, b.y + b.h) - y};
}

template <class Change>
void AreaIndex::for_each_list(Rect area, Change change) {
  if (area.w <= 0 || area.h <= 0) return;
  const Rect cells = cells_of(area);
  if (cell_count(cells) > most_cells_an_entry) return change(sprawling_);
  for (int y = cells.y; y < cells.y + cells.h; ++y) {
    for (int x = cells.x; x < cells.x + cells.w; ++x) change(cells_[cell_key({x, y})]);
  }
}

void AreaIndex::insert(Entry entry) {
  for_each_list(entry.area, [&](std::vector<Entry>& list) { list.push_back(entry); });
}

void AreaIndex::erase(Entry entry) {
  for_each_list(entry.area, [&](std::vector<Entry>& list) { std::erase(list, entry); });
}

std::vector<AreaIndex::Entry> AreaIndex::find(Rect window) const {
  std::vector<Entry> found;
  if (window.w <= 0 || window.h <= 0) return found;
  for (const Entry& entry : sprawling_) {
    if (entry.area.overlaps(window)) found.push_back(entry);
  }
  // An entry in several cells is reported by the one that holds the first tile it shares with the window.
  const auto search = [&](std::uint64_t key, const std::vector<Entry>& list) {
    for (const Entry& entry : list) {
      if (!entry.area.overlaps(window)) continue;
      const Tile first{std::max(entry.area.x, window.x), std::max(entry.area.y, window.y)};
      if (cell_key(cell_of(first)) == key) found.push_back(entry);
    }
  };
  const Rect cells = cells_of(window);
  if (cell_count(cells) > std::ssize(cells_)) {
    for (const auto& [key, list] : cells_) search(key, list);
    return found;
  }
  for (int y = cells.y; y < cells.y + cells.h; ++y) {
    for (int x = cells.x; x < cells.x + cells.w; ++x) {
      if (const auto cell = cells_.find(cell_key({x, y})); cell != cells_.end())
        search(cell->first, cell->second);
    }
  }
  return found;
}

}  // namespace waydown::art
