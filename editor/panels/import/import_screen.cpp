// The import dialog, and the home of all else that is about other editors' files and needs no panel.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/text.hpp"
#include "editor/art/render.hpp"
#include "editor/model/import/exporting.hpp"
#include "editor/model/import/pending_import.hpp"
#include "editor/panels/import/guess_list.hpp"
#include "editor/panels/import/map_opener.hpp"
#include "editor/panels/import/sheet_dialog.hpp"
#include "editor/panels/screen.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {
namespace {

class ImportScreen : public Screen {
 public:
  explicit ImportScreen(editor::Workspace& workspace) : workspace_(workspace) {
    const auto choose_map = [this, &workspace] {
      workspace.choose_file({.title = "Import a Tiled map or an LDtk project",
                             .endings = {".tmx", ".tmj", ".world", ".ldtk", ".json"},
                             .chosen = [this](const Path& file) { begin(file); }});
    };
    workspace.actions.add(
        {.id = "file.import",
         .label = "Import from Tiled or LDtk\u2026",
         .menu = "File",
         .group = 3,
         .icon = icon::download,
         .hint = "Copies another editor's map into a campaign. File > Open proves it where it is",
         .run = choose_map});
    workspace.actions.add({.id = "file.export",
                           .label = "Export to Tiled\u2026",
                           .menu = "File",
                           .group = 3,
                           .icon = icon::upload,
                           .hint = "Writes this level as a .tmj map, which most engines load",
                           .enabled = [&workspace] { return workspace.project.map == nullptr; },
                           .run = [&workspace] { editor::choose_and_export(workspace); }});
    workspace.actions.add({.id = "file.export_campaign",
                           .label = "Export the campaign to Tiled\u2026",
                           .menu = "File",
                           .group = 3,
                           .icon = icon::upload,
                           .hint = "Writes a .tmj map for each level into a folder",
                           .enabled = [&workspace] { return workspace.project.campaign().has_value(); },
                           .run = [&workspace] { editor::choose_and_export_campaign(workspace); }});
  }

  void update(double /*seconds*/) override { opener_.update(); }
  void draw() override {}

  void draw_overlay() override {
    opener_.draw();
    sheet_.draw();
    // It steps aside for the dialogs that it opens.
    if (!pending_ || workspace_.file_request || !workspace_.questions.empty()) return;
    const Dialog dialog("Import " + to_utf8(pending_->file().filename()), {1080, 660});
    const float height = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing() - px(4);
    draw_guesses({std::min(px(420), ImGui::GetContentRegionAvail().x * 0.45F), height});
    ImGui::SameLine();
    ImGui::BeginGroup();
    const float preview_height = std::floor(height * 0.54F);
    draw_preview(preview_height);
    draw_report(height - preview_height - ImGui::GetStyle().ItemSpacing.y);
    ImGui::EndGroup();
    draw_footer(dialog);
  }

 private:
  void begin(const Path& file) {
    auto read = editor::PendingImport::read(file);
    if (!read) return workspace_.report(read.error());
    pending_ = std::move(*read);
    folder_ = to_utf8(pending_->suggested_folder());
    tab_ = 0;
    level_ = 0;
    preview_ = {};
  }

  void changed(const Result<>& converted) {
    if (!converted) workspace_.report(converted.error());
    preview_ = {};
  }

  void draw_guesses(ImVec2 size) {
    const Panel panel("guesses", size, color::card);
    if (const auto correction = draw_guess_list(pending_->result().guesses, pending_->types(), tab_))
      changed(pending_->correct(correction->guess, correction->meaning));
  }

  const Level& shown_level() const { return pending_->result().levels[level_].level; }

  void draw_preview(float height) {
    const Panel panel("preview", {0, height}, color::canvas);
    const import::Import& result = pending_->result();
    std::vector<std::string_view> names;
    for (const import::ImportedLevel& imported : result.levels) {
      names.emplace_back(imported.level.name.empty() ? imported.file_name : imported.level.name);
    }
    ImGui::SetNextItemWidth(px(220));
    if (combo("import level", names, level_)) preview_ = {};
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::string in_all = names.size() > 1 ? ". In all: " + summary(result) : "";
    clipped_text(fmt::format("{} × {}, {}{}", shown_level().width, shown_level().height,
                             count_of(shown_level().objects.size(), "object"), in_all),
                 color::dim);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    if (!preview_ || preview_width_ != room.x) {
      const art::Image image = art::thumbnail(shown_level(), std::max(1, static_cast<int>(room.x)),
                                              std::max(1, static_cast<int>(room.y)));
      preview_ = Texture(image.width, image.height, image.pixels.data());
      preview_width_ = room.x;
    }
    ImVec2 size(static_cast<float>(preview_.width()), static_cast<float>(preview_.height()));
    const float zoom = std::clamp(std::floor(std::min(room.x / size.x, room.y / size.y)), 1.F, 3.F);
    size = {size.x * zoom, size.y * zoom};
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 corner{std::floor(at.x + (room.x - size.x) / 2), std::floor(at.y + (room.y - size.y) / 2)};
    ImGui::GetWindowDrawList()->AddImage(preview_.id(), corner, {corner.x + size.x, corner.y + size.y});
  }

  void draw_report(float height) {
    const Panel panel("report", {0, height}, color::card);
    section("Report");
    constexpr std::size_t subjects_shown = 8;
    bool any = false;
    for (const import::Note& note : pending_->result().notes) {
      if (!note.level.empty() && note.level != shown_level().name) continue;
      any = true;
      const bool error = note.severity == Severity::error;
      text(error           ? icon::error
           : note.severity ? icon::warning
                           : icon::info,
           error           ? color::error
           : note.severity ? color::warning
                           : color::info);
      ImGui::SameLine(px(32));
      wrapped_text(note_text(note, subjects_shown));
    }
    if (!any) text("Everything in this level is carried over.", color::dim);
  }

  void draw_footer(const Dialog& dialog) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float buttons = button_width("Reset guesses") + button_width("Cancel") +
                          button_width("Import", icon::download) + 2 * gap;
    ImGui::AlignTextToFramePadding();
    text("Write into", color::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - buttons - px(72));
    text_field("import folder", folder_, "A folder");
    const bool typing = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
    ImGui::SameLine();
    if (icon_button(icon::folder_open, "Choose a folder")) {
      workspace_.choose_file({.purpose = editor::FileRequest::Purpose::folder,
                              .title = "Import into a folder",
                              .suggestion = to_path(folder_).parent_path(),
                              .chosen = [this](const Path& folder) { folder_ = to_utf8(folder); }});
    }
    align_right(buttons);
    {
      const Disabled unchanged(!pending_->corrected());
      if (button("Reset guesses")) changed(pending_->forget_corrections());
    }
    ImGui::SameLine();
    const bool cancelled = button("Cancel") || (!typing && dialog.key_pressed("Escape"));
    ImGui::SameLine();
    const bool has_folder = !trim(folder_).empty();
    const Disabled nowhere(!has_folder);
    if (button("Import", Look::primary, icon::download) ||
        (has_folder && !typing && dialog.key_pressed("Enter"))) {
      const Path folder = pending_->file().parent_path() / to_path(trim(folder_));
      editor::write_and_open(workspace_, pending_->result(), folder, [this] {
        pending_->keep_corrections().map_error([this](const Error& error) { workspace_.report(error); });
        pending_.reset();
      });
    }
    if (cancelled) pending_.reset();
  }

  editor::Workspace& workspace_;
  MapOpener opener_{workspace_};
  SheetDialog sheet_{workspace_};
  std::optional<editor::PendingImport> pending_;
  std::string folder_;
  int tab_ = 0;
  int level_ = 0;
  Texture preview_;
  float preview_width_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_import_screen(editor::Workspace& workspace) {
  return std::make_unique<ImportScreen>(workspace);
}

}  // namespace waydown::ui
