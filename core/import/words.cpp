#include "core/import/words.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace waydown::import {
namespace {

enum class Letter { other, digit, lower, upper };

Letter letter_kind(char c) {
  if (c >= '0' && c <= '9') return Letter::digit;
  if (c >= 'A' && c <= 'Z') return Letter::upper;
  return (c >= 'a' && c <= 'z') || (c & 0x80) != 0 ? Letter::lower : Letter::other;
}

std::string singular(std::string word) {
  if (word.size() < 4 || !word.ends_with('s') || word.ends_with("ss")) return word;
  word.pop_back();
  if (word.ends_with("ie") && word != "zombie") return word.substr(0, word.size() - 2) + "y";
  if (word.ends_with("che") || word.ends_with("sse") || word.ends_with("xe")) word.pop_back();
  return word;
}

}  // namespace

Words::Words(std::string_view name) {
  constexpr std::size_t longest_name = 200;
  Letter last = Letter::other;
  for (const char c : name.substr(0, longest_name)) {
    const Letter kind = letter_kind(c);
    const bool continues = kind == last || (kind == Letter::lower && last == Letter::upper);
    if (kind != Letter::other) (continues ? words_.back() : words_.emplace_back()) += c;
    last = kind;
  }
  for (std::string& word : words_) word = singular(lower_case(word));
}

bool is_cosmetic(std::string_view field_name) {
  const Words words(field_name);
  return words.only("id uid name") ||
         words.has(
             "sprite texture image icon skin frame anim animation sound sfx music volume color colour tint "
             "opacity alpha light glow shadow particle font label title description comment note z depth "
             "flip "
             "scale speed delay duration");
}

bool is_scenery(std::string_view name) {
  const Words words(name);
  return words.has(ornament_words) || words.has("light camera music sound ambience particle fog comment");
}

bool names_collision_data(std::string_view layer_name) {
  return Words(layer_name).has("collision collider collide collidable solid blocked blocking impassable");
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (const std::string_view part = trim(text.substr(0, end)); !part.empty()) parts.emplace_back(part);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

bool Words::is_listed(std::string_view word, std::string_view list) {
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool Words::has(std::string_view list) const {
  return std::ranges::any_of(words_, [&](const std::string& word) { return is_listed(word, list); });
}

bool Words::only(std::string_view list) const {
  return has(list) && std::ranges::all_of(words_, [&](const std::string& word) {
           return letter_kind(word[0]) == Letter::digit || is_listed(word, list);
         });
}

}  // namespace waydown::import
