#include "core/level/types/rule_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/base/text.hpp"

namespace waydown {
namespace {

/// It also bounds the depth of a rule's tree.
constexpr std::size_t longest_rule = 1000;

bool is_rule_digit(char c) { return c >= '0' && c <= '9'; }

bool is_name_letter(char c) {
  return is_rule_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

}  // namespace

bool is_rule_name(std::string_view name) {
  return !name.empty() && !is_rule_digit(name[0]) && std::ranges::all_of(name, is_name_letter);
}

RuleScanner::RuleScanner(JsonValue value) : value_(value), text_(trim(value.string())) {
  if (text_.size() > longest_rule) {
    value.refuse(fmt::format("a rule is longer than the limit of {} bytes", longest_rule), "limit");
  }
}

bool RuleScanner::take(std::string_view token) {
  if (is_name_letter(token[0]) ? next_word() != token : !rest().starts_with(token)) return false;
  advance(token.size());
  return true;
}

void RuleScanner::expect(std::string_view token) {
  if (!take(token)) expected(fmt::format("'{}'", token));
}

bool RuleScanner::follows(std::string_view first, std::string_view second) const {
  return rest().starts_with(first) && trim(rest().substr(first.size())).starts_with(second);
}

std::string_view RuleScanner::word(std::string_view wanted) {
  const std::string_view found = next_word();
  if (!is_rule_name(found)) expected(wanted);
  advance(found.size());
  return found;
}

std::optional<int> RuleScanner::number() {
  const std::string_view digits = next_word();
  if (digits.empty() || !std::ranges::all_of(digits, is_rule_digit)) return std::nullopt;
  int value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) {
    refuse(fmt::format("the number {} is too large", digits));
  }
  advance(digits.size());
  return value;
}

std::string RuleScanner::quoted() {
  if (!follows("'")) expected("text in single quotes");
  std::string text;
  for (std::size_t i = at_ + 1; i < text_.size(); ++i) {
    if (text_[i] == '\'' && text_[++i] != '\'') {
      advance(i - at_);
      return text;
    }
    text += text_[i];
  }
  refuse("a ' is not closed; write '' for one inside text");
}

void RuleScanner::expect_end() const {
  if (!at_end()) expected("the end of the rule");
}

void RuleScanner::refuse(const std::string& cause) const {
  value_.refuse(fmt::format("{} (in \"{}\")", cause, printable(text_)));
}

void RuleScanner::advance(std::size_t count) {
  at_ = std::min(text_.find_first_not_of(" \t\r\n", at_ + count), text_.size());
}

std::string_view RuleScanner::next_word() const {
  const std::string_view text = rest();
  return text.substr(0, std::ranges::find_if_not(text, is_name_letter) - text.begin());
}

void RuleScanner::expected(std::string_view wanted) const {
  refuse(at_end() ? fmt::format("expected {} at the end", wanted)
                  : fmt::format("expected {} before \"{}\"", wanted, printable(rest())));
}

}  // namespace waydown
