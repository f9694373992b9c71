#include <algorithm>
#include <cfloat>
#include <cmath>

#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

// An empty view may have a null pointer, which ImGui would read as "find the end yourself".
std::string_view never_null(std::string_view text) { return text.empty() ? "" : text; }

// Whether the mouse has rested on the last item.
bool hovered_for_a_while() {
  constexpr double delay = 0.45;
  static ImVec2 corner;
  static double since = 0;
  static int last_frame = 0;
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown()) return false;
  const ImVec2 min = ImGui::GetItemRectMin();
  if (min.x != corner.x || min.y != corner.y || ImGui::GetFrameCount() > last_frame + 1)
    since = ImGui::GetTime();
  corner = min;
  last_frame = ImGui::GetFrameCount();
  const double waited = ImGui::GetTime() - since;
  // One more frame after the delay too: a tooltip's first frame only measures it.
  if (waited < delay + 0.2) request_frame_in(std::max(0.0, delay - waited));
  return waited >= delay;
}

}  // namespace

void text(std::string_view text, ImU32 color, Font font) {
  text = never_null(text);
  need_glyphs(text);
  const FontScope scope(font);
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
  if (mapping() && ImGui::IsItemVisible()) mark_text(text);
}

void wrapped_text(std::string_view text, ImU32 color, Font font) {
  ImGui::PushTextWrapPos(0);
  ui::text(text, color, font);
  ImGui::PopTextWrapPos();
}

void clipped_text(std::string_view text, ImU32 color, Font font, float width) {
  const std::string shown = ellipsized(text, width > 0 ? width : ImGui::GetContentRegionAvail().x, font);
  ui::text(shown, color, font);
  if (shown != text) tooltip(text);
}

void section(std::string_view title) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) ImGui::Dummy({0, px(2)});
  clipped_text(title, color::dim, Font::strong);
}

void badge(std::string_view text, ImU32 color, std::string_view icon) {
  std::string label(icon);
  if (!icon.empty() && !text.empty()) label += ' ';
  label += text;
  const ImVec2 size = text_size(label, Font::small);
  // A text item of no width puts the badge on the line's baseline, beside text or beside buttons.
  ImGui::BeginGroup();
  ImGui::TextUnformatted("");
  const ImVec2 at = ImGui::GetItemRectMin();
  const float line = ImGui::GetTextLineHeight();
  ImGui::SameLine(0, 0);
  ImGui::Dummy({size.x + px(14), line});
  ImGui::EndGroup();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({at.x, at.y - px(1)}, {at.x + size.x + px(14), at.y + line + px(2)},
                     color::faded(color, 0.16F), line);
  draw_text(list, {at.x + px(7), at.y + (line - size.y) / 2}, color, label, Font::small);
  mark(text);
}

void empty_state(std::string_view icon, std::string_view title, std::string_view explanation) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const float wrap = std::clamp(room.x - px(20), px(60), px(380));
  const float height = font_size(Font::heading) + text_size(title, Font::strong, wrap).y +
                       text_size(explanation, Font::body, wrap).y + px(16);
  float y = origin.y + std::max(0.F, (room.y - height) * 0.42F);
  const auto centred = [&](std::string_view line, ImU32 color, Font font) {
    const ImVec2 size = text_size(line, font, wrap);
    draw_text(*ImGui::GetWindowDrawList(), {origin.x + (room.x - size.x) / 2, y}, color, line, font, wrap);
    y += size.y + px(8);
  };
  centred(icon, color::faint, Font::heading);
  centred(title, color::text, Font::strong);
  centred(explanation, color::dim, Font::body);
  ImGui::Dummy({room.x, y - origin.y - px(8)});
}

void tooltip(std::string_view text, std::string_view shortcut) {
  constexpr std::size_t longest = 2000;
  if (text.empty() || !hovered_for_a_while()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(7)});
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(380));
  ui::text(text.substr(0, longest));
  ImGui::PopTextWrapPos();
  if (!shortcut.empty()) {
    ImGui::SameLine(0, px(12));
    badge(shortcut, color::accent);
  }
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void draw_text(ImDrawList& list, ImVec2 at, ImU32 color, std::string_view text, Font font, float wrap) {
  if (text.empty()) return;
  need_glyphs(text);
  mark_text(text);
  list.AddText(imgui_font(font), font_size(font), {std::floor(at.x), std::floor(at.y)},
               ImGui::GetColorU32(color), text.data(), text.data() + text.size(), wrap);
}

ImVec2 text_size(std::string_view text, Font font, float wrap) {
  text = never_null(text);
  const ImVec2 size =
      imgui_font(font)->CalcTextSizeA(font_size(font), FLT_MAX, wrap, text.data(), text.data() + text.size());
  return {std::ceil(size.x), size.y};
}

std::string ellipsized(std::string_view text, float width, Font font) {
  const std::string_view line = never_null(text.substr(0, text.find('\n')));
  const auto fitting = [&](float room) {
    const char* end = line.data();
    imgui_font(font)->CalcTextSizeA(font_size(font), std::max(room, 1.F), 0, line.data(),
                                    line.data() + line.size(), &end);
    return line.substr(0, static_cast<std::size_t>(end - line.data()));
  };
  if (fitting(width + 1).size() == text.size()) return std::string(text);
  constexpr std::string_view ellipsis = "\u2026";
  return std::string(fitting(width - text_size(ellipsis, font).x)) += ellipsis;
}

}  // namespace waydown::ui
