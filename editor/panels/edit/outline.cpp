#include "editor/panels/edit/outline.hpp"

#include <algorithm>
#include <cfloat>

#include "core/base/text.hpp"
#include "core/level/types/type.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

std::size_t part_count(const Level& level) {
  return level.objects.size() + level.rooms.size() + level.hallways.size();
}

editor::Part part_in_row(const Level& level, std::size_t row) {
  using Kind = editor::Part::Kind;
  if (row < level.objects.size()) return {Kind::object, row};
  row -= level.objects.size();
  if (row < level.rooms.size()) return {Kind::room, row};
  return {Kind::hallway, row - level.rooms.size()};
}

bool object_mentions(const Object& object, std::string_view query) {
  const auto holds = [&](std::string_view text) { return contains_any_case(text, query); };
  return holds(object.type->name) || holds(object.name) || holds(object.publishes) ||
         std::ranges::any_of(object.lines(object.type->lesson), holds) ||
         std::ranges::any_of(object.on, [&](const Reaction& on) { return holds(on.topic) || holds(on.say); });
}

void draw_outline_row(EditContext& context, editor::Part part) {
  const editor::LevelIndex& index = context.editor.index();
  const std::vector<editor::Part>& selected = context.editor.selected();
  const std::string& id = index.id_of(part);
  const bool is_selected = std::binary_search(selected.begin(), selected.end(), part);
  const char* glyph = part.is_room() ? icon::square_outline : part.is_hallway() ? icon::road : " ";
  std::string_view detail;
  if (part.is_object())
    detail = !index.area_of(part) ? "no place" : index.object(part).hidden ? "hidden" : "";
  if (list_row(id, is_selected, glyph, detail)) {
    context.go_to(id);
    if (ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl) {
      context.later = [&context, id] {
        context.editor.select(editor::toggled(context.editor.document().selection(), id));
      };
    }
  }
  if (!part.is_object()) return;
  const ImVec2 min = {ImGui::GetItemRectMin().x + px(8),
                      ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
  context.map.draw_sprite(*ImGui::GetWindowDrawList(), index.object(part), min,
                          {min.x + px(16), min.y + px(16)});
}

}  // namespace

void LevelOutline::search(const editor::LevelIndex& index) {
  matches_.clear();
  for (std::size_t row = 0; row < part_count(index.level()); ++row) {
    const editor::Part part = part_in_row(index.level(), row);
    if (contains_any_case(index.id_of(part), query_) ||
        (part.is_object() && object_mentions(index.object(part), query_))) {
      matches_.push_back(part);
    }
  }
}

void LevelOutline::draw(EditContext& context) {
  const editor::Document& document = context.editor.document();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (text_field("Find", query_, "Find an id, topic or text")) searched_ = 0;
  // A gesture only adds to the lists, so the matches hold until it ends.
  if (!query_.empty() && searched_ != document.committed_revision()) {
    context.editor.cancel();
    search(context.editor.index());
    searched_ = document.committed_revision();
  }
  const std::size_t rows = query_.empty() ? part_count(document.level()) : matches_.size();
  if (rows == 0) return text(query_.empty() ? "The level is empty." : "Nothing matches.", color::faint);

  const Panel list("rows", {}, 0, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows), ImGui::GetFrameHeight());
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      draw_outline_row(context, query_.empty() ? part_in_row(document.level(), row) : matches_[row]);
      ImGui::PopID();
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace waydown::ui
