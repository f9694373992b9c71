#include "editor/panels/debug/subscribers_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/trace/site.hpp"
#include "editor/model/debug/wording.hpp"
#include "editor/panels/debug/engine_switch.hpp"
#include "editor/platform/frames.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

using editor::SubColumn;
using editor::SubGrouping;

template <class Choice>
void query_combo(std::string_view id, std::span<const std::string_view> labels, Choice& choice, float width) {
  int chosen = static_cast<int>(choice);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  if (combo(id, labels, chosen)) choice = static_cast<Choice>(chosen);
}

void draw_table_controls(DebugContext& context, editor::TableQuery& query) {
  constexpr std::array<std::string_view, 3> filters{"Live", "Ghosts", "Ended too"};
  constexpr std::array<std::string_view, 4> groupings{"No groups", "By topic", "By scope", "By owner"};
  const float combo_width = px(102);
  ImGui::SetNextItemWidth(-(2 * combo_width + ImGui::GetFrameHeight() + 3 * ImGui::GetStyle().ItemSpacing.x +
                            engine_switch_width(context)));
  text_field("filter subscribers", query.search, "Filter by topic, owner, scope, site");
  query_combo("state", filters, query.filter, combo_width);
  const SubGrouping grouping = query.grouping;
  query_combo("grouping", groupings, query.grouping, combo_width);
  if (query.grouping != grouping) query.folded.clear();
  draw_engine_switch(context, query.engine, "engine listeners");
  ImGui::SameLine();
  if (icon_button(icon::ellipsis_h, "Copy, export and more")) ImGui::OpenPopup("table menu");
  if (begin_popup_at_item("table menu")) {
    for (const char* name : {"copy_csv", "copy_json", "export_csv", "export_json"}) {
      action_menu_item(context.workspace, context.action(name));
    }
    ImGui::EndPopup();
  }
  if (query.cause == trace::none) return;
  const trace::Trace& trace = context.trace();
  const std::string site =
      trace::short_site(trace.text[trace.subs[trace.causes[query.cause].first_sub].site]);
  if (button("Only from " + (site.empty() ? "one finding" : site), Look::active, icon::close))
    query.cause = trace::none;
  mark("clear finding filter");
}

void draw_finding_link(DebugContext& context, const trace::Subscription& sub) {
  if (sub.cause == trace::none) return;
  for (const trace::Index group : context.trace().causes[sub.cause].groups) {
    if (group == trace::none || verdict_at(context.trace().groups[group], context.cursor()).members == 0)
      continue;
    ImGui::SameLine();
    if (!button("Finding", Look::normal, icon::bug)) return;
    context.expanded_finding = group;
    context.reveal_finding = true;
    context.debugger.tab = editor::DebugTab::findings;
    return;
  }
}

void draw_selected_subscription(DebugContext& context, trace::Index index) {
  const Panel panel("selected subscription", {}, color::card, 8, ImGuiWindowFlags_NoScrollbar);
  const trace::Trace& trace = context.trace();
  const trace::Subscription& sub = trace.subs[index];
  const editor::Breakpoint breakpoint{.on = editor::Breakpoint::On::subscriber, .sub = index};
  const bool breaks = context.debugger.has_breakpoint(breakpoint);
  if (button("Break on it", breaks ? Look::active : Look::normal,
             breaks ? icon::circle : icon::circle_outline)) {
    context.debugger.toggle_breakpoint(breakpoint);
  }
  if (const std::size_t calls = trace.calls_before(index, context.cursor()); calls > 0) {
    ImGui::SameLine();
    if (button("Last call", Look::normal, icon::history))
      context.debugger.show_record(trace.calls[index][calls - 1]);
  }
  if (const auto& excerpt = context.views().findings.excerpt(std::string(trace.text[sub.site]));
      excerpt && !may_have_moved(trace, sub)) {
    ImGui::SameLine();
    if (button("Source", Look::normal, icon::code)) context.open_source(*excerpt);
  }
  draw_finding_link(context, sub);
  align_right(ImGui::GetFrameHeight());
  if (icon_button(icon::close, "Select no subscription")) context.debugger.select_sub(trace::none);
  wrapped_text(editor::standing_text(trace, index, context.cursor()), color::text, Font::small);
}

float draw_name_cell(const ListRow& row, Lane lane, std::string_view name, ImU32 ink, bool once) {
  if (lane.width() <= 0) return lane.right;
  const float end = row.cell({lane.left, lane.right - (once ? px(34) : 0)}, name, ink);
  return once ? row.cell({end, lane.right + px(4)}, "once", color::info) : end;
}

// Where room is short the file's name is cut, never the line number.
void draw_site_cell(const ListRow& row, Lane lane, std::string_view site, bool library) {
  const trace::Site parsed = trace::parse_site(site);
  const std::string line = parsed.line == 0 ? "" : fmt::format(":{}", parsed.line);
  const std::string name =
      fmt::format("{}{}{}", library ? icon::cog : "", library ? " " : "", parsed.file_name());
  const float room = lane.width() - px(12) - text_size(line, Font::small).x;
  row.cell(lane, ellipsized(name, room, Font::small) + line, color::dim);
}

std::string group_title(const trace::Trace& trace, SubGrouping grouping, std::uint32_t key) {
  if (grouping == SubGrouping::topic) return std::string(trace.text[trace::Text{key}]);
  if (grouping == SubGrouping::scope) return key == trace::none ? "No scope" : trace.scope_label(key);
  if (key == trace::none) return "No owner";
  const trace::Index scope = trace.objects[key].scope;
  return trace.object_label(key) + (scope == trace::none ? "" : " of " + trace.scope_label(scope));
}

}  // namespace

std::vector<Lane> subscription_titles(SubGrouping grouping, editor::TableQuery* sortable) {
  const auto unless = [&](SubGrouping grouped, float share) { return grouping == grouped ? 0 : share; };
  const std::array<Column, 6> columns{{{"State", 68},
                                       {"Topic", 0, unless(SubGrouping::topic, 1.25F)},
                                       {"Owner", 0, unless(SubGrouping::owner, 0.9F)},
                                       {"Scope", 0, unless(SubGrouping::scope, 1)},
                                       {"Site", 0, 1.05F},
                                       {"Calls", 60, 0, true}}};
  if (sortable == nullptr) return column_titles(columns);
  int clicked = -1;
  auto lanes = column_titles(columns, static_cast<int>(sortable->sort), sortable->reversed, &clicked);
  if (clicked >= 0) {
    sortable->reversed = sortable->sort == static_cast<SubColumn>(clicked) && !sortable->reversed;
    sortable->sort = static_cast<SubColumn>(clicked);
  }
  return lanes;
}

void draw_subscription(const DebugContext& context, const ListRow& row, std::span<const Lane> lanes,
                       trace::Index sub, trace::Cursor at) {
  const trace::Trace& trace = context.trace();
  const trace::Subscription& it = trace.subs[sub];
  const trace::Phase phase = it.phase(at);
  const bool ghost = phase == trace::Phase::ghost;
  const bool ended = phase == trace::Phase::ended;
  const editor::DebugSelection& selection = context.debugger.selection();
  if (ghost) row.fill(color::faded(color::error, 0.09F));
  if (sub == selection.sub || (it.owner != trace::none && it.owner == selection.object))
    row.fill(color::selected);
  if (sub == selection.sub) ListRow{row.min, {row.min.x + px(2), row.max.y}}.fill(color::accent);

  const ImU32 ink = ghost ? color::error : ended ? color::dim : color::text;
  const ImU32 plain = ended ? color::dim : color::text;
  const auto lane = [&](SubColumn column) { return lanes[static_cast<std::size_t>(column)]; };
  const bool breaks = context.debugger.has_breakpoint({.on = editor::Breakpoint::On::subscriber, .sub = sub});
  const bool doubled = editor::is_double(trace, it, at);
  const std::string_view state = editor::state_word(trace, it, at);
  const char* sign = ghost     ? icon::error
                     : ended   ? icon::circle_outline
                     : doubled ? icon::clone
                               : icon::dot_circle;
  row.cell(lane(SubColumn::state), fmt::format("{} {}", breaks ? icon::pause : sign, state),
           ghost || ended ? ink
           : doubled      ? color::warning
                          : color::good);

  const bool has_topic = lane(SubColumn::topic).width() > 0;
  draw_name_cell(row, lane(SubColumn::topic), trace.text[it.topic], ink, it.once);
  const float owner_end = draw_name_cell(row, lane(SubColumn::owner), trace.subscriber_label(sub),
                                         it.owner == trace::none ? color::dim : plain, it.once && !has_topic);
  const Lane handler{owner_end, lane(SubColumn::owner).right};
  if (it.owner != trace::none && handler.width() > px(56))
    row.cell(handler, trace.text[it.handler], color::dim);
  row.cell(lane(SubColumn::scope), trace.scope_label(it.scope), color::dim);
  draw_site_cell(row, lane(SubColumn::site), trace.text[it.site], it.library);
  row.cell(lane(SubColumn::calls), with_commas(trace.calls_before(sub, at)), plain);
  if (mapping()) mark(fmt::format("row/{}/{}", state, trace.id_text(it.id)));
  if (!ImGui::IsItemHovered()) return;
  tooltip(fmt::format("{}\n{}{}", editor::standing_text(trace, sub, at), it.library ? "Engine code: " : "",
                      trace.text[it.site]));
}

void draw_group_heading(const trace::Trace& trace, const ListRow& row, Lane lane,
                        const editor::TableRow& heading, editor::TableQuery& query) {
  const bool folded = query.folded.contains(heading.key);
  const std::string title = group_title(trace, query.grouping, heading.key);
  const std::string ghosts = heading.ghosts == 0 ? "" : count_of(heading.ghosts, "ghost");
  row.fill(color::faded(color::text, 0.04F));
  row.cell({lane.left, lane.left + px(22)}, folded ? icon::caret_right : icon::caret_down, color::dim);
  const float counts = text_size(ghosts, Font::small).x + px(36);
  float x = row.cell({lane.left + px(14), lane.right - counts}, title, color::text, Font::strong);
  x = row.cell({x + px(2), lane.right}, with_commas(heading.members), color::dim);
  row.cell({x + px(2), lane.right}, ghosts, color::error);
  if (mapping()) mark("group/" + title);
  if (row.clicked && folded) query.folded.erase(heading.key);
  if (row.clicked && !folded) query.folded.insert(heading.key);
}

float SubscribersPanel::flash_of(const DebugContext& context, trace::Index sub) const {
  constexpr double seconds = 0.7;
  const double left = 1 - (ImGui::GetTime() - flash_began_) / seconds;
  const trace::Trace& trace = context.trace();
  if (left <= 0 || trace.calls_before(sub, flash_to_) == trace.calls_before(sub, flash_from_)) return 0;
  request_frame();
  return static_cast<float>(left);
}

void SubscribersPanel::draw(DebugContext& context) {
  const Panel panel("subscribers", {}, 0, 8, ImGuiWindowFlags_NoScrollbar);
  editor::SubscriberTable& table = context.views().subscribers;
  draw_table_controls(context, table.query);
  const std::vector<Lane> lanes = subscription_titles(table.query.grouping, &table.query);
  const trace::Cursor cursor = context.cursor();
  table.update(context.trace(), cursor);
  if (cursor != flash_to_) {
    flash_from_ = cursor > flash_to_ ? flash_to_ : std::max(cursor, 1U) - 1;
    flash_to_ = cursor;
    flash_began_ = ImGui::GetTime();
  }
  const trace::Index selected = context.debugger.selection().sub;
  if (std::exchange(context.views().reveal_sub, false)) list_.reveal(table.row_of(selected));
  if (mapping()) fact("subscriber_rows", std::to_string(table.size()));
  if (table.size() == 0) {
    return empty_state(icon::table, "No subscriptions to show",
                       context.trace().totals_at(cursor).live == 0
                           ? "Nothing is listening at this moment."
                           : "None passes the filters at this moment.");
  }
  list_.draw("subscriber list", table.size(), selected == trace::none ? 0 : -px(82),
             [&](std::size_t index, const ListRow& row) {
               const editor::TableRow entry = table.row(index);
               if (entry.sub == trace::none)
                 return draw_group_heading(context.trace(), row, row.whole(), entry, table.query);
               if (const float flash = flash_of(context, entry.sub); flash > 0)
                 row.fill(color::faded(color::wire, 0.3F * flash));
               draw_subscription(context, row, lanes, entry.sub, cursor);
               if (!row.clicked) return;
               context.debugger.select_sub(entry.sub);
               list_.reveal(index);
             });
  if (selected != trace::none) draw_selected_subscription(context, selected);
}

}  // namespace waydown::ui
