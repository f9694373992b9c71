#include "editor/panels/edit/level_dialogs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "core/base/text.hpp"
#include "core/level/limits.hpp"
#include "core/level/types/type.hpp"
#include "editor/art/render.hpp"
#include "editor/model/edit/commands.hpp"
#include "editor/model/edit/names.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {

DialogVerdict draw_verdict_buttons(const Dialog& dialog, std::string_view confirm, bool allowed) {
  ImGui::Dummy({0, px(4)});
  ImGui::Dummy({0, 0});
  align_right(button_width("Cancel") + button_width(confirm) + ImGui::GetStyle().ItemSpacing.x);
  const bool cancelled = button("Cancel") || dialog.key_pressed("Escape");
  ImGui::SameLine();
  const Disabled disabled(!allowed);
  const bool confirmed = button(confirm, Look::primary) || (allowed && dialog.key_pressed("Enter"));
  return cancelled   ? DialogVerdict::cancelled
         : confirmed ? DialogVerdict::confirmed
                     : DialogVerdict::undecided;
}

LevelDialogs::LevelDialogs(EditContext& context) : context_(context) {
  const auto add = [&](editor::Action action) {
    action.menu = "Tools";
    action.group = 10;
    action.modes = {editor::Mode::edit};
    action.enabled = [&context] { return context.workspace.project.map == nullptr; };
    context.workspace.actions.add(std::move(action));
  };
  add({.id = "level.resize",
       .label = "Resize the level…",
       .icon = icon::arrows,
       .hint = "Adds or removes tiles on any side",
       .run = [this] {
         const Level& level = context_.editor.document().level();
         resize_ = Resize{{level.width, level.height}};
       }});
  add({.id = "level.fit",
       .label = "Trim the level to fit",
       .icon = icon::scissors,
       .hint = "Leaves one tile of wall all round",
       .run = [this] { fit_level_to_contents(context_.editor); }});
  add({.id = "level.generate",
       .label = "Generate rooms…",
       .icon = icon::magic,
       .hint = "Connected rooms from a seed, to start from",
       .run = [this] { generating_ = true; }});
}

void LevelDialogs::draw() {
  if (resize_) draw_resize();
  if (generating_) draw_generator();
  if (!context_.topic_to_rename.empty()) draw_topic_rename();
}

void LevelDialogs::draw_resize() {
  constexpr auto across = std::to_array<std::string_view>({"Left", "Centre", "Right"});
  constexpr auto down = std::to_array<std::string_view>({"Top", "Middle", "Bottom"});
  const Dialog dialog("Resize the level", {400, 0});
  form_label("Width");
  if (dialog.appearing()) ImGui::SetKeyboardFocusHere();
  number_field("New width", resize_->size.x, 1, limits::max_side);
  form_label("Height");
  number_field("New height", resize_->size.y, 1, limits::max_side);
  form_label("Keep in place", "The side where nothing is added or removed.");
  segmented("across", across, resize_->across);
  form_label("");
  segmented("down", down, resize_->down);
  const DialogVerdict verdict = draw_verdict_buttons(dialog, "Resize");
  if (verdict == DialogVerdict::confirmed) {
    const Level& level = context_.editor.document().committed();
    const Tile size = resize_->size;
    context_.editor.set_frame({(level.width - size.x) * resize_->across / 2,
                               (level.height - size.y) * resize_->down / 2, size.x, size.y});
  }
  if (verdict != DialogVerdict::undecided) resize_.reset();
}

void LevelDialogs::draw_generated_preview() {
  const ImVec2 room = {ImGui::GetContentRegionAvail().x, px(220)};
  if (previewed_ != options_) {
    const art::Image image =
        art::thumbnail(generate_level(options_), static_cast<int>(room.x), static_cast<int>(room.y));
    preview_ = Texture(image.width, image.height, image.pixels.data());
    previewed_ = options_;
  }
  ImGui::Dummy(room);
  const ImVec2 size = {static_cast<float>(preview_.width()), static_cast<float>(preview_.height())};
  const ImVec2 min = {ImGui::GetItemRectMin().x + std::floor((room.x - size.x) / 2),
                      ImGui::GetItemRectMin().y + std::floor((room.y - size.y) / 2)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), color::canvas, px(6));
  list.AddImage(preview_.id(), min, {min.x + size.x, min.y + size.y});
}

void LevelDialogs::draw_generator() {
  using Options = editor::GeneratorOptions;
  constexpr int largest_seed = 999'999'999;
  const Dialog dialog("Generate rooms", {480, 0});
  draw_generated_preview();
  form_label("Seed", "The same seed and settings give the same rooms.");
  ImGui::SetNextItemWidth(-button_width("Another", icon::random) - ImGui::GetStyle().ItemSpacing.x);
  number_field("Seed", options_.seed, 0, largest_seed);
  ImGui::SameLine();
  if (button("Another", Look::normal, icon::random)) options_.seed = options_.seed % largest_seed + 1;
  form_label("Rooms");
  number_field("Rooms", options_.rooms, 2, Options::most_rooms);
  form_label("Largest room", "In tiles, across or down.");
  number_field("Largest room", options_.largest_room, Options::least_room_size, Options::most_room_size);
  form_label("Loops",
             "Extra hallways, which give the player a choice of ways. Each needs about two more rooms.");
  number_field("Loops", options_.loops, 0, Options::most_rooms);
  if (const Level& level = context_.editor.document().level();
      !level.rooms.empty() || !level.objects.empty()) {
    wrapped_text("This replaces what is in the level now. Undo brings that back.", color::dim, Font::small);
  }
  const DialogVerdict verdict = draw_verdict_buttons(dialog, "Generate");
  if (verdict == DialogVerdict::confirmed) {
    replace_with_generated(context_.editor, options_);
    context_.editor.use(editor::Tool::select);
    context_.fit_level();
  }
  generating_ = verdict == DialogVerdict::undecided;
}

void LevelDialogs::draw_topic_rename() {
  const std::string topic = context_.topic_to_rename;
  const editor::LevelIndex& index = context_.editor.index();
  const Dialog dialog("Rename topic", {420, 0});
  wrapped_text(fmt::format("{} and {} will use the new name.",
                           count_of(index.publishers_of(topic).size(), "publisher"),
                           count_of(index.listeners_of(topic).size(), "listener")),
               color::dim);
  if (dialog.appearing()) {
    new_topic_ = topic;
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  text_field("New name", new_topic_, {}, ImGuiInputTextFlags_AutoSelectAll);
  if (is_game_topic(new_topic_)) {
    wrapped_text("Topics that begin with \"game.\" are the game's own.", color::error, Font::small);
  } else if (new_topic_ != topic && topic_in_use(index, new_topic_)) {
    wrapped_text("That topic exists: the two will become one.", color::warning, Font::small);
  }
  const DialogVerdict verdict =
      draw_verdict_buttons(dialog, "Rename", !new_topic_.empty() && !is_game_topic(new_topic_));
  if (verdict == DialogVerdict::confirmed) {
    context_.editor.apply(
        "Rename topic", [&](const auto& now) { return editor::Edit{rename_topic(now, topic, new_topic_)}; });
  }
  if (verdict != DialogVerdict::undecided) context_.topic_to_rename.clear();
}

}  // namespace waydown::ui
