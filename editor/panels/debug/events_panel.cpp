#include "editor/panels/debug/events_panel.hpp"

#include "editor/panels/debug/engine_switch.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "editor/model/debug/wording.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

std::string moment_text(const trace::Trace& trace, trace::Index record) {
  if (!trace.turns.empty()) return std::to_string(trace.turn_at(record + 1).value_or(0));
  const float ms = trace.records[record].ms;
  return ms < 0 ? std::to_string(trace.line_of(record)) : fmt::format("{:.2f}", ms / 1000);
}

void draw_hearers(const trace::Trace& trace, const ListRow& row, Lane lane, const trace::Event& event,
                  trace::Cursor cursor) {
  // Counting stops early, so that an event with a million hearers costs no more than another.
  constexpr std::size_t most = 999;
  std::size_t heard = 0;
  bool haunted = false;
  for (trace::Index i = event.last_delivery; i != trace::none && heard <= most;
       i = trace.deliveries[i].previous_of_event) {
    if (trace.deliveries[i].record >= cursor) continue;
    ++heard;
    haunted = haunted || trace.deliveries[i].to_ghost;
  }
  const std::string count = heard > most ? "999+" : std::to_string(heard);
  if (haunted) {
    row.cell(lane, fmt::format("{} {}", icon::error, count), color::error);
  } else {
    row.cell(lane,
             heard > 0                            ? count
             : event.last_delivery == trace::none ? "nobody"
                                                  : "not yet",
             heard > 0 ? color::text : color::dim);
  }
}

void draw_log_row(DebugContext& context, const ListRow& row, std::span<const Lane> lanes,
                  trace::Index record) {
  const trace::Trace& trace = context.trace();
  const trace::Record& it = trace.records[record];
  const bool is_event = it.kind == trace::Kind::pub;
  const bool is_scope = it.kind == trace::Kind::open || it.kind == trace::Kind::close;
  if (is_scope) row.fill(color::faded(color::info, 0.08F));
  if (is_event && it.subject == context.debugger.selection().event) row.fill(color::selected);
  row.cell(lanes[0], moment_text(trace, record), color::dim);
  if (row.clicked && is_event) context.debugger.select_event(it.subject);
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    context.debugger.seek(record + 1);
  if (!is_event) {
    row.cell({lanes[1].left, row.max.x}, editor::record_text(trace, record),
             is_scope ? color::info : color::dim);
    return;
  }
  const trace::Event& event = trace.events[it.subject];
  const std::string_view topic = trace.text[event.topic];
  const float end = context.views().log.mutes(trace, event)
                        ? row.cell(lanes[1], fmt::format("{} {}", icon::eye_slash, topic))
                        : row.cell(lanes[1], topic);
  if (event.query) row.cell({end - px(3), end + px(20)}, "?", color::info);
  row.cell(lanes[2],
           event.sender != trace::none ? trace.object_label(event.sender)
                                       : trace.subscriber_label(event.cause_sub),
           color::dim);
  row.cell(lanes[3], trace.text[event.data].substr(0, 400), color::dim);
  draw_hearers(trace, row, lanes[4], event, context.cursor());
  if (mapping()) mark(fmt::format("event/{}", topic));
}

}  // namespace

void EventsPanel::draw_topics(DebugContext& context) {
  editor::EventLog& log = context.views().log;
  checkbox("Show questions", log.query.questions);
  checkbox("Show subscribing and unsubscribing", log.query.subscribing);
  ImGui::Dummy({px(320), 0});
  constexpr std::array<Column, 4> columns{
      {{"Show", 46}, {"Topic", 0, 1}, {"Events", 66, 0, true}, {"Break", 48, 0, true}}};
  const std::vector<Lane> lanes = column_titles(columns);
  const auto& topics = log.topics();
  topics_.draw("topics", topics.size(), px(220), [&](std::size_t index, const ListRow& row) {
    const std::string topic(context.trace().text[topics[index].topic]);
    const editor::Breakpoint breakpoint{editor::Breakpoint::On::topic, topic};
    const bool muted = log.query.muted.contains(topic);
    const bool breaks = context.debugger.has_breakpoint(breakpoint);
    row.cell(lanes[0], muted ? icon::eye_slash : icon::eye, muted ? color::faint : color::accent);
    row.cell(lanes[1], topic, muted ? color::faint : color::text);
    row.cell(lanes[2], with_commas(topics[index].events), color::dim);
    row.cell(lanes[3], breaks ? icon::circle : icon::circle_outline, breaks ? color::error : color::faint);
    if (mapping()) mark("topic/" + topic);
    const bool on_break = ImGui::GetIO().MousePos.x >= lanes[3].left;
    if (row.clicked && on_break) context.debugger.toggle_breakpoint(breakpoint);
    if (row.clicked && !on_break) log.toggle_mute(topic);
  });
}

void EventsPanel::draw(DebugContext& context) {
  const Panel panel("events", {}, 0, 8, ImGuiWindowFlags_NoScrollbar);
  const trace::Trace& trace = context.trace();
  editor::EventLog& log = context.views().log;
  const std::string topics =
      log.query.muted.empty() ? "Topics" : fmt::format("Topics, {} muted", log.query.muted.size());
  ImGui::SetNextItemWidth(-button_width(topics, icon::filter) - ImGui::GetStyle().ItemSpacing.x -
                          engine_switch_width(context));
  text_field("search events", log.query.search, "Search topics, senders and payloads");
  draw_engine_switch(context, log.query.engine, "engine events");
  ImGui::SameLine();
  if (button(topics, Look::normal, icon::filter)) ImGui::OpenPopup("topics");
  mark("topic menu");
  if (begin_popup_at_item("topics")) {
    draw_topics(context);
    ImGui::EndPopup();
  }

  const bool timed = trace.size() > 0 && trace.records.back().ms >= 0;
  const Column moment =
      trace.turns.empty() ? Column{timed ? "Seconds" : "Line", 62, 0, true} : Column{"Turn", 44, 0, true};
  const std::array<Column, 5> columns{
      {moment, {"Topic", 0, 1.2F}, {"From", 0, 0.8F}, {"Payload", 0, 1.4F}, {"Heard", 58, 0, true}}};
  const std::vector<Lane> lanes = column_titles(columns);
  context.debugger.update_log();
  if (log.size() == 0)
    return empty_state(icon::bolt, "No events to show", "None has happened yet that passes the filters.");

  trace::Index selected = context.debugger.selection().event;
  if (selected != trace::none && trace.events[selected].record >= context.cursor()) selected = trace::none;
  if (std::exchange(context.views().reveal_event, false) && selected != trace::none) {
    list_.reveal(log.row_of(trace.events[selected].record));
  }
  const float height = selected == trace::none ? 0 : ImGui::GetContentRegionAvail().y * 0.42F;
  list_.draw("event list", log.size(), height, [&](std::size_t index, const ListRow& row) {
    draw_log_row(context, row, lanes, log.record(index));
    if (row.clicked) list_.reveal(index);
  });
  if (selected != trace::none) details_.draw(context, selected);
}

}  // namespace waydown::ui
