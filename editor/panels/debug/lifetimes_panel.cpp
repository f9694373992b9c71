#include "editor/panels/debug/lifetimes_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "editor/model/debug/wording.hpp"
#include "editor/panels/debug/subscribers_panel.hpp"

namespace waydown::ui {
namespace {

constexpr trace::Cursor fewest_plotted_records = 32;

/// From just after one record to just after another, as in the plot, and no further than the cursor.
void draw_life_span(const DebugContext& context, const ListRow& row, const TimeAxis& axis, trace::Index first,
                    trace::Index last, float inset, ImU32 ink) {
  if (first >= context.cursor()) return;
  const trace::Cursor from = first + 1;
  const trace::Cursor to = std::min(last, context.cursor() - 1) + 1;
  if (from > axis.last || to < axis.first) return;
  const float left = axis.x_of(from);
  ListRow{{left, row.min.y + inset}, {std::max(axis.x_of(to), left + px(2)), row.max.y - inset}}.fill(ink);
}

void draw_scope_span(const DebugContext& context, const ListRow& row, const TimeAxis& axis,
                     trace::Index index) {
  if (index == trace::none) return;
  const trace::Scope& scope = context.trace().scopes[index];
  draw_life_span(context, row, axis, scope.opened == trace::none ? 0 : scope.opened, scope.closed, 0,
                 color::faded(color::info, 0.13F));
}

void draw_lifetime(DebugContext& context, const ListRow& row, const TimeAxis& axis, trace::Index index) {
  const trace::Trace& trace = context.trace();
  const trace::Subscription& sub = trace.subs[index];
  if (index == context.debugger.selection().sub) row.fill(color::selected);
  const bool haunted = sub.haunted < context.cursor();
  const Lane label{row.min.x + px(14), axis.lane.left};
  if (haunted) row.cell(row.whole(), icon::error, color::error);
  const float x = row.cell(label, trace.text[sub.topic], haunted ? color::error : color::text);
  row.cell({x, label.right}, trace.subscriber_label(index), color::dim);
  draw_scope_span(context, row, axis, sub.scope);
  draw_life_span(context, row, axis, sub.began, std::min(sub.haunted, sub.ended), px(8), color::wire);
  draw_life_span(context, row, axis, sub.haunted, sub.ended, px(7), color::error);
  if (ImGui::IsItemHovered()) tooltip(editor::standing_text(trace, index, context.cursor()));
  if (row.clicked) context.debugger.show_row(index);
}

}  // namespace

TimeAxis LifetimesPanel::axis_for(const DebugContext& context, Lane lane) {
  const trace::Cursor size = context.trace().size();
  const trace::Cursor span = std::min(size, std::max(size >> zoom_, fewest_plotted_records));
  const trace::Cursor cursor = context.cursor();
  if (cursor < first_ || cursor > first_ + span) first_ = cursor - std::min(cursor, span / 2);
  first_ = std::min(first_, size - span);
  return {lane, first_, first_ + span};
}

void LifetimesPanel::draw_controls(DebugContext& context) {
  checkbox("Engine listeners", context.views().lifetimes.query.engine);
  ImGui::SameLine(0, px(14));
  const float buttons = 2 * ImGui::GetFrameHeight();
  ImGui::AlignTextToFramePadding();
  clipped_text("A bar that passes its scope's band is a ghost.", color::dim, Font::small,
               std::max(1.F, ImGui::GetContentRegionAvail().x - buttons - px(8)));
  align_right(buttons);
  if (const Disabled whole(zoom_ == 0); icon_button(icon::search_minus, "Show more time")) zoom_ -= 2;
  ImGui::SameLine(0, 0);
  const Disabled closest(context.trace().size() >> zoom_ <= fewest_plotted_records);
  if (icon_button(icon::search_plus, "Show less time, around the cursor")) zoom_ += 2;
}

void LifetimesPanel::draw_plots(DebugContext& context, const TimeAxis& axis) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float height = std::clamp(ImGui::GetContentRegionAvail().y * 0.36F, px(110), px(240));
  const float middle = at.y + px(14) + (height - px(14)) * 0.55F;
  const float bottom = at.y + height;
  ListRow{{axis.lane.left, at.y}, {axis.lane.right, bottom}}.fill(color::canvas);
  staircase_.sample(context, axis);
  const trace::Change totals = context.trace().totals_at(context.cursor());
  const auto plot = [&](Staircase::Count count, const std::string& now, ImU32 ink, float top, float base) {
    staircase_.draw(count, top, base);
    const Lane label{at.x, axis.lane.left};
    ListRow{{at.x, top}, {label.right, top + px(18)}}.cell(label, now, ink, Font::strong);
    ListRow{{at.x, top + px(18)}, {label.right, top + px(34)}}.cell(
        label, "peak " + with_commas(staircase_.peak(count)), color::dim);
  };
  plot(Staircase::Count::live, with_commas(totals.live) + " live", color::wire, at.y + px(18), middle);
  plot(Staircase::Count::ghosts, count_of(totals.ghosts, "ghost"),
       totals.ghosts > 0 ? color::error : color::dim, middle + px(6), bottom);
  staircase_.draw_level_changes(context.trace(), at.y, bottom);
  staircase_.scrub(context, "staircase", at.y, bottom);
}

void LifetimesPanel::draw(DebugContext& context) {
  const Panel panel("lifetimes", {}, 0, 8, ImGuiWindowFlags_NoScrollbar);
  draw_controls(context);
  const float left = ImGui::GetCursorScreenPos().x;
  const float width = ImGui::GetContentRegionAvail().x;
  const TimeAxis axis =
      axis_for(context, {left + std::floor(std::min(px(260), width * 0.38F)), left + width - px(11)});
  draw_plots(context, axis);

  editor::SubscriberTable& table = context.views().lifetimes;
  table.update(context.trace(), context.cursor());
  list_.draw("lifetime list", table.size(), 0, [&](std::size_t index, const ListRow& row) {
    const editor::TableRow entry = table.row(index);
    if (entry.sub != trace::none) return draw_lifetime(context, row, axis, entry.sub);
    draw_scope_span(context, row, axis, entry.key);
    draw_group_heading(context.trace(), row, row.whole(), entry, table.query);
  });
}

}  // namespace waydown::ui
