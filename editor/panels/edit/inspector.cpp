#include "editor/panels/edit/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "core/base/text.hpp"
#include "core/level/limits.hpp"
#include "core/level/types/type.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/model/edit/bounds.hpp"
#include "editor/model/edit/commands.hpp"
#include "editor/model/edit/loose_paint.hpp"
#include "editor/model/edit/names.hpp"
#include "editor/panels/edit/types_panel.hpp"

namespace waydown::ui {

using editor::Edit;
using editor::LevelIndex;

void Inspector::draw() {
  editor::LevelEditor& editor = context_.editor;
  const std::size_t count = editor.selected().size();
  const editor::Part first = count == 0 ? editor::Part{} : editor.selected().front();
  // Another selection has other fields, so that half-typed text cannot land in the wrong place.
  ImGui::PushID(fmt::format("{} {} {} {}", editor.document().identity(), count, static_cast<int>(first.kind),
                            first.index)
                    .c_str());
  if (std::exchange(shown_, ImGui::GetID("")) != ImGui::GetID("")) ImGui::SetScrollY(0);
  if (count == 0 && editor::selected_paint(editor.document().selection())) {
    draw_heading("Painted tiles", icon::paint_brush);
    wrapped_text("Drag or nudge them, or copy them and paste at the mouse.", color::dim, Font::small);
  } else if (count == 0) {
    draw_level();
  } else if (count == 1 && first.is_room()) {
    draw_room(first);
  } else if (count == 1 && first.is_hallway()) {
    draw_hallway(first);
  } else {
    draw_objects();
  }
  context_.wanted_field.clear();
  ImGui::PopID();
}

void Inspector::draw_heading(std::string_view title, std::string_view icon, const Object* object) {
  const float side = ImGui::GetFrameHeight();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (object != nullptr) {
    const float size = 16 * std::round(px(32) / 16);
    const ImVec2 min = {at.x, at.y + std::floor((side - size) / 2)};
    context_.map.draw_sprite(list, *object, min, {min.x + size, min.y + size});
  } else {
    draw_text(list, {at.x + px(16) - text_size(icon, Font::heading).x / 2, at.y + px(2)}, color::accent, icon,
              Font::heading);
  }
  const float buttons = !context_.editor.has_selection() ? 0 : 2 * side + px(2);
  const float room = ImGui::GetContentRegionAvail().x - px(40) - buttons;
  draw_text(list, {at.x + px(40), at.y + px(2)}, color::text, ellipsized(title, room, Font::heading),
            Font::heading);
  ImGui::Dummy({px(40), side});
  if (buttons == 0) return;
  align_right(buttons);
  if (icon_button(icon::clone, "Duplicate"))
    context_.later = [this] { context_.workspace.run("edit.duplicate"); };
  ImGui::SameLine(0, px(2));
  if (icon_button(icon::trash, "Delete")) context_.later = [this] { context_.workspace.run("edit.delete"); };
}

void Inspector::draw_level() {
  editor::LevelEditor& editor = context_.editor;
  const auto level = [&]() -> const Level& { return editor.document().level(); };
  draw_heading("Level", icon::map);
  const bool is_map = context_.workspace.project.map != nullptr;
  const std::string layout = is_map ? ""
                                    : fmt::format("{}, {} and ", count_of(level().rooms.size(), "room"),
                                                  count_of(level().hallways.size(), "hallway"));
  wrapped_text(
      fmt::format("{}{}. Select one to see its fields.", layout, count_of(level().objects.size(), "object")),
      color::dim, Font::small);
  // A map's name, size and rooms are for its own editor, and its types for the side file.
  if (is_map) {
    draw_level_rules();
    return draw_topics();
  }
  form_label("Name");
  if (const std::optional<std::string> name = form_.line("Level name", level().name, "Untitled")) {
    editor.amend("Rename level", [&](const LevelIndex& index) {
      Edit edit{index.level()};
      edit.level.name = *name;
      return edit;
    });
  }
  form_label("Size", "In tiles. Drawing past the edge makes it larger too.");
  if (const auto size = form_.pair("Width", "Height", {level().width, level().height}, 1, limits::max_side)) {
    editor.amend("Resize level", [&](const LevelIndex& index) {
      return Edit{editor::reframe(index.level(), {0, 0, size->x, size->y})};
    });
  }
  draw_level_rules();
  for (const char* id : {"level.resize", "level.fit", "level.generate"}) {
    const editor::Action& action = *context_.workspace.actions.find(id);
    if (button(action.label, Look::normal, action.icon, -1)) context_.later = action.run;
    tooltip(action.hint);
  }
  draw_type_sources(context_);
  draw_topics();
}

void Inspector::draw_level_rules() {
  editor::LevelEditor& editor = context_.editor;
  form_label("Health", "The player's health at the level's start, and its most.");
  if (const auto health =
          form_.number("Level health", editor.document().level().health, 1, limits::max_coordinate)) {
    editor.amend("Change health", [&](const LevelIndex& index) {
      Edit edit{index.level()};
      edit.level.health = *health;
      return edit;
    });
  }
  bool may_get_stuck = editor.document().level().may_get_stuck;
  form_label("");
  if (checkbox("May get stuck", may_get_stuck)) {
    editor.apply("Change \"May get stuck\"", [&](const LevelIndex& index) {
      Edit edit{index.level()};
      edit.level.may_get_stuck = may_get_stuck;
      return edit;
    });
  }
  tooltip(
      "A puzzle in which restarting is part of the game: the proof reports no softlock. Claims still hold.");
}

void Inspector::draw_topics() {
  constexpr std::size_t most_listed = 16;
  const LevelIndex& index = context_.editor.index();
  if (index.published().empty()) return;
  section("Topics");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  std::size_t listed = 0;
  for (const auto& entry : index.published()) {
    if (listed++ == most_listed) break;
    const std::string& topic = entry.first;
    if (list_row(topic, false, icon::bolt, count_of(index.listeners_of(topic).size(), "listener"),
                 color::wire)) {
      context_.topic_to_rename = topic;
    }
    tooltip("Click to rename it everywhere.");
  }
  ImGui::PopStyleVar();
  if (listed > most_listed) {
    text(fmt::format("and {} more", with_commas(index.published().size() - most_listed)), color::faint,
         Font::small);
  }
}

void Inspector::draw_id(editor::Part part) {
  editor::LevelEditor& editor = context_.editor;
  form_label("Id", "How the level's file names it. Renaming updates every use.");
  if (const std::optional<std::string> id = form_.line("Id", editor.index().id_of(part))) {
    editor.amend("Rename", [&](const LevelIndex& index) {
      std::string objection = id_objection(index, part, *id);
      if (objection.empty()) return editor::selecting(rename_id(index, part, *id), *id);
      form_.object(std::move(objection));
      return Edit{index.level()};
    });
  }
  form_.show_objection();
}

void Inspector::draw_room(editor::Part part) {
  editor::LevelEditor& editor = context_.editor;
  draw_heading("Room", icon::square_outline);
  wrapped_text("Drag it, or its edges: its contents, rings and hallways follow.", color::dim, Font::small);
  draw_id(part);
  draw_area_fields(form_, editor, part, *editor.index().area_of(part), true);
  section("Rings and hallways");
  const LevelIndex& index = editor.index();
  const std::span<const editor::Part> users = index.users_of(index.id_of(part));
  for (const editor::Part user : users.first(std::min<std::size_t>(users.size(), 20))) {
    std::string detail;
    if (user.is_hallway()) {
      const Hallway& hallway = index.level().hallways[user.index];
      detail = "to " + (hallway.from == index.id_of(part) ? hallway.to : hallway.from);
    }
    if (list_row(index.id_of(user), false, user.is_hallway() ? icon::road : icon::bullhorn, detail)) {
      context_.go_to(index.id_of(user));
    }
  }
  if (button("Add an announcer ring", Look::normal, icon::bullhorn, -1)) {
    context_.later = [this] { context_.workspace.run("edit.add_ring"); };
  }
}

void Inspector::draw_hallway_end(editor::Part part, const char* label, std::string Hallway::*end) {
  editor::LevelEditor& editor = context_.editor;
  form_label(label);
  const std::optional<std::string> room =
      form_.line(label, editor.index().level().hallways[part.index].*end, {}, suggest_rooms(editor));
  if (room && editor.index().room(*room) == nullptr) {
    form_.object("No room has this id.");
  } else if (room) {
    editor.amend("Re-route hallway", [&](const LevelIndex& index) {
      Hallway route = index.level().hallways[part.index];
      route.*end = *room;
      return Edit{reroute_hallway(index, part.index, route)};
    });
  }
  form_.show_objection();
}

void Inspector::draw_hallway(editor::Part part) {
  editor::LevelEditor& editor = context_.editor;
  draw_heading("Hallway", icon::road);
  wrapped_text("Drag it to pull it through a waypoint. Doors stay on it.", color::dim, Font::small);
  draw_id(part);
  draw_hallway_end(part, "From", &Hallway::from);
  draw_hallway_end(part, "To", &Hallway::to);
  constexpr auto bends = std::to_array<std::string_view>({"Across first", "Up or down first"});
  int bend = static_cast<int>(editor.index().level().hallways[part.index].bend);
  form_label("Bend");
  if (combo("Bend", bends, bend)) context_.workspace.run("edit.flip_bend");
  if (const std::size_t waypoints = editor.index().level().hallways[part.index].via.size(); waypoints > 0) {
    form_label("Via");
    if (button("Remove " + count_of(waypoints, "waypoint"), Look::normal, {}, -1)) {
      context_.workspace.run("edit.straighten");
    }
  }
}

void Inspector::draw_objects() {
  editor::LevelEditor& editor = context_.editor;
  const bool any_object = objects_.refresh();
  const Object& first = objects_.first();
  if (editor.selected().size() == 1) {
    draw_heading(first.type->title, {}, &first);
    if (!first.type->help.empty()) wrapped_text(first.type->help, color::dim, Font::small);
    draw_id(*objects_.only());
  } else {
    draw_heading(fmt::format("{} selected", with_commas(editor.selected().size())), icon::object_group);
    wrapped_text(any_object ? "A change here goes to every selected object." : "Drag or nudge them together.",
                 color::dim, Font::small);
  }
  if (!any_object) return;

  const std::vector<TypeRef> types = editor.document().level().types.all();
  std::vector<std::string_view> titles;
  for (const TypeRef& type : types) titles.emplace_back(type->title);
  int chosen = objects_.mixed(&Object::type)
                   ? -1
                   : static_cast<int>(std::ranges::find(types, first.type) - types.begin());
  form_label("Type");
  if (combo("Type", titles, chosen)) {
    context_.later = [&editor, type = types[chosen]] { change_selected_type(editor, type); };
  }
  draw_type_fields(objects_);
  draw_wiring_fields(objects_);
  draw_claim_fields(objects_);
  draw_place_fields(objects_);
  draw_look_fields(objects_);
  draw_preset_buttons(context_);
}

}  // namespace waydown::ui
