#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/level/json_source.hpp"

namespace waydown {

/// Whether a rule can use it as a name: ASCII letters, digits and _, with no digit first.
bool is_rule_name(std::string_view name);

/// Takes words, numbers and signs off the front of a rule, and the spaces after them.
class RuleScanner {
 public:
  explicit RuleScanner(JsonValue value);

  /// Takes this sign or whole word, if it comes next.
  bool take(std::string_view token);
  void expect(std::string_view token);
  /// Whether these signs come next.
  bool follows(std::string_view first, std::string_view second = {}) const;
  /// `wanted` says what should have come, if no word does.
  std::string_view word(std::string_view wanted);
  std::optional<int> number();
  /// Text in single quotes, where two of them stand for one.
  std::string quoted();

  std::string_view rest() const { return std::string_view(text_).substr(at_); }
  bool at_end() const { return at_ == text_.size(); }
  void expect_end() const;
  /// Ends the reading with an error that quotes the rule.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  void advance(std::size_t count);
  std::string_view next_word() const;
  [[noreturn]] void expected(std::string_view wanted) const;

  JsonValue value_;
  std::string text_;
  std::size_t at_ = 0;
};

}  // namespace waydown
