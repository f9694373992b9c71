#include "editor/panels/debug/debug_dialogs.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/base/text.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

enum class DebugReply { none, confirm, cancel };

DebugReply draw_debug_replies(const Dialog& dialog, std::string_view confirm, bool can_confirm) {
  align_right(button_width(confirm) + button_width("Cancel") + ImGui::GetStyle().ItemSpacing.x);
  const bool cancelled = button("Cancel") || dialog.key_pressed("Escape");
  ImGui::SameLine();
  const Disabled disabled(!can_confirm);
  const bool confirmed = button(confirm, Look::primary) || (can_confirm && dialog.key_pressed("Enter"));
  return cancelled ? DebugReply::cancel : confirmed ? DebugReply::confirm : DebugReply::none;
}

void draw_focused_field(const Dialog& dialog, std::string_view id, std::string& value,
                        std::string_view hint) {
  if (dialog.appearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  text_field(id, value, hint);
  // Enter leaves a field, even when there is nothing to confirm yet.
  if (dialog.key_pressed("Enter")) ImGui::SetKeyboardFocusHere(-1);
}

}  // namespace

void DebugDialogs::draw(DebugContext& context) {
  if (context.accepting) draw_accepting(context);
  if (context.choosing_editor) draw_editor_choice(context);
}

void DebugDialogs::draw_accepting(DebugContext& context) {
  editor::FindingList& findings = context.views().findings;
  const trace::Finding& finding = *context.accepting;
  const Dialog dialog("Accept as intended", {520, 0});
  if (dialog.appearing()) typed_ = finding.accepted;
  wrapped_text(finding.message);
  draw_focused_field(dialog, "reason", typed_, "Why is this right?");
  wrapped_text(fmt::format("Kept in {}. Commit it with the game, and the ghosts command passes this finding.",
                           to_utf8(findings.accepted_file())),
               color::dim, Font::small);
  if (findings.accepted() && findings.accepted()->had_comments()) {
    wrapped_text("That file has comments, and saving will drop them.", color::warning);
  }
  ImGui::Dummy({0, 0});
  const bool withdrawn = !finding.accepted.empty() && button("Take it back", Look::danger);
  const DebugReply reply = draw_debug_replies(dialog, "Accept", !trim(typed_).empty());
  if (reply == DebugReply::confirm || withdrawn) {
    const Result<> saved = findings.accept(finding, withdrawn ? "" : typed_);
    if (!saved) return context.workspace.report(saved.error());
  }
  if (reply != DebugReply::none || withdrawn) context.accepting.reset();
}

void DebugDialogs::draw_editor_choice(DebugContext& context) {
  const Dialog dialog("Source editor", {520, 0});
  if (dialog.appearing()) typed_ = context.editor_command();
  wrapped_text("The command that opens a source file. {file} and {line} stand for the place.");
  draw_focused_field(dialog, "editor command", typed_, "code --goto {file}:{line}");
  wrapped_text("Leave it empty to use $VISUAL, $EDITOR or a well-known editor.", color::dim, Font::small);
  ImGui::Dummy({0, 0});
  const DebugReply reply = draw_debug_replies(dialog, "Save", true);
  if (reply == DebugReply::none) return;
  context.choosing_editor = false;
  const auto waiting = std::exchange(context.waiting_for_editor, std::nullopt);
  if (reply == DebugReply::cancel) return;
  context.editor_command() = typed_;
  if (waiting && !trim(typed_).empty()) context.open_source(*waiting);
}

}  // namespace waydown::ui
