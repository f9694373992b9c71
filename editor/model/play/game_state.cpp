#include "editor/model/play/game_state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/level/types/variant.hpp"

namespace waydown::editor {
namespace {

bool is_tally(const VariableDefinition& variable) {
  return !variable.most.is_number() || variable.most.value > 1;
}

std::string words_of(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name.starts_with("is ") ? name.substr(3) : name;
}

std::string tally_text(const Object& object, const VariableDefinition& variable, int value,
                       const VariableValues& values) {
  // A counter fires on reaching its count, so its tally stops one short of the number that the designer set.
  const auto counts = std::ranges::find_if(object.type->fields, [&](const FieldDefinition& field) {
    return !field.counts_wires.empty() && variable.most.uses(Op::field, object.type->field_index(field.name));
  });
  const int most = counts != object.type->fields.end() ? object.number(counts->name)
                                                       : value_of(variable.most, object, values);
  return fmt::format("{} {} of {}", words_of(variable.name), value, most);
}

}  // namespace

StateRows state_rows(const Level& level) {
  const bool swallows =
      std::ranges::any_of(level.types.own, [](const TypeRef& type) { return type->uses(Op::swallow); });
  StateRows rows;
  Variants variants;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const Object& object = level.objects[i];
    const Variant& variant = variants.of(object, swallows && object.type->heavy);
    StateRow row{i};
    bool counts = false;
    for (int v = 0; v < std::ssize(variant.variables); ++v) {
      const VariableDefinition& variable = object.type->variables[v];
      // How far along its route a monster is shows on the map.
      if (!variant.variables[v].changes() || variable.most.uses(Op::length)) continue;
      row.variables.push_back(v);
      counts = counts || is_tally(variable);
    }
    if (!row.variables.empty()) (counts ? rows.tallies : rows.flags).push_back(std::move(row));
  }
  return rows;
}

std::string state_text(const Object& object, const StateRow& row, const VariableValues& values) {
  constexpr std::array<const char*, first_own_variable> opposites = {"shown", "there", "up"};
  std::vector<std::string> flags;
  std::vector<std::string> tallies;
  for (const int v : row.variables) {
    const VariableDefinition& variable = object.type->variables[v];
    if (is_tally(variable)) {
      tallies.push_back(tally_text(object, variable, values[v], values));
    } else if (values[v] != 0) {
      flags.push_back(words_of(variable.name));
    }
  }
  const bool is_over = values[gone_variable] != 0 || value_of(object.type->look.used, object, values) != 0;
  if (!is_over || flags.empty()) flags.insert(flags.end(), tallies.begin(), tallies.end());
  if (!flags.empty()) return fmt::format("{}", fmt::join(flags, ", "));
  const int last = row.variables.back();
  return last < first_own_variable ? opposites.at(last)
                                   : "not " + words_of(object.type->variables[last].name);
}

}  // namespace waydown::editor
