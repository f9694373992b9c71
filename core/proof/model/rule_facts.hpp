#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include "core/level/types/variant.hpp"

// What can be read off one object's rules, whatever its type. Masks have a bit for each of its variables.
namespace waydown::proof {

/// One effect in the rules.
struct Statement {
  const Term* term = nullptr;
  std::optional<Hook> hook;
  int action = -1;  ///< if it is in no hook
  /// All that decides whether it runs, and what it then does.
  Effects depends_on;
  /// The variables that keep their first values until it, or one just like it, has run.
  std::uint32_t latches = 0;
  bool runs_once = false;  ///< in a whole play

  /// The variable that it sets, if any.
  std::optional<int> written() const;
  bool is_in(std::initializer_list<Hook> hooks) const { return hook && std::ranges::count(hooks, *hook) > 0; }
};

struct RuleFacts {
  explicit RuleFacts(const Variant& variant);

  std::vector<Statement> statements;
  /// Those that are only ever set to one value, so that setting one again changes nothing.
  std::uint32_t one_way = ~0U;
  /// Those that keep their first values until the object has been touched.
  std::uint32_t touch_latches = ~0U;
  /// Whether it would refuse just the same if its variables never changed, as long as the player loses no
  /// item that it asks for. So it is with a lock that a kept key has opened.
  bool refusal_needs_no_memory = false;
};

inline bool uses_any(const Effects& effects, std::initializer_list<Op> ops) {
  return std::ranges::any_of(ops, [&](Op op) { return effects.uses(op); });
}

}  // namespace waydown::proof
