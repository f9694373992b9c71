#include "editor/platform/ui_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/base/system.hpp"
#include "core/base/text.hpp"

namespace waydown::ui {
namespace {

// The insides of two JSON objects and an array.
std::string mapped_items;
std::string mapped_facts;
std::string mapped_texts;

const Path& map_file() {
  static const Path file = to_path(system::environment("WAYDOWN_UI_MAP"));
  return file;
}

void append_entry(std::string& list, std::string_view entry) {
  if (!list.empty()) list += ",\n";
  list += entry;
}

}  // namespace

bool mapping() { return !map_file().empty(); }

void mark(std::string_view name) {
  if (!mapping() || !ImGui::IsItemVisible()) return;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImVec2 clip_min = ImGui::GetWindowDrawList()->GetClipRectMin();
  const ImVec2 clip_max = ImGui::GetWindowDrawList()->GetClipRectMax();
  mark(name, {std::max(min.x, clip_min.x), std::max(min.y, clip_min.y)},
       {std::min(max.x, clip_max.x), std::min(max.y, clip_max.y)});
}

void mark(std::string_view name, ImVec2 min, ImVec2 max) {
  if (!mapping()) return;
  append_entry(mapped_items,
               fmt::format("{}: [{}, {}, {}, {}]", json_string(name), min.x, min.y, max.x, max.y));
}

void fact(std::string_view name, std::string_view json) {
  if (mapping()) append_entry(mapped_facts, fmt::format("{}: {}", json_string(name), json));
}

void mark_text(std::string_view text) {
  if (mapping()) append_entry(mapped_texts, json_string(text));
}

void finish_ui_map(int syncs) {
  if (!mapping()) return;
  const Path temporary = Path(map_file()) += ".new";
  std::ofstream(temporary) << fmt::format(
      "{{\"frame\": {}, \"syncs\": {},\n\"items\": {{{}}},\n\"facts\": {{{}}},\n\"texts\": [{}]}}\n",
      ImGui::GetFrameCount(), syncs, mapped_items, mapped_facts, mapped_texts);
  std::error_code ignored;
  std::filesystem::rename(temporary, map_file(), ignored);
  mapped_items.clear();
  mapped_facts.clear();
  mapped_texts.clear();
}

}  // namespace waydown::ui
