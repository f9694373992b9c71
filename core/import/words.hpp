#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace waydown::import {

/// The words of a name, in lower case and singular: "RedKeys_2" is red, key, 2.
/// A `list` below is words with spaces between them.
class Words {
 public:
  explicit Words(std::string_view name);

  std::size_t size() const { return words_.size(); }
  const std::vector<std::string>& all() const { return words_; }
  bool has(std::string_view list) const;
  bool ends_with(std::string_view list) const { return !words_.empty() && is_listed(words_.back(), list); }
  /// Whether it has words, and all but numbers are listed.
  bool only(std::string_view list) const;

  static bool is_listed(std::string_view word, std::string_view list);

 private:
  std::vector<std::string> words_;
};

inline constexpr std::string_view wall_words =
    "wall collision collider collide collidable solid block blocked blocking blocker obstacle impassable";

}  // namespace waydown::import
