#include "editor/panels/debug/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "editor/model/debug/wording.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

void draw_stepper(const DebugContext& context, const std::string& name, std::string_view label) {
  ImGui::SameLine(0, px(3));
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float side = ImGui::GetFrameHeight();
  ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + 2 * side + text_size(label).x, at.y + side},
                                            color::card, px(5));
  action_icon(context.workspace, context.action("previous_" + name));
  ImGui::SameLine(0, 0);
  ImGui::AlignTextToFramePadding();
  text(label);
  ImGui::SameLine(0, 0);
  action_icon(context.workspace, context.action("next_" + name));
}

void draw_breakpoint_menu(const DebugContext& context) {
  action_menu_item(context.workspace, context.action("break_on_ghosts"));
  const std::vector<editor::Breakpoint> breakpoints = context.debugger.breakpoints();
  for (const editor::Breakpoint& each : breakpoints) {
    if (each.on == editor::Breakpoint::On::ghost_delivery) continue;
    const trace::Trace& trace = context.trace();
    const std::string label =
        each.on == editor::Breakpoint::On::topic
            ? fmt::format("Break on \"{}\"", each.topic)
            : fmt::format("Break when {} hears \"{}\"", trace.subscriber_label(each.sub),
                          trace.text[trace.subs[each.sub].topic]);
    ImGui::PushID(static_cast<int>(&each - breakpoints.data()));
    if (menu_item(ellipsized(label, px(420)), {}, {}, true, true)) context.debugger.toggle_breakpoint(each);
    ImGui::PopID();
  }
  ImGui::Separator();
  text("To break on a topic, use Topics in the Events tab.\nTo break on a subscriber, select its row.",
       color::dim, Font::small);
}

void draw_breakpoint_controls(const DebugContext& context, bool narrow) {
  const std::size_t count = context.debugger.breakpoints().size();
  std::string label = count == 0 ? "Breakpoints" : count_of(count, "breakpoint");
  if (ImGui::GetWindowWidth() < px(560)) label = count == 0 ? "Break" : std::to_string(count);
  ImGui::SameLine(0, px(narrow ? 2 : 14));
  if (button(label, count == 0 ? Look::quiet : Look::danger,
             count == 0 ? icon::circle_outline : icon::circle)) {
    ImGui::OpenPopup("breakpoints");
  }
  mark("breakpoint menu");
  if (begin_popup_at_item("breakpoints")) {
    draw_breakpoint_menu(context);
    ImGui::EndPopup();
  }
  if (count == 0) return;
  for (const char* name : {"previous_hit", "next_hit"}) {
    ImGui::SameLine(0, 0);
    action_icon(context.workspace, context.action(name));
  }
}

void draw_cursor_caption(const DebugContext& context, bool narrow) {
  const trace::Cursor cursor = context.cursor();
  std::string place = fmt::format("{}{} of {}", narrow ? "" : "record ", with_commas(cursor),
                                  with_commas(context.trace().size()));
  if (const auto turn = context.debugger.turn()) place = fmt::format("turn {}, {}", *turn, place);
  if (!narrow) ImGui::SameLine(0, px(8));
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, narrow ? px(12) : ImGui::GetFrameHeight()});
  const ListRow row{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  row.cell({row.min.x, row.max.x, true}, place, color::dim);
  if (cursor == 0) return;
  const Lane caption{row.min.x, row.max.x - text_size(place, Font::small).x - px(12)};
  const auto hit = context.debugger.hit_at_cursor();
  const std::string said = hit ? fmt::format("{}  Breakpoint: {}", icon::pause, hit->text)
                               : editor::record_text(context.trace(), cursor - 1);
  row.cell(caption, said,
           hit                         ? color::error
           : context.debugger.at_end() ? color::dim
                                       : color::text,
           narrow ? Font::small : Font::body);
  tooltip(said);
}

void draw_no_win_mark(const TimeAxis& axis, trace::Cursor from, float top, float bottom) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float x = axis.x_of(from);
  list.AddRectFilled({x, top}, {axis.lane.right, bottom}, color::faded(color::warning, 0.16F));
  list.AddRectFilled({x - px(1), top}, {x + px(1), bottom}, color::warning);
  constexpr std::string_view words = "no win from here";
  const ImVec2 size = text_size(words, Font::small);
  const float left = x + size.x + px(8) < axis.lane.right ? x + px(5) : x - size.x - px(5);
  draw_text(list, {left, bottom - size.y - px(2)}, color::warning, words, Font::small);
  if (mapping()) mark("timeline/no win", {x - px(1), top}, {x + px(1), bottom});
}

}  // namespace

float Timeline::height() { return ImGui::GetFrameHeight() + px(68); }

void Timeline::draw(DebugContext& context, std::optional<trace::Cursor> hopeless) {
  const Panel panel("timeline", {0, height()}, color::bar, 7,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  action_icon(context.workspace, context.action("start"));
  draw_stepper(context, "turn", context.trace().turns.empty() ? "Level" : "Turn");
  draw_stepper(context, "event", "Event");
  draw_stepper(context, "delivery", "Delivery");
  ImGui::SameLine(0, px(3));
  action_icon(context.workspace, context.action("end"));
  const bool narrow = ImGui::GetWindowWidth() < px(940);
  draw_breakpoint_controls(context, narrow);
  draw_cursor_caption(context, narrow);

  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float bottom = at.y + std::max(1.F, room.y);
  const TimeAxis axis{{at.x + px(3), at.x + room.x - px(4)}, 0, context.trace().size()};
  ListRow{{axis.lane.left, at.y}, {axis.lane.right, bottom}}.fill(color::canvas);
  staircase_.sample(context, axis);
  staircase_.draw(Staircase::Count::live, at.y + px(16), bottom, 0.5F);
  staircase_.draw(Staircase::Count::ghosts, at.y + px(21), bottom);
  staircase_.draw_level_changes(context.trace(), at.y, bottom);
  if (hopeless) draw_no_win_mark(axis, *hopeless, at.y, bottom);
  staircase_.scrub(context, "scrubber", at.y, bottom);
  tooltip(
      "Drag to travel in time. Green is the number of live subscriptions and red the ghosts, each to its own "
      "scale.");
}

}  // namespace waydown::ui
