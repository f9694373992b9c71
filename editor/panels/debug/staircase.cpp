#include "editor/panels/debug/staircase.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/model/debug/level_change.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

/// What ends a moment after its scope, in the same teardown, is no leak.
std::uint32_t settled_ghosts(const trace::Trace& trace, trace::Cursor cursor) {
  const std::uint32_t ghosts = trace.totals_at(cursor).ghosts;
  if (ghosts == 0) return 0;
  const trace::Cursor settled = editor::end_of_teardown(trace, cursor, std::min(trace.size(), cursor + 1000));
  return std::min(ghosts, trace.totals_at(settled).ghosts);
}

}  // namespace

float TimeAxis::x_of(trace::Cursor cursor) const {
  if (last == first) return lane.left;
  const double share = static_cast<double>(std::clamp(cursor, first, last) - first) / (last - first);
  return std::round(lane.left + static_cast<float>(share) * lane.width());
}

trace::Cursor TimeAxis::cursor_at(float x) const {
  const double share = std::clamp((x - lane.left) / std::max(lane.width(), 1.F), 0.F, 1.F);
  return first + static_cast<trace::Cursor>(std::llround(share * (last - first)));
}

void Staircase::sample(const DebugContext& context, const TimeAxis& axis) {
  const auto key =
      std::tuple(context.views().generation, axis.first, axis.last, axis.lane.left, axis.lane.right);
  if (std::exchange(sampled_, key) == key) return;
  const trace::Trace& trace = context.trace();
  axis_ = axis;
  steps_.clear();
  boundaries_.clear();
  peak_ = {};
  const float stride = px(3);
  std::size_t closed = editor::level_changes_at(trace, axis.first);
  for (int i = 0; stride * static_cast<float>(i) < axis.lane.width(); ++i) {
    const float x = axis.lane.left + stride * static_cast<float>(i);
    const trace::Cursor cursor = axis.cursor_at(x + stride);
    trace::Change totals = trace.totals_at(cursor);
    totals.ghosts = settled_ghosts(trace, cursor);
    if (steps_.empty() || totals.live != steps_.back().live || totals.ghosts != steps_.back().ghosts) {
      steps_.push_back({x, totals.live, totals.ghosts});
    }
    peak_ = {0, std::max(peak_.live, totals.live), std::max(peak_.ghosts, totals.ghosts)};
    raise_peak(trace, axis.cursor_at(x), cursor);
    const std::size_t now_closed = editor::level_changes_at(trace, cursor);
    if (std::exchange(closed, now_closed) != now_closed)
      boundaries_.push_back({x, trace.closed_scopes[closed - 1]});
  }
  const bool one_is_open =
      !trace.scopes.empty() && trace.scopes.back().closed == trace::none && axis.last == trace.size();
  if (closed < trace.closed_scopes.size())
    boundaries_.push_back({axis.lane.right, trace.closed_scopes[closed]});
  if (one_is_open)
    boundaries_.push_back({axis.lane.right, static_cast<trace::Index>(trace.scopes.size() - 1)});
}

// In a long trace the highest counts lie between two samples.
void Staircase::raise_peak(const trace::Trace& trace, trace::Cursor from, trace::Cursor to) {
  const trace::Change* most_haunted = nullptr;
  for (std::size_t i = trace.changes_before(from), end = trace.changes_before(to); i < end; ++i) {
    const trace::Change& change = trace.changes[i];
    peak_.live = std::max(peak_.live, change.live);
    if (change.ghosts > (most_haunted == nullptr ? peak_.ghosts : most_haunted->ghosts))
      most_haunted = &change;
  }
  if (most_haunted != nullptr) {
    peak_.ghosts = std::max(peak_.ghosts, settled_ghosts(trace, most_haunted->record + 1));
  }
}

void Staircase::draw(Count count, float top, float bottom, float opacity) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 ink = color::faded(count == Count::live ? color::wire : color::error, opacity);
  const float scale = (bottom - top) / static_cast<float>(std::max(peak(count), 1U));
  const auto value = [&](std::size_t i) { return count == Count::live ? steps_[i].live : steps_[i].ghosts; };
  const auto height = [&](std::size_t i) {
    return std::floor(bottom - static_cast<float>(value(i)) * scale);
  };
  for (std::size_t first = 0, next = 0; first < steps_.size(); first = next) {
    const float y = height(first);
    while (next < steps_.size() && height(next) == y) ++next;
    const float left = steps_[first].x;
    const float right = next < steps_.size() ? steps_[next].x : axis_.lane.right;
    const float before = first == 0 ? y : height(first - 1);
    if (before != y) list.AddRectFilled({left, std::min(y, before)}, {left + 1, std::max(y, before)}, ink);
    if (value(first) == 0) continue;
    list.AddRectFilled({left, y}, {right, bottom}, color::faded(ink, 0.24F * opacity));
    list.AddRectFilled({left, y}, {right, y + px(1)}, ink);
  }
}

void Staircase::draw_level_changes(const trace::Trace& trace, float top, float bottom) const {
  float left = axis_.lane.left;
  for (const Boundary& boundary : boundaries_) {
    const Lane span{std::exchange(left, boundary.x), boundary.x};
    // Lines that stand this close would hide the plot, so they shrink to ticks.
    const float end = span.width() < px(12) ? top + px(4) : bottom;
    if (boundary.x < axis_.lane.right) ListRow{{boundary.x, top}, {boundary.x + 1, end}}.fill(color::faint);
    if (span.width() < px(48)) continue;
    ListRow{{span.left, top}, {span.right, top + px(16)}}.cell(span, trace.scope_label(boundary.scope),
                                                               color::dim);
  }
}

void Staircase::scrub(DebugContext& context, const char* id, float top, float bottom) const {
  ImGui::SetCursorScreenPos({axis_.lane.left, top});
  ImGui::InvisibleButton(id, {std::max(1.F, axis_.lane.width() + 1), bottom - top});
  mark(id);
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive()) context.debugger.seek(axis_.cursor_at(ImGui::GetIO().MousePos.x));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float x = axis_.x_of(context.cursor());
  list.AddRectFilled({x, top}, {axis_.lane.right, bottom}, color::faded(color::canvas, 0.55F));
  list.AddRectFilled({x - px(1), top}, {x + px(1), bottom}, color::accent);
  list.AddTriangleFilled({x - px(5), top}, {x + px(5), top}, {x, top + px(6)}, color::accent);
}

}  // namespace waydown::ui
