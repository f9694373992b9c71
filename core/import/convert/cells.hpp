#pragma once

#include "core/import/convert/conversion.hpp"

namespace waydown::import {

/// Calls `visit(kind, box)` for each cell that is not empty.
template <class Visit>
void for_each_cell(const SourceGrid& grid, Visit visit) {
  for (const auto& [area, cells, flips] : grid.patches) {
    std::size_t i = 0;
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x, ++i) {
        if (cells[i] == 0) continue;
        visit(cells[i], Box{x * grid.cell.x + grid.offset.x, y * grid.cell.y + grid.offset.y, grid.cell.x,
                            grid.cell.y});
      }
    }
  }
}

}  // namespace waydown::import
