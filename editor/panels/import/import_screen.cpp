// The dialog that File > Open shows for a Tiled map or an LDtk project, and the menu items for import and
// export.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/base/text.hpp"
#include "editor/art/render.hpp"
#include "editor/model/files/opening.hpp"
#include "editor/model/import/exporting.hpp"
#include "editor/model/import/pending_import.hpp"
#include "editor/panels/screen.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {
namespace {

struct GuessTab {
  import::NameKind kind;
  std::string_view title;
  std::string_view noun;
  std::string_view help;
};

constexpr std::array<GuessTab, 4> guess_tabs = {{
    {import::NameKind::object_class, "Objects", "object",
     "What each class of object becomes. Its fields are always kept in props."},
    {import::NameKind::layer, "Layers", "cell",
     "With a floor layer, all else is wall. In a tiles layer, only named tiles count."},
    {import::NameKind::tile, "Tiles", "cell",
     "Named tiles can be wall, floor or an object, or follow their layer."},
    {import::NameKind::field, "Fields", "use",
     "A target is wired from the object that has the field, and a source to it."},
}};

class ImportScreen : public Screen {
 public:
  explicit ImportScreen(editor::Workspace& workspace) : workspace_(workspace) {
    workspace.openers[editor::FileKind::import] = [this](const Path& file) { begin(file); };
    const auto choose_map = [&workspace] {
      workspace.choose_file(
          {.title = "Import a Tiled map or an LDtk project",
           .endings = {".tmx", ".tmj", ".ldtk", ".json"},
           .chosen = [&workspace](const Path& file) { editor::open_file(workspace, file); }});
    };
    workspace.actions.add({.id = "file.import",
                           .label = "Import from Tiled or LDtk\u2026",
                           .menu = "File",
                           .group = 3,
                           .icon = icon::download,
                           .hint = "Turns another editor's map into a campaign",
                           .run = choose_map});
    workspace.actions.add({.id = "file.export",
                           .label = "Export to Tiled\u2026",
                           .menu = "File",
                           .group = 3,
                           .icon = icon::upload,
                           .hint = "Writes this level as a .tmj map, which most engines load",
                           .run = [&workspace] { editor::choose_and_export(workspace); }});
  }

  void draw() override {}

  void draw_overlay() override {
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

  std::vector<std::size_t> guesses_of(import::NameKind kind) const {
    std::vector<std::size_t> rows;
    const std::vector<import::Guess>& guesses = pending_->result().guesses;
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      if (guesses[i].kind == kind) rows.push_back(i);
    }
    return rows;
  }

  void draw_guesses(ImVec2 size) {
    const Panel panel("guesses", size, color::card);
    std::vector<std::string> titles;
    for (const GuessTab& tab : guess_tabs)
      titles.push_back(fmt::format("{}\t{}", tab.title, guesses_of(tab.kind).size()));
    tabs("guesses", std::vector<std::string_view>(titles.begin(), titles.end()), tab_);
    const GuessTab& tab = guess_tabs[tab_];
    wrapped_text(tab.help, color::dim, Font::small);
    const Panel list("rows", {}, color::card, 0);
    const std::vector<std::size_t> rows = guesses_of(tab.kind);
    if (rows.empty()) return empty_state(icon::check, "Nothing to guess", "The file has no such names.");
    std::optional<std::pair<std::size_t, std::string>> correction;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        if (const auto meaning = draw_guess(pending_->result().guesses[rows[i]], tab.noun))
          correction = {rows[i], *meaning};
      }
    }
    if (correction) changed(pending_->correct(correction->first, correction->second));
  }

  /// Returns the meaning that the user has just picked.
  std::optional<std::string> draw_guess(const import::Guess& guess, std::string_view noun) const {
    const float choice_width = px(116);
    const std::string count = count_of(guess.count, noun);
    const float count_width = text_size(count).x + px(10);
    const std::string name = guess.name.empty() ? "(no name)" : guess.name;
    ImGui::AlignTextToFramePadding();
    clipped_text(guess.mapped ? fmt::format("{} {}", icon::pencil, name) : name,
                 guess.mapped ? color::accent : color::text, Font::body,
                 ImGui::GetContentRegionAvail().x - choice_width - count_width - px(12));
    align_right(choice_width + count_width + px(4));
    text(count, color::faint);
    align_right(choice_width + px(4));
    const std::vector<std::string> meanings = import::meanings_of(guess.kind, pending_->types());
    int chosen = static_cast<int>(std::ranges::find(meanings, guess.meaning) - meanings.begin());
    ImGui::SetNextItemWidth(choice_width);
    return combo("guess/" + guess.name, std::vector<std::string_view>(meanings.begin(), meanings.end()),
                 chosen)
               ? std::optional(meanings[chosen])
               : std::nullopt;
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
