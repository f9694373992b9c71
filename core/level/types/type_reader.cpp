#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/base/text.hpp"
#include "core/level/fields.hpp"
#include "core/level/types/definition_keys.hpp"
#include "core/level/types/rule_parser.hpp"
#include "core/level/types/rule_scanner.hpp"
#include "core/level/types/type_file.hpp"

namespace waydown {
namespace {

/// Reads one definition over its base, or over a type that does nothing.
class TypeReader {
 public:
  TypeReader(Type& type, JsonValue definition, const std::string& file)
      : type_(type), json_(definition), file_(file), parser_(type) {}

  void read() {
    read_words();
    read_traits();
    each("fields", [&](JsonValue item) { add_field(item); });
    if (const auto defaults = json_.find("defaults")) read_defaults(*defaults);
    each("variables", [&](JsonValue item) { add_variable(item); });
    each("fields", [&](JsonValue item) { read_field_terms(item); });
    read_hooks();
    each("actions", [&](JsonValue item) { add_action(item); });
    read_look();
    read_tool();
    read_placing();
    note_what_rules_do();
    check_parts_fit();
    list_keys();
  }

 private:
  template <class Read>
  void each(std::string_view key, Read read_item) const {
    if (const auto list = json_.find(key)) {
      for (const JsonValue item : list->items()) read_item(item);
    }
  }

  SourceLine site_of(JsonValue value) const {
    const std::vector<JsonValue> items = one_or_more(value);
    return {file_, (items.empty() ? value : items.front()).line()};
  }

  void read_term(JsonValue object, std::string_view key, Term& into, RulePlace place) {
    if (const auto value = object.find(key)) into = parser_.expression(*value, place);
  }

  void read_words() {
    type_.title = title_of(type_.name);
    read_key(json_, "title", type_.title);
    type_.noun = lower_case(type_.title);
    read_key(json_, "noun", type_.noun);
    read_key(json_, "help", type_.help);
    read_key(json_, "deed", type_.deed);
    read_key(json_, "topic_word", type_.topic_word);
    type_.import_words.clear();
    read_key(json_, "import", type_.import_words);
  }

  void read_traits() {
    read_key(json_, "starts", type_.starts);
    read_key(json_, "wide", type_.may_be_wide);
    read_key(json_, "ring", type_.may_ring);
    read_key(json_, "placeless", type_.may_have_no_place);
    read_key(json_, "in_wall", type_.may_be_in_wall);
    read_key(json_, "doorway", type_.doorway);
    read_key(json_, "greets", type_.greets);
    read_key(json_, "heavy", type_.heavy);
    read_key(json_, "must_fire", type_.must_fire);
    read_key(json_, "lesson", type_.lesson);
    if (type_.may_ring) type_.may_be_wide = type_.may_have_no_place = true;
  }

  std::string new_name(JsonValue item) const {
    const JsonValue value = item.at("name");
    std::string name = value.string();
    if (!is_rule_name(name)) value.refuse("a name is made of letters, digits and _, with no digit first");
    if (is_reserved_word(name) || type_.field(name) != nullptr || type_.variable_index(name) >= 0 ||
        std::ranges::count(shared_object_fields, name) > 0) {
      value.refuse("the name '" + name + "' is taken");
    }
    return name;
  }

  void add_field(JsonValue item) {
    if (type_.fields.size() == max_type_fields)
      item.refuse(fmt::format("more than {} fields", max_type_fields), "limit");
    new_name(item);
    type_.fields.push_back(read_field(item));
  }

  void read_field_terms(JsonValue item) {
    FieldDefinition& field = type_.fields[type_.field_index(item.at("name").string())];
    read_term(item, "shown_if", field.shown_if, RulePlace::fields);
    read_term(item, "wired_if", field.wired_if, RulePlace::fields);
  }

  void read_defaults(JsonValue defaults) {
    std::vector<std::string_view> names;
    for (const FieldDefinition& field : type_.fields) names.emplace_back(field.name);
    for (const auto& [name, value] : defaults.fields()) {
      const int index = type_.field_index(name);
      if (index < 0) value.refuse(unknown_field_message(name, names));
      if (value.is_null()) continue;
      type_.fields[index].fallback = read_field_value(type_.fields[index], value);
      type_.fields[index].when_placed.reset();
    }
  }

  void add_variable(JsonValue item) {
    refuse_other_keys(item, variable_keys);
    if (type_.variables.size() == max_variables) {
      item.refuse(fmt::format("more than {} variables", max_variables - first_own_variable), "limit");
    }
    VariableDefinition variable{.name = new_name(item)};
    read_term(item, "max", variable.most, RulePlace::fields);
    read_term(item, "start", variable.start, RulePlace::fields);
    read_key(item, "rises", variable.rises);
    read_key(item, "falls", variable.falls);
    type_.variables.push_back(std::move(variable));
  }

  void read_hooks() {
    constexpr std::array places = {RulePlace::playing, RulePlace::obstacle, RulePlace::weighing};
    for (std::size_t i = 0; i < hook_names.size(); ++i) {
      const auto value = json_.find(hook_names[i]);
      if (!value) continue;
      type_.hooks[i] = {
          is_test(static_cast<Hook>(i)) ? parser_.expression(*value, places[i]) : parser_.rules(*value),
          site_of(*value)};
    }
  }

  void add_action(JsonValue item) {
    refuse_other_keys(item, action_keys);
    const std::string name = item.at("name").string();
    if (!is_rule_name(name) || name != lower_case(name)) {
      item.at("name").refuse("an action's name is made of small letters, digits and _");
    }
    if (type_.action_index(name) < 0) {
      if (type_.actions.size() == max_actions)
        item.refuse(fmt::format("more than {} actions", max_actions), "limit");
      if (!item.find("rules") && !item.find("like")) item.refuse("an action needs \"rules\" or \"like\"");
      type_.actions.push_back({.name = name, .label = name});
    }
    Action& action = type_.actions[type_.action_index(name)];
    if (const auto rules = item.find("rules")) {
      action.rules = {parser_.rules(*rules), site_of(*rules)};
      action.like.reset();
    }
    if (const auto like = item.find("like")) {
      action.like = static_cast<Hook>(like->choice(hook_names));
      if (is_test(*action.like)) like->refuse("that is a test, and does nothing");
      if (item.find("rules")) like->refuse("an action has \"rules\" or \"like\", not both");
    }
    read_key(item, "label", action.label);
    read_key(item, "opposite", action.opposite);
    read_key(item, "repeated", action.repeated);
    read_term(item, "wired_if", action.wired_if, RulePlace::still);
  }

  void read_look() {
    TypeLook& look = type_.look;
    if (const auto sprites = json_.find("sprite")) {
      look.sprites = parser_.cases(*sprites);
      look.folder = to_utf8(to_path(file_).parent_path());
    }
    if (const auto describe = json_.find("describe")) {
      type_.describe = parser_.cases(*describe);
      type_.describe_site = site_of(*describe);
    }
    const auto json = json_.find("look");
    if (!json) return;
    refuse_other_keys(*json, look_keys);
    if (const auto color = json->find("color")) {
      const std::string text = color->string();
      const char* end = text.data() + text.size();
      if (text.size() != 7 || text[0] != '#' ||
          std::from_chars(text.data() + 1, end, look.color, 16).ptr != end) {
        color->refuse("expected a colour such as \"#cf9558\"");
      }
    }
    if (const auto layer = json->find("layer")) look.layer = layer->integer(0, 4);
    read_key(*json, "shadow", look.shadow);
    read_term(*json, "used", look.used, RulePlace::still);
    if (const auto number = json->find("number")) look.number = parser_.expression(*number, RulePlace::still);
    read_key(*json, "tint", look.tint);
    read_key(*json, "lock", look.lock);
    require_field(json->find("tint"), FieldKind::item);
    require_field(json->find("lock"), FieldKind::item);
  }

  void read_tool() {
    type_.tool.label = type_.title;
    type_.tool.shortcut.clear();
    const auto json = json_.find("tool");
    if (!json) return;
    refuse_other_keys(*json, tool_keys);
    read_key(*json, "label", type_.tool.label);
    read_key(*json, "shortcut", type_.tool.shortcut);
    read_key(*json, "hint", type_.tool.hint);
  }

  void read_placing() {
    read_term(json_, "touchable", type_.touchable, RulePlace::fields);
    if (const auto alone = json_.find("alone")) type_.alone = parser_.cases(*alone);
  }

  void note_what_rules_do() {
    type_.can_fire = type_.uses(Op::fire) || type_.uses(Op::done);
    for (int i = 0; i < static_cast<int>(type_.fields.size()); ++i) {
      FieldDefinition& field = type_.fields[i];
      field.given = type_.uses(Op::give, i);
      field.needed = type_.uses(Op::holds, i) || type_.uses(Op::count, i) || type_.uses(Op::spend, i);
      field.destination = type_.uses(Op::send, i);
    }
  }

  void require_field(const std::optional<JsonValue>& name, FieldKind kind) const {
    if (!name || name->string().empty()) return;
    const FieldDefinition* field = type_.field(name->string());
    if (field != nullptr && field->kind == kind) return;
    name->refuse(fmt::format("'{}' is not a field of kind {}", name->string(),
                             field_kind_names[static_cast<std::size_t>(kind)]));
  }

  void check_parts_fit() const {
    require_field(json_.find("lesson"), FieldKind::lines);
    const auto uses_any = [&](std::initializer_list<Op> ops) {
      return std::ranges::any_of(ops, [&](Op op) { return type_.uses(op); });
    };
    const bool on_one_tile =
        type_.heavy || type_.starts ||
        uses_any({Op::move, Op::shove, Op::go_home, Op::can_move, Op::crate_here, Op::swallow});
    if (on_one_tile && (type_.may_be_wide || type_.may_have_no_place)) {
      json_.refuse(
          "a type that moves, is heavy or looks for a crate stands on one tile, so it cannot be wide, "
          "a ring or placeless");
    }
    const auto has = [&](Hook hook) { return !type_.rules(hook).body.is_nothing(); };
    if (!has(Hook::pressed_when) && (has(Hook::pressed) || has(Hook::released))) {
      json_.refuse("\"pressed\" and \"released\" need \"pressed_when\"");
    }
    if (std::ranges::count_if(type_.fields, [&](const FieldDefinition& field) {
          return type_.uses(Op::remember, type_.field_index(field.name));
        }) > 1) {
      json_.refuse("a type can remember only one field");
    }
    for (const Action& action : type_.actions) {
      if (!action.opposite.empty() && type_.action_index(action.opposite) < 0) {
        json_.refuse(
            fmt::format("the opposite of '{}' is '{}', which is no action", action.name, action.opposite));
      }
    }
  }

  void list_keys() {
    for (int version = 1; version <= 2; ++version) {
      std::vector<std::string_view>& keys = type_.key_lists[version - 1];
      keys = {"id", "type", "x", "y", "hidden", "publishes", "on", "taught_by", "name", "sprite", "props"};
      if (version >= 2) keys.emplace_back("mechanic");
      if (version >= 2 && type_.can_fire) keys.insert(keys.end(), {"required", "after", "obtainable"});
      if (type_.may_ring) keys.emplace_back("ring");
      for (const FieldDefinition& field : type_.fields) {
        if (field.since <= version) keys.emplace_back(field.name);
      }
      keys.insert(keys.end(), {"w", "h"});  // last, for cutting off
    }
  }

  Type& type_;
  JsonValue json_;
  const std::string& file_;
  RuleParser parser_;
};

Type bare_type(const std::string& name, const SourceLine& site) {
  const auto set_hidden = [&](int value) {
    return Rules{{Op::sequence, 0, {{Op::assign, hidden_variable, {Term::number(value)}}}}, site};
  };
  Type type{.family = name, .describe_site = site, .deed = "sets off", .topic_word = "fired"};
  type.variables = {{.name = "hidden", .rises = "hides", .falls = "shows"},
                    {.name = "gone", .rises = "removes"},
                    {.name = "down", .rises = "presses", .falls = "releases"}};
  type.actions = {{.name = "show", .rules = set_hidden(0), .label = "shows", .opposite = "hide"},
                  {.name = "hide", .rules = set_hidden(1), .label = "hides", .opposite = "show"}};
  for (std::size_t i = 0; i < type.hooks.size(); ++i) {
    type.hooks[i] = {{is_test(static_cast<Hook>(i)) ? Op::number : Op::sequence}, site};
  }
  return type;
}

const Type& base_of(JsonValue name, const TypeSet& known) {
  const std::vector<TypeRef> types = known.all();
  std::vector<std::string_view> names;
  for (const TypeRef& type : types) names.emplace_back(type->name);
  return *types[name.choice(names)];
}

}  // namespace

TypeRef read_type(JsonValue definition, const std::string& file, const TypeSet& known, bool builtin) {
  refuse_other_keys(definition, type_keys);
  const std::string name = lower_case(trim(definition.at("name").string()));
  if (name.empty()) definition.at("name").refuse("a type's name is empty");
  const SourceLine site{file, definition.at("name").line()};
  const auto base = definition.find("base");
  const auto type = std::make_shared<Type>(base ? base_of(*base, known) : bare_type(name, site));
  type->name = name;
  type->site = site;
  type->builtin = builtin;
  type->since = 2;
  if (builtin) read_key(definition, "since", type->since);
  type->definition += builtin ? name : definition.json();
  TypeReader(*type, definition, file).read();
  if (!builtin && !base && !definition.find("describe"))
    type->describe = {{Term::number(1), "the " + type->noun}};
  return TypeRef(type);
}

}  // namespace waydown
