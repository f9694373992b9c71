#include "editor/panels/edit/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "core/base/text.hpp"
#include "core/level/limits.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/keys.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

/// Shows that the last field has a list to choose from, unless its text needs the room.
void draw_list_caret(std::string_view value) {
  if (text_size(value).x > ImGui::GetItemRectSize().x - px(26)) return;
  draw_text(
      *ImGui::GetWindowDrawList(),
      {ImGui::GetItemRectMax().x - px(16), ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
      color::faint, icon::caret_down);
}

}  // namespace

void Form::take_focus(std::string_view id) {
  if (context_.wanted_field == id) {
    ImGui::SetKeyboardFocusHere();
    context_.wanted_field.clear();
    request_frame();
  }
  // A field that vanished while it had the keyboard has left its draft behind.
  if (typed_in_frame_ < ImGui::GetFrameCount() - 1) typing_in_ = 0;
}

std::optional<std::string> Form::track(ImGuiID field, const std::string& before, std::string text) {
  if (ImGui::IsItemActivated()) {
    context_.editor.settle();
    objection_.clear();
  }
  last_is_typing_ = ImGui::IsItemActive();
  if (last_is_typing_) {
    typing_in_ = field;
    typed_in_frame_ = ImGui::GetFrameCount();
  } else if (typing_in_ == field) {
    typing_in_ = 0;
  }
  const bool changed = text != before;
  if (last_is_typing_) draft_ = text;
  if (changed) objection_.clear();
  return changed ? std::optional(std::move(text)) : std::nullopt;
}

std::optional<std::string> Form::line(std::string_view id, const std::string& value,
                                      std::string_view placeholder, const Suggest& suggest,
                                      const Picture& picture) {
  take_focus(id);
  const ImGuiID field = ImGui::GetID(id.data(), id.data() + id.size());
  const bool was_typing = typing_in_ == field;
  const std::string before = was_typing ? draft_ : value;
  std::string text = before;
  const bool selects_all = suggest || id == "Id";
  text_field(id, text, placeholder, selects_all ? ImGuiInputTextFlags_AutoSelectAll : 0);
  std::optional<std::string> typed = track(field, before, std::move(text));
  if (suggest && !last_is_typing_) draw_list_caret(value);
  if (!suggest || (!was_typing && !last_is_typing_)) return typed;
  if (!was_typing || typed) {
    suggestions_ = suggest(typed.value_or(""));
    highlighted_ = -1;
  }
  const std::optional<std::string> chosen = draw_suggestions(id, picture);
  return chosen ? chosen : typed;
}

/// Also in the frame in which the field loses the keyboard, since a click on the list or Enter does that.
std::optional<std::string> Form::draw_suggestions(std::string_view id, const Picture& picture) {
  const int count = static_cast<int>(suggestions_.size());
  if (count == 0) return std::nullopt;
  if (key_pressed("Down")) highlighted_ = (highlighted_ + 1) % count;
  if (key_pressed("Up")) highlighted_ = (std::max(highlighted_, 0) + count - 1) % count;
  if (highlighted_ >= 0 && key_pressed("Enter")) return suggestions_[highlighted_];

  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImVec2 size = {std::max(max.x - min.x, px(200)),
                       ImGui::GetFrameHeight() * static_cast<float>(count) + px(8)};
  const bool fits_below = max.y + size.y + px(4) < ImGui::GetIO().DisplaySize.y;
  ImGui::SetNextWindowPos(
      {max.x - size.x, fits_below ? max.y + px(2) : std::max(0.F, min.y - size.y - px(2))});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  // As a tooltip it lies over the panels and leaves the keyboard with the field.
  ImGui::Begin("suggestions", nullptr,
               ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  std::optional<std::string> chosen;
  for (int i = 0; i < count; ++i) {
    // A blank icon keeps the picture's place.
    list_row(suggestions_[i], i == highlighted_, picture ? " " : "");
    if (picture) {
      const ImVec2 at = {ImGui::GetItemRectMin().x + px(8),
                         ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
      picture(suggestions_[i], at, {at.x + px(16), at.y + px(16)});
    }
    if (mapping()) mark(fmt::format("{}/{}", id, suggestions_[i]));
    if (ImGui::IsItemClicked()) chosen = suggestions_[i];
  }
  ImGui::End();
  ImGui::PopStyleVar(2);
  return chosen;
}

std::optional<std::string> Form::lines(std::string_view id, const std::string& value, int least_rows) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  take_focus(id);
  const ImGuiID field = ImGui::GetID(id.data(), id.data() + id.size());
  const std::string before = typing_in_ == field ? draft_ : value;
  std::string text = before;
  text_box(id, text, least_rows);
  // Enter makes a new line here, so Escape is the key that leaves; it must not throw the text away.
  return track(field, before, key_pressed("Escape") ? before : text);
}

std::optional<int> Form::number(std::string_view id, int value, int least, int most) {
  const bool changed = number_field(id, value, least, most);
  if (ImGui::IsItemActivated()) context_.editor.settle();
  return changed ? std::optional(value) : std::nullopt;
}

std::optional<Tile> Form::pair(const char* first, const char* second, Tile value, int least, int most) {
  const float width = std::floor((ImGui::GetContentRegionAvail().x - px(4)) / 2);
  ImGui::SetNextItemWidth(width);
  const std::optional<int> x = number(first, value.x, least, most);
  tooltip(first);
  ImGui::SameLine(0, px(4));
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::optional<int> y = number(second, value.y, least, most);
  tooltip(second);
  return x || y ? std::optional(Tile{x.value_or(value.x), y.value_or(value.y)}) : std::nullopt;
}

void Form::show_objection() const {
  if (last_is_typing_ && !objection_.empty()) {
    wrapped_text(fmt::format("{}  {}", icon::error, objection_), color::error, Font::small);
  }
}

void draw_area_fields(Form& form, editor::LevelEditor& editor, editor::Part part, Rect area, bool with_size) {
  const auto amend = [&](const char* verb, const editor::LevelEditor::Change& change) {
    editor.amend(step_label(verb, editor.index(), {&part, 1}), change, true);
  };
  form_label("Tile", "Across and down from the top left, which is 0, 0.");
  if (const std::optional<Tile> to = form.pair("X", "Y", area.corner(), 0, limits::max_side - 2)) {
    amend("Move", [&](const auto& index) {
      return move_parts(index, {&part, 1}, *to - index.area_of(part)->corner());
    });
  }
  if (!with_size) return;
  form_label("Size", "In tiles.");
  if (const std::optional<Tile> size = form.pair("Width", "Height", {area.w, area.h}, 1, limits::max_side)) {
    amend("Resize", [&](const auto& index) {
      const Tile corner = index.area_of(part)->corner();
      return editor::Edit{resize_part(index, part, {corner.x, corner.y, size->x, size->y})};
    });
  }
}

std::vector<std::string> ids_holding(const editor::LevelIndex& index, std::span<const editor::Part> parts,
                                     std::string_view typed) {
  std::vector<std::string> ids;
  for (const editor::Part part : parts) {
    if (ids.size() == Form::most_suggestions) break;
    if (contains_any_case(index.id_of(part), typed)) ids.push_back(index.id_of(part));
  }
  return ids;
}

void offer_if_holding(std::vector<std::string>& found, std::string_view name, std::string_view typed,
                      std::size_t most) {
  const bool is_new = std::find(found.begin(), found.end(), name) == found.end();
  if (found.size() < most && is_new && contains_any_case(name, typed)) found.emplace_back(name);
}

Form::Suggest suggest_objects(editor::LevelEditor& editor) {
  return [&editor](std::string_view typed) {
    const editor::Selection& selected = editor.document().selection();
    std::vector<std::string> found;
    for (const Object& object : editor.document().level().objects) {
      if (found.size() == Form::most_suggestions) break;
      if (selected.empty() || object.id != selected.front()) offer_if_holding(found, object.id, typed);
    }
    return found;
  };
}

Form::Suggest suggest_rooms(editor::LevelEditor& editor) {
  return [&editor](std::string_view typed) {
    std::vector<editor::Part> rooms;
    for (std::size_t i = 0; i < editor.index().level().rooms.size(); ++i) {
      rooms.push_back({editor::Part::Kind::room, i});
    }
    return ids_holding(editor.index(), rooms, typed);
  };
}

}  // namespace waydown::ui
