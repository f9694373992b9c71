#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/level/layout.hpp"
#include "core/proof/model/wiring.hpp"

namespace waydown::proof {

/// The floor, and which actors cover each tile: the prover's table in place of the bus's areas.
class Board {
 public:
  Board(const Level& level, const Cast& cast);

  Rect bounds() const { return bounds_; }
  bool is_floor(Tile tile) const { return floor_.is_floor(tile); }
  std::size_t tile_count() const { return first_.size() - 1; }
  /// For a tile inside the level.
  std::size_t index_of(Tile tile) const { return static_cast<std::size_t>(tile.y) * bounds_.w + tile.x; }
  std::span<const std::uint32_t> fixed_at(Tile tile) const {
    const std::size_t index = index_of(tile);
    return {fixed_.data() + first_[index], fixed_.data() + first_[index + 1]};
  }
  /// The actors that are not in the table, because they move or because it is full.
  const Indexes& unlisted() const { return unlisted_; }

 private:
  Rect bounds_;
  Floor floor_;
  Indexes first_;  ///< by tile: where its actors begin in `fixed_`
  Indexes fixed_;
  Indexes unlisted_;
};

/// A set of the level's tiles.
class TileSet {
 public:
  explicit TileSet(const Board& board) : board_(&board), tiles_(board.tile_count()) {}

  const Board& board() const { return *board_; }
  void add(Tile tile) { tiles_[board_->index_of(tile)] = 1; }
  bool has(Tile tile) const { return tiles_[board_->index_of(tile)] != 0; }
  bool has_any(Rect area) const;
  /// Whether it has a tile of the area, or one from which a step leads into it.
  bool adjoins(Rect area) const;

 private:
  const Board* board_;
  std::vector<std::uint8_t> tiles_;
};

}  // namespace waydown::proof
