#include "editor/panels/debug/findings_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/trace/coverage.hpp"
#include "core/trace/fix_code.hpp"
#include "core/trace/site.hpp"
#include "editor/panels/debug/row_list.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

float card_margin() { return px(10); }
float closed_card_height() { return px(54); }

ImU32 finding_color(const trace::Finding& finding) {
  return !finding.accepted.empty() ? color::dim : finding.confirmed ? color::error : color::warning;
}

void draw_card_back(ImVec2 min, ImVec2 max, const trace::Finding& finding, ImU32 fill) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, fill, px(6));
  list.AddRectFilled(min, {min.x + px(3), max.y}, finding_color(finding), px(6),
                     ImDrawFlags_RoundCornersLeft);
}

void draw_card_title(const trace::Finding& finding, ImVec2 min, float width) {
  const ListRow row{{min.x + px(7), min.y + px(6)}, {min.x + width - px(5), min.y + px(28)}};
  const bool accepted = !finding.accepted.empty();
  const std::string title = fmt::format(
      "{}  {} {}",
      accepted            ? icon::check
      : finding.confirmed ? icon::error
                          : icon::question_circle,
      accepted            ? "Accepted"
      : finding.confirmed ? "Confirmed"
                          : "Suspect",
      finding.kind == trace::FindingKind::lost_listener ? "lost listener" : name_of(finding.kind));
  float x = row.cell(row.whole(), title, finding_color(finding), Font::strong);
  if (finding.library) x = row.cell({x + px(4), row.max.x}, "engine code", color::info);
  if (finding.earlier_run) x = row.cell({x + px(4), row.max.x}, "not in this run", color::good);
  row.cell({x + px(4), row.max.x, true}, trace::short_site(finding.site), color::dim, Font::mono);
}

void draw_closed_card(DebugContext& context, const trace::Finding& finding) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 size = {std::max(1.F, ImGui::GetContentRegionAvail().x), closed_card_height()};
  if (ImGui::InvisibleButton(finding.id.c_str(), size)) {
    context.expanded_finding = finding.group;
    context.reveal_finding = true;
  }
  if (mapping()) mark("finding/" + trace::short_site(finding.site));
  draw_card_back(min, ImGui::GetItemRectMax(), finding,
                 ImGui::IsItemHovered() ? color::control : color::card);
  draw_card_title(finding, min, size.x);
  const ListRow row{{min.x + px(7), min.y + px(27)}, {min.x + size.x - px(5), min.y + px(49)}};
  row.cell(row.whole(), finding.message, color::dim);
}

/// `context_lines` is how many lines to show on each side of the site. The site's own line wraps.
void draw_excerpt(DebugContext& context, const editor::Excerpt& excerpt, int context_lines, float width) {
  const int first = std::max(excerpt.first_line, excerpt.line - context_lines);
  const int last =
      std::min(excerpt.first_line + static_cast<int>(excerpt.lines.size()) - 1, excerpt.line + context_lines);
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const Lane gutter{min.x, min.x + text_size(std::to_string(last), Font::mono).x + px(14), true};
  const Lane code{gutter.right, min.x + width};
  const std::string_view site = excerpt.lines[excerpt.line - excerpt.first_line];
  const std::size_t spaces =
      context_lines == 0 ? 0 : std::min({site.find_first_not_of(' '), site.size(), std::size_t{16}});
  const float site_left = code.left + px(5) + text_size(site.substr(0, spaces), Font::mono).x;
  const float wrap = std::max(px(40), code.right - site_left - px(5));
  const float line_height = text_size("0", Font::mono).y + px(4);
  const float site_height = text_size(trim(site), Font::mono, wrap).y + px(4);

  const char* name = context_lines > 0 ? "source" : "removal source";
  const ImVec2 size = {width, line_height * static_cast<float>(last - first) + site_height + px(8)};
  if (ImGui::InvisibleButton(name, size)) context.open_source(excerpt);
  mark(name);
  tooltip(fmt::format("Open {}:{} in your editor", to_utf8(excerpt.file), excerpt.line));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, ImGui::GetItemRectMax(), color::canvas, px(5));
  if (ImGui::IsItemHovered()) {
    list.AddRect(min, ImGui::GetItemRectMax(), color::accent, px(5));
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  float y = min.y + px(4);
  for (int number = first; number <= last; ++number) {
    const ListRow row{{min.x, y}, {code.right, y + line_height}};
    const bool is_site = number == excerpt.line;
    if (is_site) {
      ListRow{row.min, {code.right, y + site_height}}.fill(color::selected);
      draw_text(list, {site_left, y + px(2)}, color::text, trim(site), Font::mono, wrap);
    } else {
      row.cell(code, excerpt.lines[number - excerpt.first_line], color::dim, Font::mono);
    }
    row.cell(gutter, std::to_string(number), is_site ? color::accent : color::faint, Font::mono);
    y += is_site ? site_height : line_height;
  }
}

void draw_card_fact(std::string_view label, std::string_view value, ImU32 ink = color::text) {
  if (value.empty()) return;
  const float left = ImGui::GetCursorPosX();
  text(label, color::dim);
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + px(86));
  text(value, ink);
}

void draw_card_sources(DebugContext& context, const trace::Finding& finding, float width) {
  editor::FindingList& findings = context.views().findings;
  if (const auto& excerpt = findings.excerpt(finding.place); excerpt && !finding.moved) {
    draw_excerpt(context, *excerpt, 2, width);
  } else if (!finding.sites.empty()) {
    draw_card_fact("Subscribed", "at one of " + trace::first_few(finding.sites, 8));
  } else {
    draw_card_fact("Subscribed", finding.site.empty() ? "The trace does not say where." : finding.site);
  }
  if (finding.moved) text(trace::moved_lines_note, color::warning);
  draw_card_fact(finding.library ? "Engine" : "Through", finding.through);
  if (finding.removal_site.empty() || finding.removal_site == finding.site) return;
  draw_card_fact("Removal", trace::short_site(finding.removal_site));
  if (finding.moved) return;
  if (const auto& excerpt = findings.excerpt(finding.removal_site)) draw_excerpt(context, *excerpt, 0, width);
}

void draw_fix_code(DebugContext& context, const trace::Finding& finding, float width) {
  const auto& excerpt = context.views().findings.excerpt(finding.place);
  const std::string code =
      fix_code(context.trace(), finding, excerpt && !finding.moved ? excerpt->site_line() : "");
  if (code.empty()) return;
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float wrap = std::max(px(40), width - px(16));
  if (ImGui::InvisibleButton("fix code", {width, text_size(code, Font::mono, wrap).y + px(12)})) {
    ImGui::SetClipboardText(code.c_str());
    context.workspace.notify(editor::Tone::success, "Copied the fix.");
  }
  mark("fix code");
  tooltip("Click to copy.");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, ImGui::GetItemRectMax(), color::canvas, px(5));
  if (ImGui::IsItemHovered()) list.AddRect(min, ImGui::GetItemRectMax(), color::accent, px(5));
  draw_text(list, {min.x + px(8), min.y + px(6)}, color::good, code, Font::mono, wrap);
}

void draw_card_buttons(DebugContext& context, const trace::Finding& finding) {
  if (button("Show rows", Look::normal, icon::table)) context.debugger.show_rows_of(finding.group);
  tooltip("List the subscriptions that come from this line.");
  ImGui::SameLine();
  {
    const Disabled disabled(finding.first_harm == trace::none);
    const bool lost = finding.kind == trace::FindingKind::lost_listener;
    if (button(lost ? "Missed event" : "First call", Look::normal, icon::history)) {
      context.debugger.show_record(finding.first_harm);
    }
  }
  tooltip("Go back to the moment when it first did harm.");
  ImGui::SameLine();
  if (button(finding.accepted.empty() ? "Accept\u2026" : "Change\u2026", Look::quiet, icon::check))
    context.accepting = finding;
  tooltip("Mark it as intended, with a reason. The ghosts command honours that too.");
}

void draw_open_card(DebugContext& context, const trace::Finding& finding) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float width = std::max(px(60), ImGui::GetContentRegionAvail().x);
  const float inner = width - 2 * card_margin() - px(2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  if (std::exchange(context.reveal_finding, false))
    ImGui::SetScrollFromPosY(min.y - ImGui::GetWindowPos().y, 0.1F);
  draw_card_title(finding, min, width);
  ImGui::SetCursorScreenPos({min.x + card_margin() + px(2), min.y + px(32)});
  ImGui::BeginGroup();
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + inner);
  text(finding.message);
  draw_card_sources(context, finding, inner);
  draw_card_fact("Fix", finding.fix, color::good);
  draw_fix_code(context, finding, inner);
  draw_card_fact("Warning", finding.warning, color::warning);
  if (finding.topics.size() > 1) draw_card_fact("Topics", trace::first_few(finding.topics, 4));
  const std::string scopes = trace::first_few(finding.scope_names, 3);
  const bool overdue = finding.kind == trace::FindingKind::ghost && !scopes.empty();
  draw_card_fact(overdue ? "Should end" : "Scope", overdue ? "with " + scopes : scopes);
  draw_card_fact("Harm", finding.harm);
  draw_card_fact(finding.confirmed ? "Why sure" : "Why unsure", finding.reason);
  draw_card_fact("Accepted", finding.accepted);
  ImGui::PopTextWrapPos();
  draw_card_buttons(context, finding);
  ImGui::EndGroup();
  const ImVec2 max = {min.x + width, ImGui::GetItemRectMax().y + card_margin()};
  list.ChannelsSetCurrent(0);
  draw_card_back(min, max, finding, color::card);
  list.ChannelsMerge();
  ImGui::SetCursorScreenPos(min);
  ImGui::Dummy({width, max.y - min.y});
}

void draw_closed_cards(DebugContext& context, std::size_t first, std::size_t last) {
  editor::FindingList& findings = context.views().findings;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(last - first), closed_card_height() + ImGui::GetStyle().ItemSpacing.y);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      draw_closed_card(context, findings.finding(context.trace(), findings.groups()[first + i]));
    }
  }
}

void draw_line_errors(const std::vector<Error>& errors) {
  constexpr std::size_t most = 3;
  for (std::size_t i = 0; i < std::min(errors.size(), most); ++i) {
    wrapped_text(fmt::format("Line {}: {}", errors[i].line, errors[i].cause), color::dim, Font::small);
  }
  if (errors.size() > most) wrapped_text("The ghosts command lists more.", color::dim, Font::small);
}

void draw_trace_warnings(const DebugContext& context) {
  const trace::Trace& trace = context.trace();
  const auto& accepted = context.views().findings.accepted();
  if (!accepted) wrapped_text(describe(accepted.error()), color::error);
  draw_line_errors(trace.slips);
  if (running_delivery(trace) != trace::none) wrapped_text(no_end_text(trace), color::warning);
  if (!trace.partial()) return;
  wrapped_text(fmt::format("{}  {}", icon::warning, trace.gap_text()), color::warning);
  draw_line_errors(trace.damage);
}

}  // namespace

void draw_findings(DebugContext& context) {
  const Panel panel("findings", {}, 0, 8);
  editor::FindingList& findings = context.views().findings;
  draw_trace_warnings(context);
  const std::vector<trace::Index>& groups = findings.groups();
  if (groups.empty()) {
    std::string explanation = context.trace().anything_ended
                                  ? "No listener has outlived its level, piled up or been cut off."
                                  : "No scope has closed yet, so there can be no ghost.";
    const editor::Action* mark_level = context.workspace.actions.find("debug.change_level");
    if (context.workspace.mode == editor::Mode::debug && mark_level != nullptr &&
        mark_level->available(editor::Mode::debug))
      explanation += " Press \"Level changed\" each time that the game enters a level.";
    for (const std::string& sentence : coverage_text(context.trace())) explanation += "\n\n" + sentence;
    return empty_state(icon::check_circle,
                       context.debugger.at_end() ? "No findings" : "No findings at this moment", explanation);
  }
  const auto chosen = std::ranges::find(groups, context.expanded_finding);
  const std::size_t open = chosen == groups.end() ? 0 : chosen - groups.begin();
  draw_closed_cards(context, 0, open);
  draw_open_card(context, findings.finding(context.trace(), groups[open]));
  draw_closed_cards(context, open + 1, groups.size());
}

}  // namespace waydown::ui
