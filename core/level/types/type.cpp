#include "core/level/types/type.hpp"

#include <algorithm>

namespace waydown {
namespace {

template <class Item>
int index_by_name(const std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

/// Answers for an object that is not being played.
struct StillHost {
  const Object& object;
  const VariableValues& values;

  int read(const Term& term) {
    if (term.op == Op::variable) return values[term.value];
    if (term.op > Op::letter) return 0;
    const FieldDefinition& field = object.type->fields[term.value];
    if (term.op == Op::field) return number_of(object, field);
    const std::string& route = object.text(field.name);
    return term.op == Op::length ? static_cast<int>(route.size())
                                 : letter_at(route, evaluate(term.args[0], *this));
  }
};

std::string text_of(std::string_view name, const Object& object, const VariableValues& values) {
  if (const int variable = object.type->variable_index(name); variable >= 0) {
    return std::to_string(values[variable]);
  }
  const FieldDefinition* field = object.type->field(name);
  if (field == nullptr) return {};
  if (field->kind == FieldKind::direction) {
    constexpr std::array<const char*, 5> words = {"nowhere", "up", "down", "left", "right"};
    return words[number_of(object, *field)];
  }
  return std::holds_alternative<int>(field->fallback) ? std::to_string(object.number(name))
                                                      : object.text(name);
}

}  // namespace

bool Type::uses(Op op, int value) const {
  return std::ranges::any_of(hooks, [&](const Rules& hook) { return hook.body.uses(op, value); }) ||
         std::ranges::any_of(actions,
                             [&](const Action& action) { return action.rules.body.uses(op, value); });
}

int Type::field_index(std::string_view field_name) const { return index_by_name(fields, field_name); }

int Type::variable_index(std::string_view variable_name) const {
  return index_by_name(variables, variable_name);
}

int Type::action_index(std::string_view action_name) const { return index_by_name(actions, action_name); }

const FieldDefinition* Type::field(std::string_view field_name) const {
  const int index = field_index(field_name);
  return index < 0 ? nullptr : &fields[index];
}

std::span<const std::string_view> Type::keys(int version, bool placed) const {
  const std::span<const std::string_view> all = key_lists[version - 1];
  return placed && may_be_wide ? all : all.first(all.size() - 2);
}

int number_of(const Object& object, const FieldDefinition& field) {
  const FieldValue& value = object.value(field);
  if (const int* number = std::get_if<int>(&value)) return *number;
  if (field.kind == FieldKind::lines) return std::get<std::vector<std::string>>(value).empty() ? 0 : 1;
  const auto& text = std::get<std::string>(value);
  if (field.kind == FieldKind::choice) {
    return static_cast<int>(std::ranges::find(field.choices, text) - field.choices.begin());
  }
  if (field.kind == FieldKind::direction) return text.size() == 1 ? letter_at(text, 0) : 0;
  return text.empty() ? 0 : 1;
}

VariableValues first_values(const Object& object) {
  VariableValues values{};
  const std::vector<VariableDefinition>& variables = object.type->variables;
  for (std::size_t i = first_own_variable; i < variables.size(); ++i) {
    if (variables[i].start.is_nothing()) continue;
    const int most = std::max(value_of(variables[i].most, object, values), 0);
    values[i] = std::clamp(value_of(variables[i].start, object, values), 0, most);
  }
  values[hidden_variable] = object.hidden ? 1 : 0;
  return values;
}

int value_of(const Term& term, const Object& object, const VariableValues& values) {
  StillHost host{object, values};
  return evaluate(term, host);
}

const Case* first_case(std::span<const Case> cases, const Object& object, const VariableValues& values) {
  for (const Case& each : cases) {
    if (value_of(each.test, object, values) != 0) return &each;
  }
  return nullptr;
}

std::string filled(std::string_view text, const Object& object, const VariableValues& values) {
  std::string result;
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    result += text.substr(0, open);
    result += text_of(text.substr(open + 1, close - open - 1), object, values);
    text.remove_prefix(close + 1);
  }
  return result += text;
}

std::string description_of(const Object& object, const VariableValues& values) {
  const Case* found = first_case(object.type->describe, object, values);
  if (found == nullptr) return {};
  const std::string what = filled(found->text, object, values);
  return object.name.empty() || what.empty() ? object.name + what : object.name + ", " + what;
}

}  // namespace waydown
