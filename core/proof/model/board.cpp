#include "core/proof/model/board.hpp"

#include <numeric>

#include "core/level/layout.hpp"

namespace waydown::proof {
namespace {

void hold_or_throw(Budget& budget, std::size_t bytes) {
  if (bytes > budget.free_bytes()) throw FloorTooLarge();
  budget.hold(bytes);
}

}  // namespace

Board::Board(const play::CompiledLevel& level, Budget& budget)
    : width_(level.level.width),
      height_(level.level.height),
      pages_across_((width_ >> page_bits) + 1),
      pages_(pages_across_ * ((height_ >> page_bits) + 1)),
      spots_(page_side * page_side, no_spot) {
  number_floor(level.level, budget);
  start_ = spot_at(level.start);
  if (start_ == no_spot) {
    start_ = size();
    tiles_.push_back(level.start);
  }
  next_.reserve(tiles_.size() * 4);
  for (const Tile tile : tiles_) {
    for (std::size_t step = 0; step < wait_move; ++step)
      next_.push_back(spot_at(tile + step_of(move_directions[step])));
  }
  list_objects(level, budget);
}

void Board::number_floor(const Level& level, Budget& budget) {
  // These tables, with room to grow, and what the searches keep by spot.
  constexpr std::size_t bytes_per_spot = 56;
  for (int top = 0; top < level.height; top += page_side) {
    const Rect band = intersection({0, top, level.width, page_side}, level.bounds());
    const Floor floor(level, band);
    for (Tile tile{0, top}; tile.y < top + band.h; ++tile.y) {
      for (tile.x = 0; tile.x < band.w; ++tile.x) {
        if (!floor.is_floor(tile)) continue;
        std::uint32_t& page = pages_[page_of(tile)];
        if (page == 0) {
          hold_or_throw(budget, page_side * page_side * sizeof(Spot));
          page = static_cast<std::uint32_t>(spots_.size());
          spots_.resize(spots_.size() + page_side * page_side, no_spot);
        }
        hold_or_throw(budget, bytes_per_spot);
        spots_[page + place_in_page(tile)] = size();
        tiles_.push_back(tile);
      }
    }
  }
}

void Board::list_objects(const play::CompiledLevel& level, Budget& budget) {
  first_.resize(tiles_.size() + 1);
  const auto for_each_spot = [&](std::uint32_t object, auto visit) {
    const Rect area = level.instances[object].home;
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) {
        if (const Spot spot = spot_at({x, y}); spot != no_spot) visit(first_[spot]);
      }
    }
  };
  // Many rings on huge rooms must not fill the memory before the search has begun.
  std::size_t room_left = std::min(std::size_t{32} << 20, budget.free_bytes() / 2 / sizeof(std::uint32_t));
  Indexes listed;
  for (const play::Instance& instance : level.instances) {
    if (!instance.placed()) continue;
    const std::size_t area = static_cast<std::size_t>(instance.home.w) * instance.home.h;
    if (instance.moves() || area > room_left) {
      unlisted_.push_back(instance.index);
      continue;
    }
    room_left -= area;
    listed.push_back(instance.index);
    for_each_spot(instance.index, [](std::uint32_t& count) { ++count; });
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  fixed_.resize(first_.back());
  budget.hold(fixed_.size() * sizeof(std::uint32_t));
  for (auto object = listed.rbegin(); object != listed.rend(); ++object) {
    for_each_spot(*object, [&](std::uint32_t& end) { fixed_[--end] = *object; });
  }
}

Indexes Board::islands() const {
  Indexes island(size(), no_spot);
  for (Spot first = 0; first < size(); ++first) {
    if (island[first] != no_spot) continue;
    island[first] = first;
    for (Indexes waiting = {first}; !waiting.empty();) {
      const Spot from = waiting.back();
      waiting.pop_back();
      for (std::size_t step = 0; step < wait_move; ++step) {
        const Spot to = next(from, step);
        if (to == no_spot || island[to] != no_spot) continue;
        island[to] = first;
        waiting.push_back(to);
      }
    }
  }
  return island;
}

bool SpotSet::has_any(Rect area) const {
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x) {
      if (has(board_->spot_at({x, y}))) return true;
    }
  }
  return has(board_->start()) && area.contains(board_->tile_of(board_->start()));
}

bool SpotSet::adjoins(Rect area) const {
  return has_any({area.x - 1, area.y, area.w + 2, area.h}) ||
         has_any({area.x, area.y - 1, area.w, area.h + 2});
}

}  // namespace waydown::proof
