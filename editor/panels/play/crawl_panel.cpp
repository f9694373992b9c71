#include "editor/panels/play/crawl_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::ui {
namespace {

constexpr std::size_t crawl_lines_kept = 150;

void draw_crawl_line(const play::CrawlLine& line, bool ghost, bool fresh) {
  const float speaker_width = std::min(px(116), ImGui::GetContentRegionAvail().x / 4);
  const float left = ImGui::GetCursorPosX() + speaker_width;
  if (line.divider) {
    ImGui::Dummy({1, px(3)});
    const ImVec2 at{ImGui::GetItemRectMin().x + speaker_width, ImGui::GetItemRectMin().y + px(1)};
    return ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + px(120), at.y + px(1)},
                                                     color::control_hover);
  }
  if (!line.source.empty()) {
    const std::string speaker = ghost ? "ghost " + line.source : line.source;
    clipped_text(speaker, ghost ? color::error : color::faint, Font::body, speaker_width - px(10));
    ImGui::SameLine();
  }
  ImGui::SetCursorPosX(left);
  const ImU32 ink = ghost ? color::error : line.source.empty() ? color::info : color::text;
  wrapped_text(line.text, fresh ? ink : color::faded(ink, 0.55F));
}

/// Lines melt away as they leave, and are not cut in half.
void fade_top_edge() {
  const ImVec2 min = ImGui::GetWindowPos();
  const ImVec2 max{min.x + ImGui::GetWindowWidth(), min.y + std::min(px(22), ImGui::GetWindowHeight() / 6)};
  constexpr ImU32 clear = color::faded(color::panel, 0);
  ImGui::GetWindowDrawList()->AddRectFilledMultiColor(min, max, color::panel, color::panel, clear, clear);
}

}  // namespace

void CrawlPanel::draw(const editor::PlaySession& session) {
  const std::vector<play::CrawlLine>& crawl = session.game().outcome().crawl;
  if (crawl.size() != lines_seen_) {
    first_new_ = crawl.size() > lines_seen_ ? lines_seen_ : 0;
    lines_seen_ = crawl.size();
    following_ = true;
    // Old lines go in batches, so that the rest do not jump with each new one.
    if (crawl.size() < first_shown_ + crawl_lines_kept / 2 ||
        crawl.size() > first_shown_ + 2 * crawl_lines_kept) {
      first_shown_ = crawl.size() - std::min(crawl.size(), crawl_lines_kept);
    }
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
  // An empty page above the first line lets it, too, rise from the bottom.
  ImGui::Dummy({1, ImGui::GetWindowHeight() - 2 * ImGui::GetCursorPosY()});
  if (first_shown_ > 0)
    text(fmt::format("{} earlier lines are in the event log", first_shown_), color::faint, Font::small);
  for (std::size_t i = first_shown_; i < crawl.size(); ++i) {
    draw_crawl_line(crawl[i], session.said_by_ghost(crawl[i]),
                    i >= first_new_ && crawl[i].turn == crawl.back().turn);
  }
  ImGui::PopStyleVar();
  fade_top_edge();
  float_up();
}

void CrawlPanel::float_up() {
  const ImGuiIO& io = ImGui::GetIO();
  const bool held = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                    (io.MouseWheel != 0 || ImGui::IsMouseDown(ImGuiMouseButton_Left));
  if (held) following_ = false;
  // The window learns its new height only in the next frame, so the end is taken from the cursor.
  const float end = std::max(ImGui::GetScrollMaxY(), ImGui::GetCursorPosY() - ImGui::GetWindowHeight());
  const float left = end - ImGui::GetScrollY();
  if (!following_ || left < 1) return;
  const float step = std::max(left - ImGui::GetWindowHeight(), left * std::min(0.4F, io.DeltaTime * 9));
  ImGui::SetScrollY(ImGui::GetScrollY() + std::ceil(step));
  request_frame();
}

}  // namespace waydown::ui
