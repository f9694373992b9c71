#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/level/types/type.hpp"

namespace waydown {

class JsonValue;

/// Where a term stands, which limits what it may read.
enum class RulePlace : std::uint8_t {
  fields,    ///< a variable's range, and what validation asks
  still,     ///< a look or a description: variables too
  obstacle,  ///< and `pushed`
  weighing,  ///< variables, `player_here` and `crate_here`
  playing,   ///< all but `pushed`
};

/// A word of the rule language.
struct Primitive {
  std::string_view name;
  Op op;
  /// A letter for each argument: `e` an expression, `q` quoted text, or a field of kind `i`tem, `t`opic,
  /// `r`oute, `o`bject or `l`ines.
  std::string_view arguments;
};
std::span<const Primitive> primitives();

/// Whether a field, variable or local may not have this name.
bool is_reserved_word(std::string_view name);

/// Reads the rules of one type from JSON strings. A mistake ends the reading, like any JsonValue::refuse().
class RuleParser {
 public:
  /// Adds the texts of `say` and `tell` to the type.
  explicit RuleParser(Type& type) : type_(type) {}

  /// A string, a number, true or false.
  Term expression(JsonValue value, RulePlace place);
  /// One rule or a list of them, as a sequence.
  Term rules(JsonValue value);
  /// "if TEST: TEXT" or "TEXT", or a list of them.
  std::vector<Case> cases(JsonValue value);

 private:
  Type& type_;
};

}  // namespace waydown
