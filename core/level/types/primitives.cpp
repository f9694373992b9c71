#include <algorithm>
#include <array>

#include "core/level/types/rule_parser.hpp"

namespace waydown {

std::span<const Primitive> primitives() {
  static constexpr auto all = std::to_array<Primitive>({
      {"pick", Op::pick, "eee"},
      {"abs", Op::abs, "e"},
      {"min", Op::min, "ee"},
      {"max", Op::max, "ee"},
      {"length", Op::length, "r"},
      {"letter", Op::letter, "re"},
      {"step", Op::step, ""},
      {"pushed", Op::pushed, ""},
      {"x", Op::x, ""},
      {"y", Op::y, ""},
      {"player_x", Op::player_x, ""},
      {"player_y", Op::player_y, ""},
      {"player_here", Op::player_here, ""},
      {"crate_here", Op::crate_here, ""},
      {"player_health", Op::player_health, ""},
      {"treasure", Op::treasure, ""},
      {"count", Op::count, "i"},
      {"holds", Op::holds, "i"},
      {"can_move", Op::can_move, "e"},
      {"stop", Op::stop, ""},
      {"fire", Op::fire, ""},
      {"done", Op::done, ""},
      {"publish", Op::publish, "t"},
      {"give", Op::give, "ie"},
      {"spend", Op::spend, "i"},
      {"give_treasure", Op::give_treasure, "e"},
      {"spend_treasure", Op::spend_treasure, "e"},
      {"hurt", Op::hurt, "e"},
      {"heal", Op::heal, "e"},
      {"say", Op::say_text, "q"},
      {"tell", Op::tell, "q"},
      {"remember", Op::remember, "l"},
      {"win", Op::win, ""},
      {"vanish", Op::vanish, ""},
      {"move", Op::move, "e"},
      {"shove", Op::shove, "e"},
      {"go_home", Op::go_home, ""},
      {"send", Op::send, "o"},
      {"carry", Op::carry, "e"},
      {"swallow", Op::swallow, ""},
  });
  return all;
}

bool is_reserved_word(std::string_view name) {
  constexpr auto words = std::to_array<std::string_view>(
      {"if", "let", "and", "or", "not", "true", "false", "moved", "U", "D", "L", "R", "W"});
  // A word that takes arguments is told from a field by its bracket, so a field may be called `count`.
  return std::ranges::count(words, name) > 0 || std::ranges::any_of(primitives(), [&](const Primitive& word) {
           return word.name == name && word.arguments.empty();
         });
}

}  // namespace waydown
