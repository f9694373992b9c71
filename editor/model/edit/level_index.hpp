#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/level/level.hpp"
#include "editor/art/area_index.hpp"

namespace waydown::editor {

/// A room, hallway or object, by its place in the level's lists.
struct Part {
  enum class Kind : std::uint8_t { room, hallway, object };

  Kind kind = Kind::object;
  std::size_t index = 0;

  auto operator<=>(const Part&) const = default;
  bool is_room() const { return kind == Kind::room; }
  bool is_hallway() const { return kind == Kind::hallway; }
  bool is_object() const { return kind == Kind::object; }
};

/// Finds the parts of a level by id, place and link. It follows an edit at the cost of what changed,
/// which is what keeps a drag on a huge level as quick as on a small one. Lists come in file order.
class LevelIndex {
 public:
  using PartsByName = std::map<std::string, std::vector<Part>, std::less<>>;

  LevelIndex() = default;
  explicit LevelIndex(const Level& level) { follow(level); }
  void follow(const Level& level);
  const Level& level() const { return level_; }

  std::optional<Part> find(std::string_view id) const;
  const Room* room(std::string_view id) const;
  const Object* object(std::string_view id) const;
  const Object& object(Part part) const { return level_.objects[part.index]; }
  const std::string& id_of(Part part) const;

  /// The tiles that it covers, or the box around a hallway. None for what has no place.
  std::optional<Rect> area_of(Part part) const;
  const std::vector<Tile>& corners(std::size_t hallway) const { return corners_[hallway]; }
  /// What has a tile in `area`. Rings are not listed: they are users_of() their room.
  std::vector<Part> parts_in(Rect area) const;
  std::vector<Part> parts_at(Tile tile) const { return parts_in({tile.x, tile.y}); }
  /// The smallest, where rooms overlap.
  const Room* room_at(Tile tile) const;
  /// The rooms that an object may belong to: those that hold all of it. Where they overlap, only the one that
  /// it had before they did, if that is remembered.
  std::vector<Part> homes_of(Part object) const;
  /// Notes whose objects are whose, wherever the edit that leads to `next` may make rooms overlap.
  void remember_homes(const Level& next);
  /// Whether a room or a hallway makes this tile floor, whatever is painted over it.
  bool is_dug(Tile tile) const;
  bool is_floor(Tile tile) const;

  /// What names this id: a room's hallways and rings, and the objects that refer to an object.
  std::span<const Part> users_of(std::string_view id) const { return under(users_, id); }
  std::span<const Part> publishers_of(std::string_view topic) const { return under(publishers_, topic); }
  std::span<const Part> listeners_of(std::string_view topic) const { return under(listeners_, topic); }
  /// What gives an item, and what asks for it.
  std::span<const Part> keys_of(std::string_view color) const { return under(keys_, color); }
  std::span<const Part> locks_of(std::string_view color) const { return under(locks_, color); }
  std::span<const Part> starts() const { return under(traits_, "start"); }
  /// The objects that can be a `taught_by`.
  std::span<const Part> teachers() const { return under(traits_, "teacher"); }
  const PartsByName& published() const { return publishers_; }
  const PartsByName& heard() const { return listeners_; }
  const PartsByName& key_colors() const { return keys_; }

 private:
  struct Changes;

  static std::span<const Part> under(const PartsByName& names, std::string_view name);
  void renumber(const Changes& changes);
  void list_names(Part part, bool present);
  void list_place(Part part, bool present);
  void list_area(Part part, Rect area, bool present);

  Level level_;
  std::vector<std::vector<Tile>> corners_;
  PartsByName ids_, users_, publishers_, listeners_, keys_, locks_, traits_;
  art::AreaIndex places_;
  std::map<std::string, std::string> homes_;  ///< room ids by object id
};

/// What `tiles` holds for this tile: '.', '#' or ' '.
char paint_at(const Level& level, Tile tile);
Rect moved(Rect area, Tile by);
Rect grown(Rect area, int by);

}  // namespace waydown::editor
