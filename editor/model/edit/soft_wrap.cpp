#include "editor/model/edit/soft_wrap.hpp"

#include <algorithm>

namespace waydown::editor {

std::string soft_wrapped(std::string text, const std::function<bool(std::string_view line)>& fits) {
  std::size_t line = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ' ' && at > line) {
      const std::size_t word_end = std::min(text.find_first_of(" \n", at + 1), text.size());
      if (!fits(std::string_view(text).substr(line, word_end - line))) text[at] = '\n';
    }
    if (text[at] == '\n') line = at + 1;
  }
  return text;
}

std::string unwrapped_edit(std::string_view text, std::string_view shown, std::size_t cursor) {
  const auto same = [](char real, char drawn) { return real == drawn || (real == ' ' && drawn == '\n'); };
  // The cursor tells a break that was typed from a wrapped space beside it.
  const std::size_t most_after = std::min(text.size(), shown.size() - std::min(cursor, shown.size()));
  std::size_t after = 0;
  while (after < most_after && same(text[text.size() - 1 - after], shown[shown.size() - 1 - after])) ++after;
  std::size_t before = 0;
  while (before + after < std::min(text.size(), shown.size()) && same(text[before], shown[before])) ++before;
  std::string edited(text.substr(0, before));
  edited += shown.substr(before, shown.size() - before - after);
  return edited += text.substr(text.size() - after);
}

}  // namespace waydown::editor
