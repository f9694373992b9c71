#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/level/layout.hpp"
#include "core/level/problem.hpp"
#include "core/level/types/variant.hpp"

// Validation runs after every edit, so each check takes time close to linear in the size of the level.
namespace waydown::checks {

/// The level under validation, and what has been found.
struct Survey {
  explicit Survey(const Level& surveyed) : level(surveyed), rooms(surveyed) {}

  /// These take a Room, Hallway or Object, or the Level. The result is good until the next call, for adding a
  /// fix.
  template <class Subject>
  Problem& error(std::string_view kind, const Subject& subject, std::string_view message) {
    return add(about(subject), kind, Severity::error, message);
  }
  template <class Subject>
  Problem& warning(std::string_view kind, const Subject& subject, std::string_view message) {
    return add(about(subject), kind, Severity::warning, message);
  }

  void find_floor();
  /// Null if there is none.
  const Object* object_called(std::string_view id);

  const Level& level;
  RoomIndex rooms;
  /// Until there is some, a fix has nowhere to put anything.
  bool has_any_floor = !level.rooms.empty() || std::ranges::any_of(level.tiles, [](const std::string& row) {
    return row.find('.') != std::string::npos;
  });
  Floor floor;  ///< after find_floor(), which comes before the checks that give warnings
  Variants variants;
  std::vector<Problem> problems;

 private:
  static Problem about(const Level&) { return {}; }
  static Problem about(const Room& room) { return {.object = room.id, .at = room.area.centre()}; }
  Problem about(const Hallway& hallway) const;
  Problem about(const Object& object) const;
  Problem& add(Problem problem, std::string_view kind, Severity severity, std::string_view message);

  bool has_found_floor_ = false;
  std::optional<IdIndex> object_ids_;
};

/// "door 'gate'", to begin a message.
std::string label(const Object& object);
inline std::string label(const Room& room) { return fmt::format("room '{}'", room.id); }
inline std::string label(const Hallway& hallway) { return fmt::format("hallway '{}'", hallway.id); }

/// A check for errors, which has looked at all but the objects. A large level does not fit in the processor's
/// caches, so find_errors() walks them once, for all the checks together.
struct ObjectCheck {
  std::function<void(std::size_t index)> each;
  std::function<void()> at_end = [] {};
};

void find_errors(Survey& survey);

// Errors.
ObjectCheck ids(Survey& survey);
ObjectCheck start(Survey& survey);
ObjectCheck room_references(Survey& survey);
ObjectCheck teachers(Survey& survey);
ObjectCheck object_references(Survey& survey);
ObjectCheck places(Survey& survey);
ObjectCheck overlaps(Survey& survey);
ObjectCheck actions(Survey& survey);
ObjectCheck values(Survey& survey);
ObjectCheck claims(Survey& survey);

// Warnings.
void topics(Survey& survey);
void locks(Survey& survey);
void walls(Survey& survey);
void edges(Survey& survey);
void cut_off_rooms(Survey& survey);
void crossings(Survey& survey);
void repeated_lines(Survey& survey);
void lessons(Survey& survey);
void unknown_fields(Survey& survey);

}  // namespace waydown::checks
