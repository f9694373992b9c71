#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>

#include "editor/model/edit/soft_wrap.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/stand_ins.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

std::string hidden_label(std::string_view id) { return std::string("##") += id; }

void finish_field(std::string_view id) {
  mark(id.starts_with("##") ? id.substr(2) : id);
  ImGui::GetWindowDrawList()->AddRect(
      ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
      ImGui::GetColorU32(ImGui::IsItemActive() ? color::accent : color::border),
      ImGui::GetStyle().FrameRounding);
}

template <class Input>
bool edit_text(std::string_view id, std::string& value, const Input& input) {
  need_glyphs(value);
  const std::string before = with_stand_ins(value);
  std::string edited = before;
  const bool result = input(hidden_label(id).c_str(), edited);
  if (edited != before) value = without_stand_ins(edited);
  finish_field(id);
  if (!value.empty()) mark_text(value);
  return result;
}

struct WrappedText {
  std::string& text;
  float width;

  std::string shown() const {
    return editor::soft_wrapped(text, [&](std::string_view line) {
      return ImGui::CalcTextSize(line.data(), line.data() + line.size()).x <= width;
    });
  }

  static int follow_typing(ImGuiInputTextCallbackData* data) {
    WrappedText& box = *static_cast<WrappedText*>(data->UserData);
    const std::string_view typed(data->Buf, data->BufTextLen);
    box.text = editor::unwrapped_edit(box.text, typed, data->CursorPos);
    const std::string shown = box.shown();
    data->BufDirty = shown != typed;
    std::ranges::copy(shown, data->Buf);
    return 0;
  }
};

}  // namespace

bool text_field(std::string_view id, std::string& value, std::string_view hint, ImGuiInputTextFlags flags,
                ImGuiInputTextCallback callback, void* user_data) {
  need_glyphs(hint);
  return edit_text(id, value, [&](const char* label, std::string& edited) {
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, color::faint);
    const bool result =
        ImGui::InputTextWithHint(label, std::string(hint).c_str(), &edited, flags, callback, user_data);
    ImGui::PopStyleColor();
    return result;
  });
}

bool text_box(std::string_view id, std::string& value, int least_rows) {
  constexpr int most_rows = 10;
  return edit_text(id, value, [&](const char* label, std::string& edited) {
    WrappedText box{edited, ImGui::CalcItemWidth() - 2 * ImGui::GetStyle().FramePadding.x -
                                ImGui::GetStyle().ScrollbarSize};
    std::string shown = box.shown();
    const int rows = std::clamp(static_cast<int>(std::ranges::count(shown, '\n')) + 1, least_rows, most_rows);
    const float height = ImGui::GetTextLineHeight() * static_cast<float>(rows - 1) + ImGui::GetFrameHeight();
    return ImGui::InputTextMultiline(label, &shown, {0, height + 1}, ImGuiInputTextFlags_CallbackAlways,
                                     WrappedText::follow_typing, &box);
  });
}

bool number_field(std::string_view id, int& value, int least, int most) {
  const int before = value;
  if (ImGui::InputInt(hidden_label(id).c_str(), &value, 0, 0)) value = std::clamp(value, least, most);
  finish_field(id);
  return value != before;
}

void form_label(std::string_view label, std::string_view hint) {
  const float start = ImGui::GetCursorPosX();
  const float width = std::clamp(ImGui::GetContentRegionAvail().x * 0.34F, px(72), px(140));
  ImGui::AlignTextToFramePadding();
  clipped_text(label, color::dim, Font::body, width - px(4));
  tooltip(hint);
  ImGui::SameLine();
  ImGui::SetCursorPosX(static_cast<float>(static_cast<int>(start + width)));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

}  // namespace waydown::ui
