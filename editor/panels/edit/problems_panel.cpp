#include "editor/panels/edit/problems_panel.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "editor/model/import/map_wording.hpp"
#include "editor/panels/widgets/drawing.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

void jump_to(EditContext& context, const Problem& problem) {
  context.later = [&context, id = problem.object, at = problem.at] {
    const std::optional<editor::Part> part = context.editor.index().find(id);
    context.editor.select(part ? editor::Selection{id} : editor::Selection{});
    const std::optional<Rect> area = part ? context.editor.index().area_of(*part) : std::nullopt;
    if (at || area) context.reveal(at ? Rect{at->x, at->y} : *area);
  };
}

/// The problem's line, with a button at its right if `offer` is not empty. True when that is clicked.
bool draw_problem(EditContext& context, const Problem& problem, std::string_view offer, const char* glyph,
                  bool wraps) {
  const float room = ImGui::GetContentRegionAvail().x;
  const std::string label = ellipsized(offer, room * 0.36F);
  const float offer_width = offer.empty() ? 0 : button_width(label, glyph) + px(6);
  const float width = std::max(px(40), room - offer_width - px(34));
  const std::string message = editor::problem_text(context.workspace.project, problem);
  const std::string shown = ellipsized(message, width * (wraps ? 3.5F : 1));
  const float more_lines =
      wraps ? std::max(0.F, text_size(shown, Font::body, width).y - ImGui::GetTextLineHeight()) : 0;
  if (blank_button("problem/" + problem.kind,
                   {std::max(1.F, room - offer_width), ImGui::GetFrameHeight() + more_lines})) {
    jump_to(context, problem);
  }
  if (ImGui::IsItemHovered()) fill_item(color::faded(color::text, 0.07F));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 at = {ImGui::GetItemRectMin().x + px(6),
                     ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
  const bool is_error = problem.severity == Severity::error;
  draw_text(list, at, is_error ? color::error : color::warning, is_error ? icon::error : icon::warning);
  draw_text(list, {at.x + px(24), at.y}, color::text, shown, Font::body, wraps ? width : 0);
  if (shown != message) tooltip(message);
  if (offer.empty()) return false;
  ImGui::SameLine(0, px(6));
  const bool clicked = button(label, Look::normal, glyph);
  if (mapping()) mark("offer/" + problem.kind);
  if (label != offer) tooltip(offer);
  return clicked;
}

}  // namespace

void draw_problems_heading(EditContext& context, std::span<const Problem> findings, bool proving) {
  const editor::LiveProblems& problems = context.problems;
  const std::size_t errors =
      problems.errors() + std::ranges::count(findings, Severity::error, &Problem::severity);
  const std::size_t warnings = problems.all().size() + findings.size() - errors;
  ImGui::AlignTextToFramePadding();
  text("Problems", color::text, Font::strong);
  const auto add_badge = [](std::string_view words, ImU32 ink, const char* glyph) {
    ImGui::SameLine();
    badge(words, ink, glyph);
  };
  if (problems.checking()) return add_badge("Checking", color::dim, icon::hourglass_half);
  if (errors > 0) add_badge(count_of(errors, "error"), color::error, icon::error);
  if (warnings > 0) add_badge(count_of(warnings, "warning"), color::warning, icon::warning);
  if (proving) return add_badge("Proving", color::dim, icon::hourglass_half);
  if (errors + warnings > 0) return;
  add_badge("None", color::good, icon::check);
  tooltip("Broken links, stray objects and ways to get stuck show up here as you work.");
}

float draw_problems(EditContext& context, std::span<const Problem> findings,
                    const std::function<void(const Problem&)>& watch) {
  const std::span<const Problem> problems = context.problems.all();
  const std::size_t count = findings.size() + problems.size();
  // A long list has rows of one height, so that only those in view cost anything.
  const bool wraps = count <= 12;
  const auto draw_row = [&](std::size_t row) {
    ImGui::PushID(static_cast<int>(row));
    if (row < findings.size()) {
      const Problem& finding = findings[row];
      if (finding.moves || !finding.fix) {
        if (draw_problem(context, finding, finding.moves ? "Watch" : "", icon::play, wraps)) watch(finding);
      } else if (draw_problem(context, finding, finding.fix->label, icon::wrench, wraps)) {
        context.later = [&context, fix = *finding.fix] { editor::apply_fix(context.editor, fix); };
      }
    } else {
      const std::size_t at = row - findings.size();
      const std::string_view fix = problems[at].fix ? std::string_view(problems[at].fix->label) : "";
      if (draw_problem(context, problems[at], fix, icon::wrench, wraps)) {
        context.later = [&context, at] { context.problems.fix(context.editor, at); };
      }
    }
    ImGui::PopID();
  };
  const float top = ImGui::GetCursorPosY();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(2)});
  if (wraps) {
    for (std::size_t row = 0; row < count; ++row) draw_row(row);
  } else {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw_row(row);
    }
  }
  ImGui::PopStyleVar();
  return ImGui::GetCursorPosY() - top;
}

}  // namespace waydown::ui
