#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "core/level/geometry.hpp"

// A rule as a tree, and how to run one. docs/types.md gives the language.
namespace waydown {

/// As rules see it. `none` is W: no step, or an arrival by stairs.
enum class Direction : std::uint8_t { none, up, down, left, right };
inline constexpr std::string_view direction_letters = "WUDLR";

constexpr Direction direction_of(char letter) {
  const std::size_t found = direction_letters.find(letter);
  return found == std::string_view::npos ? Direction::none : static_cast<Direction>(found);
}

constexpr Tile step_of(Direction direction) {
  switch (direction) {
    case Direction::up: return {0, -1};
    case Direction::down: return {0, 1};
    case Direction::left: return {-1, 0};
    case Direction::right: return {1, 0};
    case Direction::none: break;
  }
  return {};
}

/// A comment says what a term's `value` is, and what its `args` are.
enum class Op : std::uint8_t {
  // Arithmetic, which needs no host.
  number,  ///< the number
  logical_not,
  logical_and,
  logical_or,
  pick,  ///< args: test, then, else
  abs,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  less,
  less_equal,
  equal,
  not_equal,
  min,
  max,
  // What a rule can read.
  field,     ///< the field. Specialising leaves none
  length,    ///< a route field. Specialising leaves none
  letter,    ///< a route field; args: index
  variable,  ///< the variable
  local,     ///< the local
  step,
  pushed,
  x,
  y,
  player_x,
  player_y,
  player_here,
  crate_here,
  player_health,
  treasure,
  count,     ///< an item field
  holds,     ///< an item field
  can_move,  ///< args: direction
  // Order.
  sequence,  ///< args: statements
  when,      ///< args: test, sequence
  stop,
  // What a rule can do.
  let,     ///< the local; args: value
  assign,  ///< the variable; args: value
  fire,
  done,
  publish,  ///< a topic field
  give,     ///< an item field; args: kept
  spend,    ///< an item field
  give_treasure,
  spend_treasure,
  hurt,
  heal,
  say,       ///< a text or lines field
  say_text,  ///< an index into Type::texts
  tell,      ///< an index into Type::texts
  remember,  ///< a lines field
  win,
  vanish,
  move,   ///< args: direction
  shove,  ///< args: direction
  go_home,
  send,   ///< an object field
  carry,  ///< args: direction
  swallow,
};

struct Term {
  Op op = Op::number;
  int value = 0;
  std::vector<Term> args;

  static Term number(int value) { return {Op::number, value}; }
  bool is_number() const { return op == Op::number; }
  /// A test that is always false, or rules that do nothing.
  bool is_nothing() const { return is_number() ? value == 0 : op == Op::sequence && args.empty(); }
  /// Whether it, or any term in it, has this operation; with this `value`, if one is given.
  bool uses(Op wanted, int wanted_value = -1) const {
    return (op == wanted && (wanted_value < 0 || value == wanted_value)) ||
           std::ranges::any_of(args, [&](const Term& arg) { return arg.uses(wanted, wanted_value); });
  }
};

/// The locals of one run of some rules. The first is `moved`.
inline constexpr int max_locals = 16;
inline constexpr int moved_local = 0;

/// Sums stop at the ends of the range, and dividing by 0 gives 0, so that no rule can fail.
constexpr int arithmetic(Op op, std::int64_t a, std::int64_t b) {
  constexpr std::int64_t most = std::numeric_limits<int>::max();
  const auto bounded = [](std::int64_t result) {
    return static_cast<int>(result > most ? most : result < -most ? -most : result);
  };
  switch (op) {
    case Op::add: return bounded(a + b);
    case Op::subtract: return bounded(a - b);
    case Op::multiply: return bounded(a * b);
    case Op::divide: return b == 0 ? 0 : bounded(a / b);
    case Op::remainder: return b == 0 ? 0 : bounded(a % b);
    case Op::less: return a < b ? 1 : 0;
    case Op::less_equal: return a <= b ? 1 : 0;
    case Op::equal: return a == b ? 1 : 0;
    case Op::not_equal: return a != b ? 1 : 0;
    case Op::min: return bounded(std::min(a, b));
    case Op::max: return bounded(std::max(a, b));
    case Op::abs: return bounded(a < 0 ? -a : a);
    default: return 0;
  }
}

/// The direction at `index` of a route; none past its ends.
constexpr int letter_at(std::string_view route, int index) {
  const bool inside = index >= 0 && static_cast<std::size_t>(index) < route.size();
  return static_cast<int>(inside ? direction_of(route[index]) : Direction::none);
}

/// `host.read(term)` answers all that is not arithmetic. Operands are read from left to right, and only as
/// far as is needed.
template <class Host>
int evaluate(const Term& term, Host& host) {
  switch (term.op) {
    case Op::number: return term.value;
    case Op::logical_not: return evaluate(term.args[0], host) == 0 ? 1 : 0;
    case Op::logical_and: return evaluate(term.args[0], host) != 0 && evaluate(term.args[1], host) != 0;
    case Op::logical_or: return evaluate(term.args[0], host) != 0 || evaluate(term.args[1], host) != 0;
    case Op::pick: return evaluate(term.args[evaluate(term.args[0], host) != 0 ? 1 : 2], host);
    case Op::abs: return arithmetic(Op::abs, evaluate(term.args[0], host), 0);
    default: break;
  }
  if (term.op > Op::max) return host.read(term);
  const int left = evaluate(term.args[0], host);
  return arithmetic(term.op, left, evaluate(term.args[1], host));
}

/// Runs a sequence, with `host.act(term)` for each effect. False when it met `stop`.
template <class Host>
bool perform(const Term& sequence, Host& host) {
  for (const Term& statement : sequence.args) {
    if (statement.op == Op::stop) return false;
    if (statement.op != Op::when) {
      host.act(statement);
    } else if (evaluate(statement.args[0], host) != 0 && !perform(statement.args[1], host)) {
      return false;
    }
  }
  return true;
}

}  // namespace waydown
