#pragma once

#include <cstdint>
#include <vector>

#include "core/bus/index_set.hpp"
#include "waydown/bus.hpp"

namespace waydown::detail {

/// Finds the areas that cover a spot, in a time that does not depend on how many lie elsewhere. Each area is
/// filed in the finest grid whose cells are as high as it is large, where it touches four cells at most.
class AreaIndex {
 public:
  void insert(std::uint32_t id, const Area& area);
  void erase(std::uint32_t id, const Area& area);

  template <class Visit>
  void for_each_at(Spot spot, Visit visit) const {
    for (const Grid& grid : grids_) {
      const Key key = key_of(std::int64_t{spot.x} >> (grid.shift + widening), spot.y >> grid.shift);
      const std::uint32_t cell =
          grid.known.find(key.hash(), [&](std::uint32_t i) { return grid.cells[i].key == key; });
      if (cell == IndexSet::none) continue;
      for (const Item& item : grid.cells[cell].items) {
        if (covers(item.area, spot)) visit(item.id);
      }
    }
  }

 private:
  /// A cell is 2 to this power times as wide as it is high. Neighbours then share one list, and filing the
  /// areas of a large level waits on far fewer cache misses.
  static constexpr int widening = 6;
  static constexpr std::size_t first_capacity = 4;

  struct Item {
    std::uint32_t id;
    Area area;
  };
  struct Key {
    std::uint32_t column, row;

    bool operator==(const Key&) const = default;
    std::uint32_t hash() const { return hash_of({column, row}); }
  };
  struct Cell {
    Key key;
    std::vector<Item> items;
  };
  struct Grid {
    int shift;  ///< A cell's height is 2 to this power.
    std::vector<Cell> cells;
    IndexSet known;

    std::vector<Item>& items_at(Key key);
    void drop_empty_cells();
  };

  static Key key_of(std::int64_t column, std::int64_t row) {
    return {static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(row)};
  }
  static bool covers(const Area& area, Spot spot) {
    return spot.x >= area.x && spot.y >= area.y && std::int64_t{spot.x} - area.x < area.w &&
           std::int64_t{spot.y} - area.y < area.h;
  }
  template <class Visit>
  void for_each_cell(const Area& area, Visit visit);

  std::vector<Grid> grids_;
};

}  // namespace waydown::detail
