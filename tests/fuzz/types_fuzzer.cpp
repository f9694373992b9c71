#include <cstdint>

#include "core/base/text.hpp"
#include "core/level/level_file.hpp"
#include "core/level/types/type_file.hpp"
#include "core/level/validate.hpp"
#include "core/play/game.hpp"
#include "tests/fuzz/require.hpp"

using namespace waydown;
using fuzz::require;

namespace {

/// So that the fuzzer works on the rule language, and not only on the JSON around it.
std::string around_one_rule(const std::string& rule) {
  return R"({"format": "waydown-types", "version": 1, "types": [{"name": "t", "base": "monster",
      "defaults": {"route": "RL", "key": "red", "health": 2, "solid": true}, "refuses": false, "stepped": )" +
         json_string(rule) + "}]}";
}

void try_type(const TypeRef& type, const TypeSet& types) {
  Level level{.width = 4, .height = 2, .types = types, .tiles = {"....", "...."}};
  Object object{.id = "it", .type = type, .place = Rect{1, 0}};
  for (const Action& action : type->actions) {
    if (action.name != "hide") object.on.push_back({.topic = "game.tick", .action = action.name});
  }
  level.objects = {{.id = "s", .type = "start", .place = Rect{0, 0}},
                   object,
                   {.id = "c", .type = "crate", .place = Rect{2, 0}}};
  const auto again = parse_level(level_text(level), {}, types);
  require(again && again->level.objects == level.objects, "a level of this type opens as it was");
  // A sensor that flips itself is a real event loop, which takes a million rounds to tell.
  if (has_errors(validate(level)) || !type->rules(Hook::pressed_when).body.is_nothing()) return;
  play::Game game = play::Game::start({.levels = {level}}).value();
  game.play("RQRLLDRUH");
  const play::Snapshot saved = game.save();
  game.restore(saved);
  require(game.save() == saved, "a restored game is the same");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  TypeSet types;
  if (!parse_types(bytes.starts_with('{') ? bytes : around_one_rule(bytes), "fuzz", types)) return 0;
  for (const TypeRef& type : types.own) try_type(type, types);
  return 0;
}
