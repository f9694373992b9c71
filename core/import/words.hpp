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
    "wall collision collider collide collidable solid block blocked blocking blocker obstacle impassable "
    "boundary";
/// Beside a wall's word, these say that it is not the player whom it stops.
inline constexpr std::string_view other_movers_words =
    "enemy monster mob npc ai camera bullet projectile arrow light sight vision particle";
inline constexpr std::string_view ornament_words =
    "deco decor decoration detail shadow overlay background foreground bg fg top roof ceiling";
inline constexpr std::string_view denial_words = "no not non without";

/// Whether a field of this name is about looks, sound or bookkeeping.
bool is_cosmetic(std::string_view field_name);
/// Whether an object of this name is there for the eye or the ear.
bool is_scenery(std::string_view name);
/// Whether a layer of this name is there just to say what blocks, as "Collisions" is and "Walls" may not be.
bool names_collision_data(std::string_view layer_name);

/// The parts between separators, trimmed, and without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace waydown::import
