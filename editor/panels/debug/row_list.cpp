#include "editor/panels/debug/row_list.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

float list_row_height() { return px(22); }
float list_bar_width() { return px(11); }

}  // namespace

std::vector<Lane> column_titles(std::span<const Column> columns, int sorted, bool reversed, int* clicked) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  float spare = width - list_bar_width();
  float shares = 0;
  for (const Column& column : columns) {
    spare -= px(column.fixed);
    shares += column.share;
  }
  const ListRow bar{at, {at.x + width, at.y + list_row_height()}};
  bar.fill(color::card);
  std::vector<Lane> lanes;
  float x = at.x;
  for (const Column& column : columns) {
    const int index = static_cast<int>(lanes.size());
    const float size =
        px(column.fixed) + std::floor(std::max(spare, 0.F) * column.share / std::max(shares, 0.01F));
    lanes.push_back({x, x + size, column.numeric});
    if (size < 1) continue;
    std::string title(column.title);
    ImGui::SetCursorScreenPos({std::exchange(x, x + size), at.y});
    if (clicked != nullptr && ImGui::InvisibleButton(title.c_str(), {size, list_row_height()}))
      *clicked = index;
    if (clicked != nullptr && mapping()) mark("column/" + title);
    if (index == sorted) (title += ' ') += reversed ? "\uf0d8" : icon::caret_down;
    bar.cell(lanes.back(), title, index == sorted ? color::text : color::dim);
  }
  ImGui::SetCursorScreenPos(at);
  ImGui::Dummy({width, list_row_height() - ImGui::GetStyle().ItemSpacing.y});
  return lanes;
}

bool begin_popup_at_item(const char* id) {
  if (!ImGui::IsPopupOpen(id)) return false;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const bool left = min.x > ImGui::GetIO().DisplaySize.x / 2;
  const bool up = min.y > ImGui::GetIO().DisplaySize.y / 2;
  ImGui::SetNextWindowPos({left ? max.x : min.x, up ? min.y - px(3) : max.y + px(3)}, ImGuiCond_Always,
                          {left ? 1.F : 0.F, up ? 1.F : 0.F});
  return ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
}

void ListRow::fill(ImU32 color) const { ImGui::GetWindowDrawList()->AddRectFilled(min, max, color); }

float ListRow::cell(Lane lane, std::string_view text, ImU32 color, Font font) const {
  const float margin = px(5);
  if (text.empty() || lane.width() < 3 * margin) return lane.left;
  const std::string shown = ellipsized(text, lane.width() - 2 * margin, font);
  const ImVec2 size = text_size(shown, font);
  const float x = lane.numeric ? lane.right - margin - size.x : lane.left + margin;
  draw_text(*ImGui::GetWindowDrawList(), {x, (min.y + max.y - size.y) / 2}, color, shown, font);
  return x + size.x;
}

void RowList::draw(const char* id, std::size_t count, float height,
                   const std::function<void(std::size_t, const ListRow&)>& draw_row) {
  const Panel panel(id, {0, height}, 0, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  if (room.x <= list_bar_width() || room.y < 1) return;
  mark(id, origin, {origin.x + room.x, origin.y + room.y});
  const double page = room.y / list_row_height();
  scroll(static_cast<double>(count), page);
  draw_scrollbar(static_cast<double>(count), page);
  at_last_ = top_ + page >= static_cast<double>(count) - 0.01;

  for (auto index = static_cast<std::size_t>(top_); index < count; ++index) {
    const auto offset = static_cast<float>(static_cast<double>(index) - top_);
    const ImVec2 min = {origin.x, origin.y + std::round(offset * list_row_height())};
    if (min.y >= origin.y + room.y) break;
    const ImVec2 size = {room.x - list_bar_width(), list_row_height()};
    ImGui::SetCursorScreenPos(min);
    ImGui::PushID(static_cast<int>(index));
    const ListRow row{min, {min.x + size.x, min.y + size.y}, ImGui::InvisibleButton("row", size)};
    ImGui::PopID();
    if (ImGui::IsItemHovered()) row.fill(color::faded(color::text, 0.06F));
    draw_row(index, row);
  }
}

void RowList::scroll(double count, double page) {
  if (follows && at_last_) top_ = count;
  const auto clamped = [&](double top) { return std::clamp(top, 0.0, std::max(0.0, count - page)); };
  top_ = clamped(top_);
  if (ImGui::IsWindowHovered()) top_ -= 3.0 * ImGui::GetIO().MouseWheel;
  if (const auto row = std::exchange(revealed_, std::nullopt)) {
    const auto wanted = static_cast<double>(*row);
    if (wanted < top_ || wanted + 1 > top_ + page) top_ = wanted - std::floor(page / 3);
  }
  top_ = clamped(top_);
}

void RowList::draw_scrollbar(double count, double page) {
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float thumb = std::max(px(24), static_cast<float>(room.y * page / std::max(count, 1.0)));
  const float travel = room.y - thumb;
  if (count <= page || travel < 1) return;
  const float x = origin.x + room.x - list_bar_width();
  ImGui::SetCursorScreenPos({x, origin.y});
  ImGui::InvisibleButton("scrollbar", {list_bar_width(), room.y});
  const auto thumb_top = [&] { return origin.y + static_cast<float>(top_ / (count - page)) * travel; };
  const float mouse = ImGui::GetIO().MousePos.y;
  if (ImGui::IsItemActivated()) {
    grip_ = mouse >= thumb_top() && mouse < thumb_top() + thumb ? mouse - thumb_top() : thumb / 2;
  }
  if (ImGui::IsItemActive())
    top_ = std::clamp((mouse - grip_ - origin.y) / travel, 0.F, 1.F) * (count - page);
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImGui::GetWindowDrawList()->AddRectFilled({x + px(3), thumb_top()}, {x + px(9), thumb_top() + thumb},
                                            lit ? color::faint : color::control_hover, px(3));
}

}  // namespace waydown::ui
