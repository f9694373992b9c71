#include "editor/panels/shell/messages.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

std::pair<const char*, ImU32> look_of_tone(editor::Tone tone) {
  switch (tone) {
    case editor::Tone::success: return {icon::check_circle, color::good};
    case editor::Tone::warning: return {icon::warning, color::warning};
    case editor::Tone::error: return {icon::error, color::error};
    case editor::Tone::info: break;
  }
  return {icon::info, color::info};
}

double seconds_left(const editor::Notice& notice) {
  if (notice.tone == editor::Tone::error) return 1e9;
  const double reading_time = 0.045 * static_cast<double>(notice.text.size());
  return (notice.tone == editor::Tone::warning ? 6 : 2) + reading_time - notice.age;
}

// Draws a notice at `top`, moves that down, and says whether it was dismissed.
bool draw_notice(const editor::Notice& notice, std::size_t index, float& top) {
  // One that is soon gone must not catch a click that was meant for the map.
  const bool lingers = notice.tone == editor::Tone::error || notice.tone == editor::Tone::warning;
  const auto [glyph, tint] = look_of_tone(notice.tone);
  const float display_width = ImGui::GetIO().DisplaySize.x;
  const float wrap = std::min(px(520), display_width - px(120));
  const ImVec2 words = text_size(notice.text, Font::body, wrap);
  const ImVec2 size = {words.x + px(lingers ? 76 : 48), words.y + px(20)};
  const ImVec2 at = {std::floor((display_width - size.x) / 2), top};
  top += size.y + px(6);
  ImGui::SetNextWindowPos(at);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color::card);
  ImGui::PushStyleColor(ImGuiCol_Border, color::faded(tint, 0.6F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin(("notice " + std::to_string(index)).c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                   (lingers ? 0 : ImGuiWindowFlags_NoInputs));
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  draw_text(*ImGui::GetWindowDrawList(), {at.x + px(12), at.y + px(10)}, tint, glyph);
  draw_text(*ImGui::GetWindowDrawList(), {at.x + px(34), at.y + px(10)}, color::text, notice.text, Font::body,
            wrap);
  ImGui::SetCursorScreenPos({at.x + size.x - px(32), at.y + px(5)});
  const bool dismissed = lingers && icon_button(icon::close, "Dismiss");
  ImGui::End();
  return dismissed;
}

/// All that have been shown, since one may come and go between two looks of a test.
void describe_notices(const std::deque<editor::Notice>& notices) {
  static std::string shown;
  for (const editor::Notice& notice : notices) {
    if (notice.age == 0) shown += notice.text + "\n";
  }
  fact("notices", json_string(shown));
}

}  // namespace

void draw_notices(editor::Workspace& workspace, double seconds) {
  auto& notices = workspace.notices;
  if (mapping()) describe_notices(notices);
  // A new notice was not there while the editor idled, so its first frame does not age it.
  for (editor::Notice& notice : notices) notice.age += notice.age == 0 ? 1e-3 : seconds;
  std::erase_if(notices, [](const editor::Notice& notice) { return seconds_left(notice) <= 0; });
  float top = px(108);
  for (std::size_t i = notices.size(); i-- > 0;) {
    request_frame_in(seconds_left(notices[i]));
    if (draw_notice(notices[i], i, top)) notices.erase(notices.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void draw_question(editor::Workspace& workspace) {
  if (workspace.questions.empty()) return;
  const editor::Question& question = workspace.questions.front();
  const Dialog dialog(question.title, {500, 0});
  wrapped_text(question.text, color::dim);
  ImGui::Dummy({0, px(4)});

  float width = -ImGui::GetStyle().ItemSpacing.x;
  for (const editor::Answer& answer : question.answers) {
    width += button_width(answer.label) + ImGui::GetStyle().ItemSpacing.x;
  }
  ImGui::Dummy({0, 0});
  align_right(width);
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < question.answers.size(); ++i) {
    const editor::Answer& answer = question.answers[i];
    if (i > 0) ImGui::SameLine();
    if (button(answer.label, answer.destructive ? Look::danger : i == 0 ? Look::primary : Look::normal))
      chosen = i;
  }
  if (dialog.key_pressed("Enter")) chosen = 0;
  if (dialog.key_pressed("Escape")) chosen = question.answers.size() - 1;
  if (chosen) workspace.answer(*chosen);
}

}  // namespace waydown::ui
