#include "core/bus/area_index.hpp"

#include <algorithm>
#include <bit>

namespace waydown::detail {

std::vector<AreaIndex::Item>& AreaIndex::Grid::items_at(Key key) {
  const std::uint32_t found = known.find(key.hash(), [&](std::uint32_t i) { return cells[i].key == key; });
  if (found != IndexSet::none) return cells[found].items;
  if (cells.size() == cells.capacity()) drop_empty_cells();
  known.add(key.hash(), static_cast<std::uint32_t>(cells.size()));
  cells.push_back({key});
  cells.back().items.reserve(first_capacity);
  return cells.back().items;
}

void AreaIndex::Grid::drop_empty_cells() {
  const std::size_t dropped = std::erase_if(cells, [](const Cell& cell) { return cell.items.empty(); });
  cells.reserve(2 * cells.size());
  if (dropped == 0) return;
  known = {};
  for (std::uint32_t i = 0; i < cells.size(); ++i) known.add(cells[i].key.hash(), i);
}

template <class Visit>
void AreaIndex::for_each_cell(const Area& area, Visit visit) {
  if (area.w <= 0 || area.h <= 0) return;
  const auto shift = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(area.w, area.h) - 1)));
  auto grid = std::ranges::find(grids_, shift, &Grid::shift);
  if (grid == grids_.end()) grid = grids_.insert(grid, Grid{shift});
  const std::int64_t last_column = (std::int64_t{area.x} + area.w - 1) >> (shift + widening);
  const std::int64_t last_row = (std::int64_t{area.y} + area.h - 1) >> shift;
  for (std::int64_t row = area.y >> shift; row <= last_row; ++row) {
    for (std::int64_t column = std::int64_t{area.x} >> (shift + widening); column <= last_column; ++column)
      visit(grid->items_at(key_of(column, row)));
  }
}

void AreaIndex::insert(std::uint32_t id, const Area& area) {
  for_each_cell(area, [&](std::vector<Item>& items) { items.push_back({id, area}); });
}

void AreaIndex::erase(std::uint32_t id, const Area& area) {
  for_each_cell(area, [&](std::vector<Item>& items) {
    *std::ranges::find(items, id, &Item::id) = items.back();
    items.pop_back();
  });
}

}  // namespace waydown::detail
