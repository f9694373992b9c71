#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace waydown::checks {

/// "Did you mean" over many names. It gives up after a fixed amount of work, so that a level full of slips
/// still validates quickly. The names must outlive it.
class Speller {
 public:
  void add(std::string_view name) { unsorted_.push_back(name); }
  /// Empty when none is close. "door1" and "door2" are different things, so digits must match.
  std::string meant(std::string_view typed);

 private:
  std::vector<std::string_view> unsorted_;
  std::unordered_map<std::string, std::vector<std::string_view>> by_digits_;
  std::size_t comparisons_ = 0;
};

/// "; did you mean 'x'?", or nothing when `meant` is empty.
std::string suggestion(std::string_view meant);

}  // namespace waydown::checks
