#include "core/bus/area_index.hpp"

#include <algorithm>
#include <bit>

namespace waydown::detail {

template <class Visit>
void AreaIndex::for_each_cell(const Area& area, Visit visit) {
  if (area.w <= 0 || area.h <= 0) return;
  const auto shift = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(area.w, area.h) - 1)));
  auto grid = std::ranges::find(grids_, shift, &Grid::shift);
  if (grid == grids_.end()) grid = grids_.insert(grid, Grid{shift, {}});
  const std::int64_t last_column = (std::int64_t{area.x} + area.w - 1) >> (shift + widening);
  const std::int64_t last_row = (std::int64_t{area.y} + area.h - 1) >> shift;
  for (std::int64_t row = area.y >> shift; row <= last_row; ++row) {
    for (std::int64_t column = std::int64_t{area.x} >> (shift + widening); column <= last_column; ++column)
      visit(*grid, key(column, row));
  }
}

void AreaIndex::insert(std::uint32_t id, const Area& area) {
  for_each_cell(area, [&](Grid& grid, std::uint64_t cell) { grid.cells[cell].push_back({id, area}); });
}

void AreaIndex::erase(std::uint32_t id, const Area& area) {
  for_each_cell(area, [&](Grid& grid, std::uint64_t cell) {
    std::vector<Item>& items = grid.cells.at(cell);
    *std::ranges::find(items, id, &Item::id) = items.back();
    items.pop_back();
    if (items.empty()) grid.cells.erase(cell);
  });
}

}  // namespace waydown::detail
