#include "core/level/checks/speller.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace waydown::checks {
namespace {

std::string digits_of(std::string_view name) {
  std::string digits;
  for (const char c : name) {
    if (c >= '0' && c <= '9') digits += c;
  }
  return digits;
}

}  // namespace

std::string Speller::meant(std::string_view typed) {
  constexpr std::size_t most_comparisons = 50'000;
  if (comparisons_ > most_comparisons) return {};
  for (const std::string_view name : unsorted_) by_digits_[digits_of(name)].push_back(name);
  unsorted_.clear();
  const auto names = by_digits_.find(digits_of(typed));
  if (names == by_digits_.end()) return {};
  comparisons_ += names->second.size();
  return nearest_name(typed, names->second);
}

std::string suggestion(std::string_view meant) {
  return meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant);
}

}  // namespace waydown::checks
