#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/level/layout.hpp"
#include "editor/art/area_index.hpp"

namespace waydown::art {

class ListChange;

/// The tiles whose picture an edit may have changed.
struct Damage {
  bool everything = false;
  std::vector<Rect> floor;
  std::vector<Rect> objects;
};

/// A level, indexed for drawing any part of it. Objects go by their place in the level's list.
class Scene {
 public:
  using Numbers = std::vector<std::uint32_t>;

  /// Catches up with `level`, at a cost that follows how much it differs from the last one.
  Damage follow(const Level& level);
  const Level& level() const { return level_; }

  /// What is floor in `window`; with `hallways` false, what would be without them.
  Floor floor(Rect window, bool hallways = true) const;
  /// The objects that overlap `window`, in the order of drawing them.
  std::vector<AreaIndex::Entry> objects_in(Rect window) const;
  const std::optional<Rect>& area(std::size_t object) const { return placed_[object].area; }
  std::span<const std::uint32_t> objects_named(const std::string& id) const;

  /// The objects at the two ends of a topic.
  struct Topic {
    Numbers publishers;
    Numbers subscribers;
  };
  const std::vector<Topic*>& published_by(std::size_t object) const { return placed_[object].publishes; }
  const std::vector<Topic*>& heard_by(std::size_t object) const { return placed_[object].hears; }

  Scene() = default;
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

 private:
  /// Everything that bears an id, or follows the room that does.
  struct Name {
    Numbers rooms;
    Numbers objects;
    Numbers hallways_to_it;
    Numbers rings_on_it;
  };
  struct Placed {
    std::optional<Rect> area;
    int layer = 0;
    std::vector<Topic*> publishes;
    std::vector<Topic*> hears;
  };

  void clear();
  void renumber(const ListChange& rooms, const ListChange& hallways, const ListChange& objects);
  const Room* room_named(const std::string& id) const;
  void add_room(std::uint32_t number);
  void remove_room(std::uint32_t number);
  void add_hallway(std::uint32_t number);
  void remove_hallway(std::uint32_t number);
  void add_object(std::uint32_t number);
  void remove_object(std::uint32_t number);
  void note_floor_damage(const Level& next);

  Level level_;
  Damage damage_;
  std::unordered_map<std::string, Name> names_;
  std::unordered_map<std::string, Topic> topics_;
  AreaIndex rooms_;
  AreaIndex legs_;
  AreaIndex objects_;
  std::vector<std::vector<Rect>> hallway_legs_;
  std::vector<Placed> placed_;
};

}  // namespace waydown::art
