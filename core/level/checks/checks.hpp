#pragma once

#include <fmt/format.h>

#include <algorithm>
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

// Errors.
void ids(Survey& survey);
void start(Survey& survey);
void references(Survey& survey);
void places(Survey& survey);
void overlaps(Survey& survey);
void actions(Survey& survey);
void values(Survey& survey);
void claims(Survey& survey);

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
