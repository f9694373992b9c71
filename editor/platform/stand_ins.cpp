#include "editor/platform/stand_ins.hpp"

#include "core/base/text.hpp"

namespace waydown::ui {
namespace {

std::u32string replaced_characters;  // the n-th has the n-th stand-in

bool is_stand_in(char32_t c) { return c >= first_stand_in && c <= last_stand_in; }

char32_t behind_stand_in(char32_t c) {
  const bool known = is_stand_in(c) && c - first_stand_in < replaced_characters.size();
  return known ? replaced_characters[c - first_stand_in] : c;
}

std::string map_characters(std::string_view text, char32_t (*map)(char32_t)) {
  std::string out;
  while (!text.empty()) append_character(out, map(take_character(text)));
  return out;
}

}  // namespace

char32_t stand_in_for(char32_t character) {
  // The user's own private-use characters get one too, or they could be taken for a stand-in.
  if (character <= 0xFFFF && !is_stand_in(character)) return character;
  std::size_t index = replaced_characters.find(character);
  if (index == std::u32string::npos) {
    index = replaced_characters.size();
    if (!is_stand_in(first_stand_in + index)) return character;
    replaced_characters += character;
  }
  return first_stand_in + static_cast<char32_t>(index);
}

std::string with_stand_ins(std::string_view text) { return map_characters(text, stand_in_for); }
std::string without_stand_ins(std::string_view text) { return map_characters(text, behind_stand_in); }

}  // namespace waydown::ui
