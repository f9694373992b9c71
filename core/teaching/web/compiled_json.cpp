#include "core/teaching/web/compiled_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/level/layout.hpp"
#include "core/play/rules/compiled_level.hpp"
#include "core/teaching/playtest/run.hpp"

namespace waydown::teaching {
namespace {

// clang-format off
constexpr auto operation_names = std::to_array<std::string_view>({
    "number", "logical_not", "logical_and", "logical_or", "pick", "abs", "add", "subtract", "multiply", "divide",
    "remainder", "less", "less_equal", "equal", "not_equal", "min", "max",
    "field", "length", "letter", "variable", "local", "step", "pushed", "x", "y", "player_x", "player_y",
    "player_here", "crate_here", "player_health", "treasure", "count", "holds", "can_move",
    "sequence", "when", "stop",
    "let", "assign", "fire", "done", "publish", "give", "spend", "give_treasure", "spend_treasure", "hurt", "heal",
    "say", "say_text", "tell", "remember", "win", "vanish", "move", "shove", "go_home", "send", "carry", "swallow"});
// clang-format on
static_assert(operation_names.size() == static_cast<std::size_t>(Op::swallow) + 1,
              "a new operation needs its name here, and its meaning in page/rules.js");

/// The text with its fields filled in, cut at each variable.
std::string template_json(std::string_view text, const Object& object) {
  std::vector<std::string> parts;
  std::size_t taken = 0;
  const auto take_up_to = [&](std::size_t end) {
    parts.push_back(json_string(filled(text.substr(taken, end - taken), object, {})));
  };
  for (std::size_t open = text.find('{'); open != std::string_view::npos;) {
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    if (const int slot = object.type->variable_index(text.substr(open + 1, close - open - 1)); slot >= 0) {
      take_up_to(open);
      parts.push_back(std::to_string(slot));
      taken = close + 1;
    }
    open = text.find('{', close);
  }
  take_up_to(text.size());
  return json_array(parts);
}

std::string kind_json(const play::Instance& instance) {
  const Object& object = *instance.object;
  const Type& type = *object.type;
  const Variant& variant = *instance.variant;
  std::vector<std::string> hooks, actions, variables, routes, texts, describe;
  std::vector<int> fields;
  for (std::size_t i = 0; i < hook_names.size(); ++i) {
    if (variant.hooks[i])
      hooks.push_back(fmt::format(R"("{}":{})", hook_names[i], term_json(variant.hooks[i].body)));
  }
  for (const Program& action : variant.actions) actions.push_back(action ? term_json(action.body) : "null");
  for (const VariableSlot& slot : variant.variables)
    variables.push_back(fmt::format("[{},{}]", slot.first, slot.most));
  for (std::size_t i = 0; i < type.fields.size(); ++i) {
    fields.push_back(number_of(object, type.fields[i]));
    if (type.fields[i].kind == FieldKind::route)
      routes.push_back(fmt::format(R"("{}":{})", i, json_string(variant.routes[i])));
  }
  for (const std::string& text : type.texts) texts.push_back(template_json(text, object));
  for (const Case& each : type.describe)
    describe.push_back(json_array({term_json(each.test), template_json(each.text, object)}));
  return fmt::format(
      R"({{"hooks":{{{}}},"actions":{},"variables":{},"fields":[{}],"routes":{{{}}},"texts":{},"describe":{},)"
      R"("historyField":{},"touchable":{},"heavy":{},"greets":{},"moves":{},"sends":{},"weighsItself":{}}})",
      fmt::join(hooks, ","), json_array(actions), json_array(variables), fmt::join(fields, ","),
      fmt::join(routes, ","), json_array(texts), json_array(describe), variant.history_field,
      variant.touchable, variant.heavy, variant.greets, instance.moves(),
      variant.on(Hook::stepped).effects.sends(),
      (variant.on(Hook::pressed_when).effects.reads >> down_variable & 1U) != 0);
}

std::string operand_json(const play::CompiledLevel& compiled, const play::Instance& instance, int field) {
  const Object& object = *instance.object;
  if (!object.type->uses(Op::say, field) && !object.type->uses(Op::remember, field))
    return std::to_string(compiled.operand(instance, field));
  const FieldValue& value = object.value(object.type->fields[field]);
  if (const auto* text = std::get_if<std::string>(&value)) return json_array({json_string(*text)});
  std::vector<std::string> lines;
  for (const std::string& line : std::get<std::vector<std::string>>(value))
    lines.push_back(json_string(line));
  return json_array(lines);
}

std::string instance_json(const play::CompiledLevel& compiled, const play::Instance& instance,
                          std::size_t kind) {
  const Object& object = *instance.object;
  std::vector<std::string> operands, wires;
  for (int field = 0; field < std::ssize(object.type->fields); ++field)
    operands.push_back(operand_json(compiled, instance, field));
  for (const play::Wire& wire : compiled.wires_of(instance)) {
    wires.push_back(fmt::format(R"({{"topic":{},"action":{},"once":{},"needsShowing":{},"say":{}}})",
                                wire.topic, wire.action, wire.reaction->once, wire.needs_showing,
                                json_string(wire.reaction->say)));
  }
  return fmt::format(R"({{"id":{},"name":{},"kind":{},"area":{},"publishes":{},"operands":{},"wires":{}}})",
                     json_string(object.id), json_string(object.name), kind,
                     instance.placed() ? rect_json(instance.home) : "null", instance.publishes,
                     json_array(operands), json_array(wires));
}

std::string floor_json(const Level& level) {
  const Floor floor(level);
  std::vector<std::string> rows;
  for (int y = 0; y < level.height; ++y) {
    std::string row;
    for (int x = 0; x < level.width; ++x) row += floor.is_floor({x, y}) ? '.' : '#';
    row.erase(row.find_last_not_of('#') + 1);
    rows.push_back('"' + row + '"');
  }
  return json_array(rows);
}

}  // namespace

std::string compiled_json(const Level& level, std::string_view title) {
  const play::CompiledLevel compiled(level);
  TextPool kinds;
  std::vector<std::string> objects, rooms, items;
  for (const play::Instance& instance : compiled.instances)
    objects.push_back(instance_json(compiled, instance, kinds.number_of(kind_json(instance))));
  for (const Room& room : level.rooms)
    rooms.push_back(fmt::format(R"({{"id":{},"area":{}}})", json_string(room.id), rect_json(room.area)));
  for (const std::string_view item : compiled.items) items.push_back(json_string(item));
  return fmt::format(
      R"({{"name":{},"fingerprint":"{}","health":{},"hurts":{},"mostCarried":{},"start":{{"x":{},"y":{}}},)"
      R"("floor":{},"rooms":{},"topicCount":{},"items":{},"kinds":{},"objects":{}}})",
      json_string(title), fingerprint_of(level), level.health,
      compiled.effects.uses(Op::hurt) || compiled.effects.uses(Op::heal), compiled.most_carried,
      compiled.start.x, compiled.start.y, floor_json(level), json_array(rooms), compiled.topics.size(),
      json_array(items), json_array(kinds.texts()), json_array(objects));
}

std::string term_json(const Term& term) {
  if (term.is_number()) return std::to_string(term.value);
  std::string json =
      fmt::format(R"(["{}",{})", operation_names[static_cast<std::size_t>(term.op)], term.value);
  for (const Term& arg : term.args) json += ',' + term_json(arg);
  return json + ']';
}

std::string rect_json(Rect area) {
  return fmt::format(R"({{"x":{},"y":{},"w":{},"h":{}}})", area.x, area.y, area.w, area.h);
}

std::string json_array(const std::vector<std::string>& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

std::size_t TextPool::number_of(std::string text) {
  const auto [found, is_new] = numbers_.try_emplace(text, texts_.size());
  if (is_new) texts_.push_back(std::move(text));
  return found->second;
}

}  // namespace waydown::teaching
