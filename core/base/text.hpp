#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace waydown {

/// ASCII letters in lower case; other bytes as they are.
std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
/// Whether `text` holds `part`, ignoring ASCII case.
bool contains_any_case(std::string_view text, std::string_view part);

/// "1 key", "12,000 keys". `plural` defaults to the noun with an s.
std::string count_of(std::size_t count, std::string_view noun, std::string_view plural = {});
/// 12000 as "12,000".
std::string with_commas(std::size_t number);

/// Whether `typed` looks like a slip for `name`: another case, or a letter or two off. False when equal.
bool is_near_miss(std::string_view typed, std::string_view name);
/// The name that `typed` was most likely meant to be, for "did you mean"; empty when none is close.
std::string nearest_name(std::string_view typed, std::span<const std::string_view> names);

/// Takes one character off the front of `utf8`, which is not empty. A broken byte gives U+FFFD.
char32_t take_character(std::string_view& utf8);
void append_character(std::string& utf8, char32_t character);

/// Users' text made safe for one line of a terminal: control characters and broken bytes become escapes.
std::string printable(std::string_view text);

/// Appends `text` as a JSON string, with its quotes. Broken UTF-8 becomes U+FFFD.
void append_json_string(std::string& out, std::string_view text);
std::string json_string(std::string_view text);

}  // namespace waydown
