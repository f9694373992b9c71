#include <algorithm>
#include <cmath>

#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/imgui_versions.hpp"
#include "editor/platform/keys.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

int last_dialog_frame = -2;

// A splitter is too thin to hit, and the panels beside it are other windows, so it follows the mouse itself.
bool drag_splitter(ImGuiID id, ImVec2 min, ImVec2 max) {
  static ImGuiID dragged = 0;
  const ImVec2 mouse = ImGui::GetIO().MousePos;
  const float reach = px(3);
  const bool near =
      mouse.x >= min.x - reach && mouse.x < max.x + reach && mouse.y >= min.y - reach &&
      mouse.y < max.y + reach &&
      ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) dragged = 0;
  if (near && dragged == 0 && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) dragged = id;
  return dragged == id || (near && !ImGui::IsAnyMouseDown());
}

}  // namespace

Panel::Panel(const char* id, ImVec2 size, ImU32 background, float padding, ImGuiWindowFlags flags) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, background);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(padding), px(padding)});
  versions::begin_padded_child(id, size, flags);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

Panel::~Panel() { ImGui::EndChild(); }

void splitter(const char* id, Side side, float& size, float least, float most) {
  const bool upright = side == Side::left || side == Side::right;
  const float length = upright ? ImGui::GetItemRectSize().y : ImGui::GetItemRectSize().x;
  const auto join = [&] {
    if (upright) {
      ImGui::SameLine(0, 0);
    } else {
      ImGui::SetCursorScreenPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    }
  };
  join();
  ImGui::Dummy(upright ? ImVec2(px(1), length) : ImVec2(length, px(1)));
  mark(id);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const bool lit = drag_splitter(ImGui::GetID(id), min, max);
  ImGui::GetWindowDrawList()->AddRectFilled(min, max, lit ? color::accent : color::border);
  if (lit) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  if (lit && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const float moved = (upright ? mouse.x - min.x : mouse.y - min.y) * 100 / px(100);
    size += side == Side::left || side == Side::above ? moved : -moved;
  }
  size = std::clamp(size, least, std::max(least, most));
  join();
}

// A window that dims and covers the display holds the dialog, so nothing behind it can be clicked.
Dialog::Dialog(std::string_view title, ImVec2 size) {
  last_dialog_frame = ImGui::GetFrameCount();
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(display);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color::faded(color::rgb(0x05060a), 0.62F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin((std::string("dialog ") += title).c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor();
  appearing_ = ImGui::IsWindowAppearing();
  if (appearing_) request_frame();

  const float content_height = ImGui::GetStateStorage()->GetFloat(ImGui::GetID("height"), px(160));
  size = {std::min(px(size.x), display.x - px(24)),
          std::min(size.y > 0 ? px(size.y) : content_height, display.y - px(24))};
  const ImVec2 at = {std::floor((display.x - size.x) / 2), std::floor((display.y - size.y) * 0.42F)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, {at.x + size.x, at.y + size.y}, color::panel, px(10));
  list.AddRect(at, {at.x + size.x, at.y + size.y}, color::control_hover, px(10));
  ImGui::SetCursorScreenPos(at);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(16)});
  versions::begin_padded_child("content", size, 0);
  ImGui::PopStyleVar();
  clipped_text(title, color::text, Font::heading);
  ImGui::Dummy({0, px(2)});
  if (mapping()) mark(std::string("dialog/") += title, at, {at.x + size.x, at.y + size.y});
}

Dialog::~Dialog() {
  const float height = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + px(16);
  ImGui::EndChild();
  float& known = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("height"));
  if (known != height) request_frame();
  known = height;
  ImGui::End();
}

bool Dialog::key_pressed(std::string_view shortcut) const {
  return !appearing_ && ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows) &&
         ui::key_pressed(shortcut);
}

bool Dialog::any_shown() { return last_dialog_frame >= ImGui::GetFrameCount() - 1; }

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.F, ImGui::GetContentRegionAvail().x - width));
}

}  // namespace waydown::ui
