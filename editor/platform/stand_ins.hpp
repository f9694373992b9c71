#pragma once

#include <string>
#include <string_view>

// ImGui's characters have 16 bits, so a text field would destroy an emoji. Inside a field, each such
// character is a private-use stand-in, which is turned back when the text leaves.
namespace waydown::ui {

inline constexpr char32_t first_stand_in = 0xE000;
inline constexpr char32_t last_stand_in = 0xEFFF;

char32_t stand_in_for(char32_t character);
std::string with_stand_ins(std::string_view text);
std::string without_stand_ins(std::string_view text);

}  // namespace waydown::ui
