#include "editor/panels/import/sheet_dialog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/level/campaign.hpp"
#include "core/level/types/type.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {

SheetDialog::SheetDialog(editor::Workspace& workspace) : workspace_(workspace) {
  workspace.actions.add({.id = "level.sprite_sheet",
                         .label = "Use a sprite sheet\u2026",
                         .menu = "File",
                         .group = 3,
                         .icon = icon::th,
                         .hint = "Draws this level's walls, floor, hero and objects from your own PNG",
                         .enabled = [&workspace] { return workspace.project.map == nullptr; },
                         .run = [this] { begin(); }});
}

void SheetDialog::begin() {
  const editor::Document& document = workspace_.project.document();
  if (!editor::is_own_file(document.path()))
    return workspace_.notify(editor::Tone::info,
                             "Save the level first, as it names the sheet by a path from its own folder");
  const std::string& art = document.committed().art;
  layout_ = art::parse_sheet_layout(art).value_or(art::SheetLayout());
  slot_ = "Wall";
  image_ = {};
  layout_->sheet.empty() ? choose_sheet() : load_sheet();
}

void SheetDialog::choose_sheet() {
  const Path level = workspace_.project.document().path();
  workspace_.choose_file(
      {.title = "Choose a sprite sheet", .endings = {".png"}, .chosen = [this, level](const Path& file) {
         layout_->sheet = relative_path(level, file);
         load_sheet();
       }});
}

void SheetDialog::load_sheet() {
  Result<art::Image> image =
      art::read_png(resolve_path(workspace_.project.document().path(), layout_->sheet));
  if (!image) return workspace_.report(image.error());
  image_ = std::move(*image);
  texture_ = Texture(image_.width, image_.height, image_.pixels.data());
}

// The three that are no types begin with a capital, which a type's name cannot.
art::SheetLayout::Cells& SheetDialog::cells_of(const std::string& slot) {
  return slot == "Wall"    ? layout_->wall
         : slot == "Floor" ? layout_->floor
         : slot == "Hero"  ? layout_->hero
                           : layout_->types[slot];
}

void SheetDialog::draw_slots(float height) {
  const Panel panel("slots", {px(230), height}, color::card);
  for (const auto& [label, value, least] :
       {std::tuple("Tile size", &layout_->tile, 1), std::tuple("Margin", &layout_->margin, 0),
        std::tuple("Spacing", &layout_->spacing, 0)}) {
    form_label(label);
    number_field(label, *value, least, 1024);
  }
  const Panel list("slot list", {}, 0, 0);
  const auto row = [&](const std::string& slot, const std::string& title) {
    if (list_row(title, slot == slot_, {}, fmt::format("{}", fmt::join(cells_of(slot), ", ")))) slot_ = slot;
    if (mapping()) mark("slot/" + slot);
  };
  for (const char* slot : {"Wall", "Floor", "Hero"}) row(slot, slot);
  for (const TypeRef& type : workspace_.project.document().committed().types.all())
    row(type->name, type->title);
}

void SheetDialog::draw_sheet(float height) {
  const Panel panel("sheet", {0, height}, color::canvas, 8, ImGuiWindowFlags_HorizontalScrollbar);
  if (image_.width == 0)
    return empty_state(icon::th, "No sheet", "Choose a PNG whose pictures stand in a grid.");
  const float zoom =
      std::clamp(std::floor(ImGui::GetContentRegionAvail().x / static_cast<float>(image_.width)), 1.F, 4.F);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const auto screen = [&](int x, int y) {
    return ImVec2(corner.x + zoom * static_cast<float>(x), corner.y + zoom * static_cast<float>(y));
  };
  const bool clicked = ImGui::InvisibleButton(
      "cells", {zoom * static_cast<float>(image_.width), zoom * static_cast<float>(image_.height)});
  mark("sheet");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(texture_.id(), corner, screen(image_.width, image_.height));
  const auto outline = [&](int cell, ImU32 ink) {
    if (!layout_->has(image_, cell)) return;
    const Rect area = layout_->area_of(image_, cell);
    list.AddRect(screen(area.x, area.y), screen(area.x + area.w, area.y + area.h), ink, 0, 0, px(2));
  };
  art::SheetLayout::Cells& cells = cells_of(slot_);
  for (const int cell : cells) outline(cell, color::accent);
  if (!ImGui::IsItemHovered()) return;
  const auto cell_at = [&](float pixels) {
    return std::max(0, static_cast<int>(pixels / zoom) - layout_->margin) /
           (layout_->tile + layout_->spacing);
  };
  const int column = cell_at(ImGui::GetIO().MousePos.x - corner.x);
  const int cell = cell_at(ImGui::GetIO().MousePos.y - corner.y) * layout_->columns(image_) + column;
  if (column >= layout_->columns(image_) || !layout_->has(image_, cell)) return;
  outline(cell, color::text);
  if (!clicked || std::erase(cells, cell) > 0) return;
  if (!ImGui::GetIO().KeyShift) cells.clear();
  cells.push_back(cell);
}

void SheetDialog::finish(std::string art) {
  editor::Document& document = workspace_.project.document();
  Level level = document.committed();
  level.art = std::move(art);
  document.apply("Change the sprite sheet", std::move(level));
  layout_.reset();
}

void SheetDialog::draw() {
  if (!layout_ || workspace_.file_request || !workspace_.questions.empty()) return;
  const Dialog dialog("Sprite sheet", {900, 600});
  wrapped_text(
      "Choose a row, then click its picture. Shift+click adds one: more walls or floors to mix, the hero in "
      "mid-stride, or an object once it is open or used.",
      color::dim);
  const float height = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing() - px(4);
  draw_slots(height);
  ImGui::SameLine();
  draw_sheet(height);
  if (button("Choose a PNG", Look::normal, icon::folder_open)) choose_sheet();
  ImGui::SameLine();
  if (button("Use Waydown's art")) return finish("");
  align_right(button_width("Cancel") + button_width("Apply") + ImGui::GetStyle().ItemSpacing.x);
  if (button("Cancel") || dialog.key_pressed("Escape")) return layout_.reset();
  ImGui::SameLine();
  const Disabled no_sheet(image_.width == 0);
  if (!button("Apply", Look::primary)) return;
  std::erase_if(layout_->types, [](const auto& entry) { return entry.second.empty(); });
  finish(art::sheet_layout_json(*layout_));
}

}  // namespace waydown::ui
