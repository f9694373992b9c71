#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "core/play/rules/compiled_level.hpp"
#include "core/proof/model/moves.hpp"
#include "core/proof/model/question.hpp"
#include "core/proof/search/budget.hpp"

namespace waydown::proof {

/// A tile that the player can stand on, numbered row by row.
using Spot = std::uint32_t;
inline constexpr Spot no_spot = UINT32_MAX;

struct FloorTooLarge : std::bad_alloc {};

/// The floor, and which objects cover each tile of it: the prover's table in place of the bus's areas.
/// Its size follows the floor, not the level. It throws FloorTooLarge if the budget has no room for it.
class Board {
 public:
  Board(const play::CompiledLevel& level, Budget& budget);

  Spot size() const { return static_cast<Spot>(tiles_.size()); }
  /// A start inside a wall is a spot too, the last, to which no step leads.
  Spot start() const { return start_; }
  Tile tile_of(Spot spot) const { return tiles_[spot]; }
  Spot spot_at(Tile tile) const {
    if (static_cast<unsigned>(tile.x) >= width_ || static_cast<unsigned>(tile.y) >= height_) return no_spot;
    return spots_[pages_[page_of(tile)] + place_in_page(tile)];
  }
  /// For a move that is not the wait.
  Spot next(Spot spot, std::size_t step) const { return next_[std::size_t{spot} * 4 + step]; }

  /// In file order.
  std::span<const std::uint32_t> fixed_at(Spot spot) const {
    return {fixed_.data() + first_[spot], fixed_.data() + first_[spot + 1]};
  }
  /// The placed objects that are not in the table, because they move or because it is full.
  const Indexes& unlisted() const { return unlisted_; }

  /// By spot, the lowest spot that steps join it to.
  Indexes islands() const;

 private:
  static constexpr int page_bits = 5;
  static constexpr int page_side = 1 << page_bits;

  std::size_t page_of(Tile tile) const {
    return (tile.y >> page_bits) * pages_across_ + (tile.x >> page_bits);
  }
  static std::size_t place_in_page(Tile tile) {
    return (tile.y & (page_side - 1)) << page_bits | (tile.x & (page_side - 1));
  }
  void number_floor(const Level& level, Budget& budget);
  void list_objects(const play::CompiledLevel& level, Budget& budget);

  unsigned width_;
  unsigned height_;
  std::size_t pages_across_;
  Indexes pages_;  ///< where each square of tiles begins in `spots_`. Those with no floor share the first
  std::vector<Spot> spots_;
  std::vector<Tile> tiles_;
  Spot start_ = 0;
  std::vector<Spot> next_;
  Indexes first_;  ///< by spot: where its objects begin in `fixed_`
  Indexes fixed_;
  Indexes unlisted_;
};

class SpotSet {
 public:
  explicit SpotSet(const Board& board) : board_(&board), spots_(board.size()) {}

  const Board& board() const { return *board_; }
  void add(Spot spot) { spots_[spot] = 1; }
  bool has(Spot spot) const { return spot != no_spot && spots_[spot] != 0; }
  bool has_any(Rect area) const;
  /// Whether it has a tile of the area, or one from which a step leads into it.
  bool adjoins(Rect area) const;

 private:
  const Board* board_;
  std::vector<std::uint8_t> spots_;
};

}  // namespace waydown::proof
