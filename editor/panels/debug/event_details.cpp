#include "editor/panels/debug/event_details.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/trace/site.hpp"

namespace waydown::ui {
namespace {

void draw_event_header(DebugContext& context, const trace::Event& event) {
  const std::string topic(context.trace().text[event.topic]);
  const float buttons = 4 * ImGui::GetFrameHeight();
  ImGui::AlignTextToFramePadding();
  clipped_text(topic, color::text, Font::strong, (ImGui::GetContentRegionAvail().x - buttons) * 0.6F);
  ImGui::SameLine();
  clipped_text(fmt::format("{} on trace line {}", event.query ? "question" : "event",
                           context.trace().line_of(event.record)),
               color::dim, Font::body, std::max(1.F, ImGui::GetContentRegionAvail().x - buttons - px(8)));
  align_right(buttons);
  if (icon_button(icon::history, "Go to this moment")) context.debugger.seek(event.record + 1);
  ImGui::SameLine(0, 0);
  editor::EventLog& log = context.views().log;
  if (icon_button(icon::eye_slash, "Mute this topic", log.query.muted.contains(topic)))
    log.toggle_mute(topic);
  ImGui::SameLine(0, 0);
  const editor::Breakpoint breakpoint{editor::Breakpoint::On::topic, topic};
  const bool breaks = context.debugger.has_breakpoint(breakpoint);
  if (icon_button(breaks ? icon::circle : icon::circle_outline, "Break on this topic", breaks)) {
    context.debugger.toggle_breakpoint(breakpoint);
  }
  ImGui::SameLine(0, 0);
  if (icon_button(icon::close, "Select no event")) context.debugger.select_event(trace::none);
  if (event.data == trace::Text::empty) return;
  const std::string_view payload = context.trace().text[event.data];
  clipped_text(payload.substr(0, 2000), color::dim, Font::mono);
  if (!ImGui::IsItemClicked()) return;
  ImGui::SetClipboardText(std::string(payload).c_str());
  context.workspace.notify(editor::Tone::success, "Copied the payload.");
}

void draw_causal_event(DebugContext& context, const ListRow& row, Lane lane, trace::Index index) {
  const trace::Trace& trace = context.trace();
  const trace::Event& event = trace.events[index];
  if (index == context.debugger.selection().event) row.fill(color::selected);
  row.cell(lane, event.query ? icon::question : icon::bolt, color::accent);
  lane.left += px(14);
  const bool known = event.record != trace::none;
  lane.left = row.cell(lane, known ? trace.text[event.topic] : "an event that was not recorded");
  row.cell(lane, trace.text[event.data].substr(0, 400), color::dim);
  if (!row.clicked || !known) return;
  context.debugger.select_event(index);
  context.views().reveal_event = true;
}

void draw_causal_hearer(DebugContext& context, const ListRow& row, Lane lane,
                        const editor::CausalRow& hearer) {
  const trace::Trace& trace = context.trace();
  const trace::Subscription& sub = trace.subs[hearer.sub];
  const trace::Delivery delivery =
      hearer.delivery == trace::none ? trace::Delivery{} : trace.deliveries[hearer.delivery];
  if (context.debugger.delivery_at_cursor() != nullptr && delivery.record + 1 == context.cursor()) {
    row.fill(color::faded(color::wire, 0.16F));
  }
  const ImU32 ink = delivery.to_ghost ? color::error : color::text;
  row.cell(lane, delivery.to_ghost ? icon::error : icon::long_arrow_right,
           delivery.to_ghost ? ink : color::wire);
  lane.left += px(16);
  lane.left = row.cell(lane, (delivery.to_ghost ? "ghost " : "") + trace.subscriber_label(hearer.sub), ink);
  if (sub.owner != trace::none) lane.left = row.cell(lane, trace.text[sub.handler], color::dim);
  if (sub.scope != trace::none) lane.left = row.cell(lane, "in " + trace.scope_label(sub.scope), color::dim);
  if (delivery.answer != trace::Text::empty) {
    lane.left =
        row.cell(lane, fmt::format("answered {}", trace.text[delivery.answer].substr(0, 400)), color::info);
  }
  row.cell({lane.left, lane.right, true}, trace::short_site(trace.text[sub.site]), color::dim);
  if (row.clicked) context.debugger.show_row(hearer.sub);
}

}  // namespace

void EventDetails::refresh(const DebugContext& context, trace::Index event) {
  const bool same = event == event_ && generation_ == context.views().generation;
  if (same && cursor_ == context.cursor()) return;
  event_ = event;
  cursor_ = context.cursor();
  generation_ = context.views().generation;
  tree_ = editor::causal_tree(context.trace(), event, cursor_);
  const bool heard = context.trace().events[event].last_delivery != trace::none;
  if (heard) silence_.clear();
  if (same) return;
  if (!heard) silence_ = editor::why_unheard(context.trace(), event);
  list_.reveal(std::ranges::find(tree_.rows, event, &editor::CausalRow::event) - tree_.rows.begin());
}

void EventDetails::draw_silence(DebugContext& context) const {
  text("Nobody heard it. Why not?", color::warning, Font::strong);
  for (const editor::Silence& reason : silence_) {
    wrapped_text(reason.text, color::text, Font::small);
    if (reason.sub == trace::none || !ImGui::IsItemHovered()) continue;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    tooltip("Show this subscription");
    if (ImGui::IsItemClicked()) context.debugger.show_row(reason.sub);
  }
}

void EventDetails::draw(DebugContext& context, trace::Index event) {
  const Panel panel("selected event", {}, color::card, 8);
  refresh(context, event);
  draw_event_header(context, context.trace().events[event]);
  if (!silence_.empty()) draw_silence(context);
  if (tree_.rows.size() == 1 && !silence_.empty()) return;
  if (tree_.cut)
    text("This is the part of a longer chain that is nearest to the event.", color::dim, Font::small);
  const float height = std::max(px(66), ImGui::GetContentRegionAvail().y);
  list_.draw("causal tree", tree_.rows.size(), height, [&](std::size_t index, const ListRow& row) {
    const editor::CausalRow& node = tree_.rows[index];
    const float indent = std::min(px(13) * static_cast<float>(node.depth), row.whole().width() * 0.55F);
    const Lane lane{row.min.x + indent, row.max.x};
    if (node.sub == trace::none) return draw_causal_event(context, row, lane, node.event);
    draw_causal_hearer(context, row, lane, node);
  });
}

}  // namespace waydown::ui
