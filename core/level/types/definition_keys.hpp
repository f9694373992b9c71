#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/level/json_source.hpp"

// The keys of a types file, and what its readers share.
namespace waydown {

inline constexpr auto types_file_keys = std::to_array<std::string_view>({"format", "version", "types"});
inline constexpr auto type_keys = std::to_array<std::string_view>(
    {"name",      "base",     "title",     "help",       "since",     "starts",       "wide",      "ring",
     "placeless", "in_wall",  "greets",    "heavy",      "must_fire", "lesson",       "touchable", "alone",
     "fields",    "defaults", "variables", "refuses",    "obstacle",  "pressed_when", "stepped",   "bumped",
     "left",      "ticked",   "pressed",   "released",   "actions",   "sprite",       "look",      "tool",
     "describe",  "noun",     "deed",      "topic_word", "import",    "doorway"});
inline constexpr auto field_keys = std::to_array<std::string_view>(
    {"name",          "kind",         "default",   "since",      "min",         "max",
     "choices",       "points_to",    "not_empty", "label",      "help",        "empty_means",
     "choice_labels", "when_placed",  "shown_if",  "topic_word", "unpublished", "wired_if",
     "undoes",        "counts_wires", "import",    "wire_label", "usual_item",  "when_repeated"});
inline constexpr auto variable_keys =
    std::to_array<std::string_view>({"name", "max", "start", "rises", "falls"});
inline constexpr auto action_keys =
    std::to_array<std::string_view>({"name", "rules", "like", "label", "wired_if", "opposite", "repeated"});
inline constexpr auto look_keys =
    std::to_array<std::string_view>({"color", "layer", "shadow", "used", "number", "tint", "lock"});
inline constexpr auto tool_keys = std::to_array<std::string_view>({"label", "shortcut", "hint"});

/// A misspelt key would silently drop a rule, and the proof with it, so here it is an error.
void refuse_other_keys(JsonValue object, std::span<const std::string_view> keys);

/// A lone value counts as a list of one.
std::vector<JsonValue> one_or_more(JsonValue value);

// These leave `into` as it is when the key is left out.
void read_key(JsonValue object, std::string_view key, std::string& into);
void read_key(JsonValue object, std::string_view key, bool& into);
void read_key(JsonValue object, std::string_view key, int& into);
void read_key(JsonValue object, std::string_view key, std::vector<std::string>& into);

/// "way_down" as "Way down".
std::string title_of(std::string_view name);

}  // namespace waydown
