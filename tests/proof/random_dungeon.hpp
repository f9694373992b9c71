#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <string>
#include <vector>

#include "core/level/layout.hpp"
#include "core/level/types/type.hpp"
#include "core/level/validate.hpp"
#include "tests/play/cases.hpp"

namespace waydown::test {

/// Small valid levels with rooms, rings, claims and lessons, of built-in types and of types with random
/// rules. Each draw is a statement of its own, so a seed gives the same level with any compiler.
class RandomDungeons {
 public:
  enum class Kind { crowded, rooms, crates, random_types };

  explicit RandomDungeons(unsigned seed) : random_(seed) {}

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }

  Level level(Kind kind) {
    for (;;) {
      Level candidate = any_level(kind);
      if (validation_errors(candidate).empty()) return candidate;
    }
  }

 private:
  using Words = std::vector<std::string>;

  bool one_in(int odds) { return below(odds) == 0; }
  std::string any_of(const Words& words) { return words[below(words.size())]; }
  std::string topic() { return std::string(1, static_cast<char>('a' + below(topics_))); }

  std::string test(bool in_play) {
    const Words still = {"a", "not a", "b == 1", "b < 2", "not a", "a"};
    const Words playing = {"holds(item)", "not holds(item)", "count(item) > 1",   "step == R",
                           "step != U",   "treasure > 0",    "player_health > 1", "crate_here",
                           "player_here", "can_move(step)",  "player_x > x"};
    std::string text = any_of(in_play && one_in(2) ? playing : still);
    if (!one_in(4)) return text;
    text += any_of({" and ", " or "});
    return text + test(in_play);
  }

  std::string rules(bool moves, bool may_send) {
    Words deeds = {"a = true",
                   "a = true",
                   "a = false",
                   "a = not a",
                   "b += 1",
                   "b -= 1",
                   "b = 2",
                   "fire",
                   "fire",
                   "fire",
                   "publish(other)",
                   "vanish",
                   "stop",
                   "give(item, true)",
                   "spend(item)",
                   "hurt(1)",
                   "heal(1)",
                   "give(item, a); vanish",
                   "give_treasure(1); vanish",
                   "spend_treasure(1)",
                   "swallow",
                   "hidden = true"};
    if (may_send) deeds.insert(deeds.end(), {"carry(step)", "send(to)"});
    if (moves)
      deeds.insert(deeds.end(), {"shove(step)", "shove(step)", "move(R); if_moved", "move(L)", "go_home"});
    if (one_in(8)) deeds.insert(deeds.end(), {"win", "done"});
    Words lines;
    for (int left = 1 + below(3); left > 0; --left) {
      std::string line = one_in(2) ? "if " + test(true) + ": " : "";
      line += any_of(deeds);
      if (const std::size_t at = line.find("; if_moved"); at != std::string::npos) {
        line.replace(at, std::string::npos, R"(", "if moved: a = not a)");
      } else if (one_in(2)) {
        line += "; " + any_of({"fire", "a = true", "vanish", "stop", "fire"});
      }
      lines.push_back('"' + line + '"');
    }
    return fmt::format("[{}]", fmt::join(lines, ", "));
  }

  std::string any_type(int number) {
    const bool moves = one_in(4);
    std::string json = fmt::format(R"({{"name": "t{}", "must_fire": true,
        "variables": [{{"name": "a"}}, {{"name": "b", "max": 2}}],
        "fields": [{{"name": "item", "kind": "item"}}, {{"name": "other", "kind": "topic"}},
                   {{"name": "to", "kind": "object"}}])",
                                   number);
    const auto add = [&](const char* key, const std::string& value) {
      json += fmt::format(R"(, "{}": {})", key, value);
    };
    if (one_in(moves ? 2 : 8)) add("heavy", "true");
    if (one_in(6)) add("greets", "true");
    if (one_in(2)) add("refuses", one_in(4) ? R"j("not a and not holds(item)")j" : '"' + test(true) + '"');
    if (one_in(2)) add("obstacle", any_of({"true", R"("not a")", R"("pushed")"}));
    if (one_in(5))
      add("pressed_when",
          any_of({R"("crate_here")", R"("player_here")", R"("b == 2")", R"("crate_here and not a")"}));
    for (const auto& [hook, odds] : {std::pair("stepped", 1), {"bumped", 2}, {"left", 5}, {"ticked", 8}}) {
      if (one_in(odds)) add(hook, rules(moves, odds < 5));
    }
    if (json.find("pressed_when") != std::string::npos) {
      add("pressed", any_of({R"("fire")", R"("swallow; a = true")", R"j("publish(other); vanish")j"}));
      add("released", any_of({R"j("publish(other)")j", R"("fire")"}));
    }
    const std::string poke = rules(moves, false);
    add("actions", fmt::format(R"([{{"name": "trigger", "rules": {}}}, {{"name": "poke", "rules": {}}}])",
                               rules(moves, false), poke));
    const auto has = [&](const char* word) { return json.find(word) != std::string::npos; };
    if (!moves && !has("heavy") && !has("crate_here") && !has("swallow") && !has("can_move"))
      json += R"(, "wide": true, "placeless": true)";
    return json + "}";
  }

  Level any_floor(Kind kind) {
    Words types;
    for (int number = 0; kind == Kind::random_types && number < 3; ++number)
      types.push_back(any_type(number));
    Level level =
        level_of({"."}, R"({"id": "exit", "type": "waydown"})", fmt::format("{}", fmt::join(types, ", ")));
    level.tiles = {};
    level.health = 1 + below(3);
    if (kind == Kind::rooms) {
      level.width = 8;
      level.height = 5;
      level.rooms = {{"r0", {0, 0, 2, 2}}, {"r1", {3, 0, 2, 2}}, {"r2", {6, 0, 2, 2}}, {"r3", {3, 3, 2, 2}}};
      level.hallways = {{"h1", "r0", "r1"}, {"h2", "r1", "r2"}, {"h3", "r1", "r3"}};
      return level;
    }
    level.width = 4 + below(3);
    level.height = kind == Kind::crates ? 3 : 1 + below(3);
    for (int y = 0; y < level.height; ++y) {
      std::string row;
      while (std::ssize(row) < level.width) row += y > 0 && one_in(kind == Kind::crates ? 6 : 3) ? '#' : '.';
      level.tiles.push_back(row);
    }
    return level;
  }

  Level any_level(Kind kind) {
    topics_ = 2 + below(6);
    Level level = any_floor(kind);
    Words names = {"announcer", "trigger", "button", "key",   "key", "treasure", "door",  "door",   "chest",
                   "counter",   "monster", "stairs", "ledge", "gap", "crate",    "plate", "spikes", "potion"};
    if (kind == Kind::crates) names.insert(names.end(), {"plate", "plate", "door", "ledge"});
    if (kind == Kind::random_types)
      names = {"t0", "t1", "t2", "t0", "t1", "t2", "key", "door", "crate", "button", "announcer"};
    std::vector<Object> objects = {level.objects[0], any_object(level, "waydown", "exit")};
    for (int left = kind == Kind::crates ? 2 + below(2) : 0; left > 0; --left) {
      objects.push_back({.id = fmt::format("box{}", left), .type = "crate", .place = any_tile(level)});
    }
    for (int left = (kind == Kind::rooms ? 5 : 2) + below(5); left > 0; --left) {
      const std::string name = any_of(names);
      objects.push_back(any_object(level, *level.types.find(name), fmt::format("{}-{}", name, left)));
    }
    level.objects = {};
    for (Object object : objects) {
      if (!object.id.starts_with("box")) add_claims(object, objects);
      level.objects.push_back(object);
    }
    return level;
  }

  void add_claims(Object& object, const std::vector<Object>& objects) {
    const auto other = [&]() -> const Object& { return objects[below(objects.size())]; };
    if (const Object& teacher = other(); !teacher.type->lesson.empty() && object.place)
      object.taught_by = teacher.id;
    if (const Object& target = other(); target.place) object.set("to", target.id);
    if (one_in(2)) object.set("teaches", Words{other().type->name});
    if (!object.type->can_fire) return;
    object.required = one_in(5);
    object.obtainable = one_in(4);
    if (const Object& first = other(); one_in(4) && first.type->can_fire && first.id != object.id)
      object.after = first.id;
  }

  Rect any_tile(const Level& level) {
    const Floor floor(level);
    for (;;) {
      const int x = below(level.width);
      const int y = below(level.height);
      if (floor.is_floor({x, y}) || one_in(30)) return {x, y};
    }
  }

  Object any_object(const Level& level, const TypeRef& type, std::string id) {
    Object object{.id = std::move(id), .type = type, .hidden = one_in(8)};
    if (type->may_ring && !level.rooms.empty() && one_in(2)) {
      object.ring = level.rooms[below(level.rooms.size())].id;
    } else if (!type->may_have_no_place || !one_in(6)) {
      object.place = any_tile(level);
      if (type->may_be_wide && one_in(5)) object.place->h = 1 + below(level.height - object.place->y);
    }
    if (type->can_fire && !one_in(3)) object.publishes = topic();
    for (int left = below(3) + (object.hidden ? 1 : 0); left > 0; --left) {
      Reaction reaction{.topic = one_in(14) ? any_of({"game.tick", "game.level_started"}) : topic(),
                        .once = one_in(4)};
      reaction.action =
          type->actions[one_in(2) ? type->actions.size() - 1 : below(type->actions.size())].name;
      // An event loop takes a million deliveries, which would be most of a test's time.
      if (type->heavy || (reaction.topic >= object.publishes && type->actions.size() > 2 && type != "door"))
        reaction.once = !one_in(30);
      object.on.push_back(reaction);
    }
    for (const FieldDefinition& field : type->fields) {
      if (field.name != "teaches") object.set(field.name, any_value(object, field));
    }
    return object;
  }

  FieldValue any_value(const Object& object, const FieldDefinition& field) {
    switch (field.kind) {
      case FieldKind::flag:
        return one_in(3) ? 1 - std::get<int>(field.fallback) : std::get<int>(field.fallback);
      case FieldKind::number: return field.least + below(3);
      case FieldKind::lines: return Words{object.id};
      case FieldKind::choice: return any_of(field.choices);
      case FieldKind::direction: return any_of({"U", "D", "L", "R", "R"});
      case FieldKind::route: return any_of({"RL", "UD", "LWR", ""});
      case FieldKind::item: return any_of({"red", "red", "blue", field.not_empty ? "red" : ""});
      case FieldKind::topic: return holds_at_first(field.shown_if, object) && one_in(2) ? topic() : "";
      default: return field.fallback;
    }
  }

  std::mt19937 random_;
  int topics_ = 0;
};

}  // namespace waydown::test
