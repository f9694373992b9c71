#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/level/checks/checks.hpp"

// The parts that quick fixes are made of. They go by index, since ids may be the very thing that is broken.
namespace waydown::checks {

/// A fix that calls `change(item)` on one room, hallway or object.
template <class Item, class Change>
QuickFix edit_fix(std::string label, SharedList<Item> Level::*list, std::size_t index, Change change) {
  return {std::move(label), [=](Level& level) {
            if (index < (level.*list).size()) change((level.*list).edit(index));
          }};
}

template <class Item>
QuickFix remove_fix(std::string label, SharedList<Item> Level::*list, std::size_t index) {
  return {std::move(label), [=](Level& level) {
            std::size_t position = 0;
            (level.*list).erase_if([&](const Item&) { return position++ == index; });
          }};
}

/// Sets one field of an object.
template <class Value>
QuickFix set_fix(std::string label, std::size_t object, Value Object::*field, Value value) {
  return edit_fix(std::move(label), &Level::objects, object,
                  [=](Object& changed) { changed.*field = value; });
}

/// The same for a field of its own type.
QuickFix field_fix(std::string label, std::size_t object, const FieldDefinition& field, FieldValue value);

template <class Change>
QuickFix reaction_fix(std::string label, std::size_t object, std::size_t entry, Change change) {
  return edit_fix(std::move(label), &Level::objects, object, [=](Object& changed) {
    if (entry < changed.on.size()) change(changed.on[entry]);
  });
}

QuickFix remove_reaction_fix(std::size_t object, std::size_t entry);

/// Moves an object to the nearest free floor, or gives it a place there.
void move_to_floor(Level& level, std::size_t object);
/// None while the level has no floor.
std::optional<QuickFix> move_to_floor_fix(const Survey& survey, std::size_t object);

/// `stem`, or else `stem` with the first number that no room, hallway or object has.
std::string unused_id(const Level& level, std::string_view stem);

}  // namespace waydown::checks
