#include "editor/model/edit/picking.hpp"

#include <algorithm>
#include <cmath>

#include "core/level/limits.hpp"
#include "core/level/types/type.hpp"
#include "editor/model/edit/wiring.hpp"

namespace waydown::editor {
namespace {

art::Point point_on_side(Rect area, Tile side) {
  const art::Box box = art::box_of(area);
  return {side.x < 0   ? box.min.x
          : side.x > 0 ? box.max.x
                       : box.centre().x,
          side.y < 0   ? box.min.y
          : side.y > 0 ? box.max.y
                       : box.centre().y};
}

/// Handles would hide something that is drawn smaller than this, and take every click on it.
bool fits_handles(Rect area, float reach) { return static_cast<float>(std::min(area.w, area.h)) > 3 * reach; }

}  // namespace

Tile Pointer::tile() const {
  const auto whole = [](float value) {
    constexpr float farthest = 2.0F * limits::max_side;
    return static_cast<int>(std::floor(std::clamp(value, -farthest, farthest)));
  };
  return {whole(at.x), whole(at.y)};
}

std::vector<Part> rings_of(const LevelIndex& index, const Room& room) {
  std::vector<Part> rings;
  for (const Part user : index.users_of(room.id)) {
    if (user.is_object() && index.object(user).ring == room.id) rings.push_back(user);
  }
  return rings;
}

std::vector<Part> objects_at(const LevelIndex& index, Tile tile) {
  std::vector<Part> found;
  for (const Part part : index.parts_at(tile)) {
    if (part.is_object()) found.push_back(part);
    if (!part.is_room() || grown(*index.area_of(part), -1).contains(tile)) continue;
    for (const Part ring : rings_of(index, index.level().rooms[part.index])) found.push_back(ring);
  }
  const auto depth = [&](Part part) {
    const Rect area = index.area_of(part).value_or(Rect{});
    return std::pair(std::int64_t{area.w} * area.h, index.object(part).type->look.layer == 0);
  };
  std::reverse(found.begin(), found.end());
  std::stable_sort(found.begin(), found.end(), [&](Part a, Part b) { return depth(a) < depth(b); });
  return found;
}

std::optional<Part> pick(const LevelIndex& index, Tile tile) {
  if (const std::vector<Part> objects = objects_at(index, tile); !objects.empty()) return objects.front();
  if (const Room* room = index.room_at(tile)) return index.find(room->id);
  const std::vector<Part> rest = index.parts_at(tile);
  return rest.empty() ? std::nullopt : std::optional(rest.back());
}

std::optional<Part> pick_object(const LevelIndex& index, Tile tile) {
  std::vector<Part> objects = objects_at(index, tile);
  if (const Room* room = index.room_at(tile); objects.empty() && room != nullptr) {
    objects = rings_of(index, *room);
  }
  return objects.empty() ? std::nullopt : std::optional(objects.front());
}

std::vector<Part> pick_in_box(const LevelIndex& index, Rect box) {
  std::vector<Part> found = index.parts_in(box);
  std::erase_if(found, [&](Part part) { return !part.is_object() && !box.contains(*index.area_of(part)); });
  return found;
}

std::vector<Handle> handles_of(const LevelIndex& index, Part part, float reach) {
  std::vector<Handle> handles;
  if (part.is_hallway()) {
    const std::vector<Tile>& via = index.level().hallways[part.index].via;
    for (std::size_t i = 0; i < via.size(); ++i) {
      handles.push_back({.kind = Handle::Kind::waypoint, .at = art::centre_of(via[i]), .waypoint = i});
    }
    return handles;
  }
  const std::optional<Rect> area = index.area_of(part);
  if (!area || !fits_handles(*area, reach)) return handles;
  const auto add = [&](Handle::Kind kind, Tile side) {
    handles.push_back({kind, point_on_side(*area, side), side});
  };
  if (part.is_room()) {
    for (const Tile side : {Tile{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}) {
      add(Handle::Kind::resize, side);
    }
    return handles;
  }
  const Object& object = index.object(part);
  if (can_start_wire(*object.type)) add(Handle::Kind::wire, {1, -1});
  if (object.type->may_be_wide && object.ring.empty()) {
    add(Handle::Kind::resize, {-1, -1});
    add(Handle::Kind::resize, {1, 1});
  }
  return handles;
}

std::optional<Handle> handle_at(const LevelIndex& index, Part part, const Pointer& pointer) {
  const auto near = [&](float a, float b) { return std::abs(a - b) <= pointer.reach; };
  for (const Handle& handle : handles_of(index, part, pointer.reach)) {
    if (handle.kind == Handle::Kind::waypoint && art::centre_of(pointer.tile()) == handle.at) return handle;
    bool on_x = near(pointer.at.x, handle.at.x);
    bool on_y = near(pointer.at.y, handle.at.y);
    if (handle.kind == Handle::Kind::resize) {
      const art::Box box = art::box_of(*index.area_of(part));
      if (handle.side.x == 0) on_x = pointer.at.x > box.min.x && pointer.at.x < box.max.x;
      if (handle.side.y == 0) on_y = pointer.at.y > box.min.y && pointer.at.y < box.max.y;
    }
    if (on_x && on_y) return handle;
  }
  return std::nullopt;
}

}  // namespace waydown::editor
