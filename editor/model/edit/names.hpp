#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/model/edit/level_index.hpp"

// Ids and topics: making them up, so that nobody has to, and renaming them.
namespace waydown::editor {

/// "door" and "door-2" both give the like of "door-3": a numbered name that is not `taken`.
std::string numbered_name(std::string_view like, const std::function<bool(const std::string&)>& taken);
std::string fresh_id(const LevelIndex& index, std::string_view like);

/// A colour that no key has yet, so that each new key fits only the lock that it is wired to.
std::string unused_key_color(const LevelIndex& index);

/// What an object's topic is called unless the designer names it, such as "button-1.pressed".
std::string natural_topic(const Object& object, std::string_view slot);
/// `wanted` if nothing publishes or hears it, else a numbered one.
std::string fresh_topic(const LevelIndex& index, const std::string& wanted);
bool topic_in_use(const LevelIndex& index, std::string_view topic);

/// Why the part cannot have this id; empty when it can.
std::string id_objection(const LevelIndex& index, Part part, std::string_view id);
/// Renames every use too, and the part's topics while they are the natural ones.
Level rename_id(const LevelIndex& index, Part part, const std::string& id);
Level rename_topic(const LevelIndex& index, const std::string& from, const std::string& to);
/// Changes what an object publishes. Its listeners follow when the name is new and nothing else publishes
/// the old one; otherwise the object alone changes.
Level set_published_topic(const LevelIndex& index, Part part, std::string_view slot,
                          const std::string& topic);

enum class TopicUse { publish, hear };
/// Known topics for what has been typed: those that begin with it, then those that hold it.
std::vector<std::string> complete_topic(const LevelIndex& index, std::string_view typed, TopicUse use,
                                        std::size_t most);

}  // namespace waydown::editor
