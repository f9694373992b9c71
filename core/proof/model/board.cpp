#include "core/proof/model/board.hpp"

#include <numeric>

namespace waydown::proof {

Board::Board(const Level& level, const Cast& cast)
    : bounds_(level.bounds()),
      floor_(level),
      first_(static_cast<std::size_t>(level.width) * level.height + 1) {
  const auto for_each_tile = [&](std::uint32_t actor, auto visit) {
    const Rect area = intersection(cast.actors[actor].first_area(), bounds_);
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) visit(first_[index_of({x, y})]);
    }
  };
  // Many rings on huge rooms must not fill the memory before the search has begun.
  std::size_t room_left = std::size_t{32} << 20;
  Indexes listed;
  for (const Actor& actor : cast.actors) {
    if (!actor.placed()) continue;
    const std::size_t size = static_cast<std::size_t>(actor.width) * actor.height;
    if (actor.moves || size > room_left) {
      unlisted_.push_back(actor.index);
      continue;
    }
    room_left -= size;
    listed.push_back(actor.index);
    for_each_tile(actor.index, [](std::uint32_t& count) { ++count; });
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  fixed_.resize(first_.back());
  for (auto actor = listed.rbegin(); actor != listed.rend(); ++actor) {
    for_each_tile(*actor, [&](std::uint32_t& end) { fixed_[--end] = *actor; });
  }
}

bool TileSet::has_any(Rect area) const {
  area = intersection(area, board_->bounds());
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x) {
      if (has({x, y})) return true;
    }
  }
  return false;
}

bool TileSet::adjoins(Rect area) const {
  return has_any({area.x - 1, area.y, area.w + 2, area.h}) ||
         has_any({area.x, area.y - 1, area.w, area.h + 2});
}

}  // namespace waydown::proof
