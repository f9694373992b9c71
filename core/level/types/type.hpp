#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/level/level.hpp"
#include "core/level/types/term.hpp"

// A type of object, as a value. docs/types.md gives the meaning of each part.
namespace waydown {

enum class FieldKind : std::uint8_t {
  flag,
  number,
  text,
  lines,
  choice,
  direction,
  route,
  item,
  topic,
  object
};
inline constexpr std::array<std::string_view, 10> field_kind_names = {
    "flag", "number", "text", "lines", "choice", "direction", "route", "item", "topic", "object"};
inline constexpr std::size_t max_type_fields = 64;

struct FieldDefinition {
  std::string name;
  FieldKind kind = FieldKind::text;
  FieldValue fallback;  ///< its default
  int since = 1;        ///< the level format that has it
  int least = 0;
  int most = std::numeric_limits<int>::max();
  std::vector<std::string> choices;
  std::vector<std::string> points_to;  ///< the types that an object field may name; any, if empty
  bool not_empty = false;

  // For the editor, import and messages.
  std::string label;
  std::string help;
  std::string empty_means;                 ///< shown in an empty box
  std::vector<std::string> choice_labels;  ///< one for each choice
  std::optional<FieldValue> when_placed;   ///< what a new object gets
  Term shown_if = Term::number(1);
  std::string topic_word;    ///< a topic is named "ID.WORD"
  std::string unpublished;   ///< why a topic may never be published
  Term wired_if;             ///< a dragged wire starts from this topic, not from `publishes`
  bool undoes = false;       ///< the topic tells that the firing has been undone
  std::string counts_wires;  ///< an action: the number follows how many wires bring it
  std::string wire_label;    ///< on a wire that sets this item or object field, such as "unlocks"
  std::string usual_item;    ///< what such a wire makes an empty chest give
  std::optional<FieldValue> when_repeated;  ///< what a wire to a `repeated` action sets it to
  std::vector<std::string> import_words;

  // What the rules do with it.
  bool given = false;        ///< an item that the player can get
  bool needed = false;       ///< an item that is asked for or spent
  bool destination = false;  ///< an object that the player is sent to
};

/// A number of an object's own, from 0 to `most`. Both terms read fields only.
struct VariableDefinition {
  std::string name;
  Term most = Term::number(1);
  Term start;
  std::string rises;  ///< for explanations, such as "opens"
  std::string falls;
};

/// Every type has these variables first.
inline constexpr int hidden_variable = 0;
inline constexpr int gone_variable = 1;
inline constexpr int down_variable = 2;
inline constexpr int first_own_variable = 3;
inline constexpr std::size_t max_variables = 16;
using VariableValues = std::array<int, max_variables>;

/// When rules run. The first three are tests.
enum class Hook : std::uint8_t {
  refuses,
  obstacle,
  pressed_when,
  stepped,
  bumped,
  left,
  ticked,
  pressed,
  released
};
inline constexpr std::array<std::string_view, 9> hook_names = {
    "refuses", "obstacle", "pressed_when", "stepped", "bumped", "left", "ticked", "pressed", "released"};
constexpr bool is_test(Hook hook) { return hook <= Hook::pressed_when; }

struct SourceLine {
  std::string file;
  int line = 0;
};

/// A test or a sequence, and where it was written.
struct Rules {
  Term body;
  SourceLine site;
};

/// The `do` of an `on` entry.
struct Action {
  std::string name;
  Rules rules;
  std::optional<Hook> like;  ///< it runs that hook's rules in place of its own
  std::string label;         ///< on a wire, such as "opens"
  Term wired_if;             ///< a dragged wire picks the first action for which this holds
  std::string opposite;      ///< the action that undoes it
  bool repeated = false;     ///< of little use only once, so a dragged wire makes its source fire every time
};
/// Every type has these actions first.
inline constexpr int show_action = 0;
inline constexpr int hide_action = 1;
inline constexpr std::size_t max_actions = 32;

/// Text for when a test holds. Of a list, the first that holds is used.
struct Case {
  Term test;
  std::string text;
};

struct TypeLook {
  std::vector<Case> sprites;       ///< a built-in sprite, or a PNG relative to `folder`
  std::string folder;              ///< of the file that gave the sprites
  std::uint32_t color = 0x74654e;  ///< 0xRRGGBB, for a ring and for a dot on a far map
  int layer = 2;
  bool shadow = false;
  Term used;                   ///< it is open, spent or down
  std::optional<Term> number;  ///< drawn on it
  std::string tint;            ///< an item field that gives its colour
  std::string lock;            ///< an item field that is drawn as a lock until it is used
};

struct TypeTool {
  std::string label;
  std::string shortcut;
  std::string hint;
};

struct Type {
  std::string name;
  std::string family;  ///< its first base, or else its own name
  std::string title;   ///< "Way down"
  std::string help;
  int since = 2;  ///< the level format that has it
  bool builtin = false;
  SourceLine site;
  std::string definition;  ///< its JSON and its base's, which tell two types apart

  bool starts = false;  ///< the player begins on it
  bool may_be_wide = false;
  bool may_ring = false;
  bool may_have_no_place = false;
  bool may_be_in_wall = false;
  bool doorway = false;    ///< placed in the one wall between two floors, it opens that wall
  bool greets = false;     ///< it counts as stepped on when the player starts inside it
  bool heavy = false;      ///< it loads plates, like a crate
  bool must_fire = false;  ///< the proof warns if it fires in no play
  std::string lesson;      ///< its lines field, if it can be a `taught_by`
  Term touchable = Term::number(1);
  std::vector<Case> alone;  ///< no two objects of one such group may share a tile

  std::vector<FieldDefinition> fields;
  std::vector<VariableDefinition> variables;
  std::array<Rules, hook_names.size()> hooks;
  std::vector<Action> actions;
  std::vector<std::string> texts;  ///< of `say` and `tell`

  TypeLook look;
  TypeTool tool;
  std::vector<Case> describe;  ///< for Q
  SourceLine describe_site;
  std::string noun;        ///< "way down"
  std::string deed;        ///< what the player does to make it fire: "takes"
  std::string topic_word;  ///< its `publishes` is named "ID.WORD"
  std::vector<std::string> import_words;

  bool can_fire = false;

  const Rules& rules(Hook hook) const { return hooks[static_cast<std::size_t>(hook)]; }
  const Rules& rules(const Action& action) const { return action.like ? rules(*action.like) : action.rules; }
  /// Whether any hook or action has this operation; on this field, if one is given.
  bool uses(Op op, int value = -1) const;
  /// These give -1 or null when there is none of that name.
  int field_index(std::string_view field_name) const;
  int variable_index(std::string_view variable_name) const;
  int action_index(std::string_view action_name) const;
  const FieldDefinition* field(std::string_view field_name) const;

  /// The JSON keys of its objects in a level of this version. `w` and `h` mean something only beside `x`,
  /// `y`.
  std::span<const std::string_view> keys(int version, bool placed) const;
  /// For keys(), by version from 1. They point into `fields`.
  std::array<std::vector<std::string_view>, 2> key_lists;
};

/// A field as rules see it: a choice by its position, a direction by its number, and any text as 1 unless
/// empty.
int number_of(const Object& object, const FieldDefinition& field);

/// An object's variables at the level's start.
VariableValues first_values(const Object& object);

/// A term that reads only fields and variables, as those of a look, a description or a hint do.
int value_of(const Term& term, const Object& object, const VariableValues& values);
inline bool holds_at_first(const Term& test, const Object& object) {
  return (test.is_number() ? test.value : value_of(test, object, first_values(object))) != 0;
}

/// The first case that holds; null if none does.
const Case* first_case(std::span<const Case> cases, const Object& object, const VariableValues& values);

/// `text` with each {field} and {variable} filled in.
std::string filled(std::string_view text, const Object& object, const VariableValues& values);

/// What Q says of it: "Gate, a closed door". Empty for an object that says nothing.
std::string description_of(const Object& object, const VariableValues& values);

/// Its `mechanic`, or else the name of its type.
inline const std::string& mechanic_of(const Object& object) {
  return object.mechanic.empty() ? object.type->name : object.mechanic;
}

/// Objects may hear the game's own topics, not publish them.
constexpr bool is_game_topic(std::string_view topic) { return topic.starts_with("game."); }

}  // namespace waydown
