#include "editor/panels/shell/file_dialog.hpp"

#include <fmt/format.h>

#include <set>

#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/desktop/desktop.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::ui {
namespace {

using FilePurpose = editor::FileRequest::Purpose;

std::string file_size_text(std::uintmax_t bytes) {
  return bytes < 1000 ? count_of(bytes, "byte") : with_commas((bytes + 500) / 1000) + " kB";
}

// Where the user reads from, such as another editor's maps, is often no place to write to.
std::string& last_folder(editor::Workspace& workspace, FilePurpose purpose) {
  return workspace.settings.text(purpose == FilePurpose::open ? "files.last_folder"
                                                              : "files.last_save_folder");
}

float file_list_height() { return -(ImGui::GetFrameHeightWithSpacing() * 2 + px(2)); }

}  // namespace

void FileDialog::draw(editor::Workspace& workspace) {
  if (workspace.file_request) {
    const Path& open = workspace.project.path();
    const Path last = to_path(last_folder(workspace, workspace.file_request->purpose));
    browser_.emplace(*std::exchange(workspace.file_request, std::nullopt),
                     open.empty() || is_builtin(open) ? last : open.parent_path());
    focus_name_ = true;
  }
  if (!browser_) return;
  if (has_system_file_dialog()) return ask_the_system(workspace);
  const FilePurpose purpose = browser_->request().purpose;
  const Dialog dialog(browser_->request().title, {760, 520});
  if (icon_button(icon::level_up, "Up one folder")) browser_->enter(browser_->folder().parent_path());
  ImGui::SameLine();
  clipped_text(to_utf8(browser_->folder()), color::dim);
  draw_places(workspace);
  ImGui::SameLine();
  bool accepted = draw_entries() || dialog.key_pressed("Enter");

  ImGui::SetNextItemWidth(-1);
  if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  text_field("file name", browser_->name, "A name, or a whole path", ImGuiInputTextFlags_AutoSelectAll);

  const char* verb = purpose == FilePurpose::open   ? "Open"
                     : purpose == FilePurpose::save ? "Save"
                                                    : "Choose folder";
  const float buttons = button_width(verb) + button_width("Cancel") + px(6);
  if (purpose != FilePurpose::open) {
    if (button("New folder", Look::quiet, icon::plus)) browser_->make_folder();
    tooltip("Makes a folder with the name typed above");
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  clipped_text(browser_->complaint(), color::error, Font::body,
               ImGui::GetContentRegionAvail().x - buttons - px(12));
  align_right(buttons);
  accepted = button(verb, Look::primary) || accepted;
  ImGui::SameLine();
  if (button("Cancel") || dialog.key_pressed("Escape")) {
    browser_.reset();
  } else if (accepted) {
    accept(workspace);
  }
}

void FileDialog::ask_the_system(editor::Workspace& workspace) {
  if (!workspace.questions.empty()) return;  // "Replace the file?" comes first.
  const std::optional<Path> chosen =
      run_system_file_dialog(browser_->request(), browser_->folder(), browser_->name);
  request_frame();
  if (!chosen) return browser_.reset();
  browser_->enter(chosen->parent_path());
  browser_->name = to_utf8(*chosen);
  accept(workspace);
  if (!browser_) return;
  browser_->name = to_utf8(chosen->filename());
  if (browser_->complaint().empty()) return;
  workspace.notify(editor::Tone::error, browser_->complaint());
  browser_.reset();
}

void FileDialog::draw_places(editor::Workspace& workspace) {
  const Panel panel("places", {px(180), file_list_height()}, color::card, 6);
  std::set<Path> listed;
  const auto place = [&](const Path& folder, const std::string& label, const char* glyph) {
    if (folder.empty() || !listed.insert(folder).second) return;
    ImGui::PushID(static_cast<int>(listed.size()));
    if (list_row(label, folder == browser_->folder(), glyph)) browser_->enter(folder);
    tooltip(to_utf8(folder));
    ImGui::PopID();
  };
  std::error_code ignored;
  place(system::home_folder(), "Home", icon::home);
  place(std::filesystem::current_path(ignored), "Working folder", icon::terminal);
  for (const Path& file : workspace.settings.recent_files()) {
    place(file.parent_path(), to_utf8(file.parent_path().filename()), icon::history);
  }
}

bool FileDialog::draw_entries() {
  const Panel panel("entries", {0, file_list_height()}, color::bar, 6);
  const auto& entries = browser_->entries();
  if (entries.empty())
    empty_state(icon::folder_open, "Nothing here", "This folder has no file of the wanted kind.");
  const editor::FileBrowser::Entry* opened = nullptr;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const auto& entry = entries[i];
      // Picking a folder must not wipe out the name that a file is about to be saved under.
      const bool names = !entry.is_folder || browser_->request().purpose != FilePurpose::save;
      if (list_row(entry.name, entry.name == browser_->name, entry.is_folder ? icon::folder : icon::file,
                   entry.is_folder ? "" : file_size_text(entry.size),
                   entry.is_folder ? color::accent : color::dim) &&
          names) {
        browser_->name = entry.name;
      }
      if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) opened = &entry;
    }
  }
  ImGui::PopStyleVar();
  if (opened == nullptr) return false;
  if (!opened->is_folder) return true;
  if (browser_->name == opened->name) browser_->name.clear();
  browser_->enter(browser_->folder() / to_path(opened->name));
  return false;
}

void FileDialog::accept(editor::Workspace& workspace) {
  const std::optional<Path> chosen = browser_->accept();
  focus_name_ = !chosen;
  if (!chosen) return;
  const auto finish = [this, &workspace, file = *chosen] {
    last_folder(workspace, browser_->request().purpose) = to_utf8(file.parent_path());
    const auto callback = browser_->request().chosen;
    browser_.reset();
    callback(file);
  };
  std::error_code ignored;
  if (browser_->request().purpose != FilePurpose::save || !std::filesystem::exists(*chosen, ignored)) {
    finish();
    return;
  }
  workspace.ask({"Replace the file?",
                 fmt::format("{} exists. Saving replaces what it holds.", to_utf8(*chosen)),
                 {{"Replace", finish, true}, {"Cancel"}}});
}

}  // namespace waydown::ui
