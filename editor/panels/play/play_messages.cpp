#include "editor/panels/play/play_messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "editor/model/play/tour.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

struct Banner {
  const char* glyph = icon::info;
  ImU32 ink = color::info;
  std::string title;
  std::string detail;
  std::string_view action;
};

Banner replay_banner(const editor::PlayMode& mode, const std::string& difference) {
  const std::optional<std::string> found = mode.last_chance().trouble();
  const std::string trouble = found.value_or("");
  if (!difference.empty()) {
    return {icon::times_circle, color::error, "The replay differs",
            trouble.empty() ? difference : fmt::format("{}. Also, {}.", difference, trouble)};
  }
  if (!trouble.empty())
    return {icon::warning, color::warning, "The replay passes, but " + trouble, "All is as it expects."};
  if (found || mode.session().game().outcome().won)
    return {icon::check_circle, color::good, "The replay passes", "All is as it expects."};
  return {icon::hourglass_half, color::info, "The replay passes", "Can the level still be won? Proving…"};
}

std::optional<Banner> banner_for(const editor::PlayMode& mode) {
  const editor::PlaySession& session = mode.session();
  const play::Outcome& outcome = session.game().outcome();
  if (const auto& hit = session.stopped_at()) {
    return Banner{icon::pause, color::warning, "Paused at a breakpoint", hit->text, "play.continue"};
  }
  if (const auto& error = session.game().error()) {
    return Banner{icon::error, color::error, "Play has stopped", error->cause, "play.restart"};
  }
  if (const std::optional<std::string> verdict = mode.replay_verdict()) return replay_banner(mode, *verdict);
  const editor::PlayPlan& plan = session.plan();
  const bool proof_shown = plan.from_proof && session.finished() && session.moves() == plan.moves;
  if (proof_shown && plan.by_tester)
    return Banner{icon::film, color::info, "From a playtest", plan.title, "view.playtests"};
  if (proof_shown && !outcome.won) {
    return Banner{icon::warning, color::warning, "This is where it goes wrong", plan.title, "play.stop"};
  }
  if (outcome.lost) {
    return Banner{icon::times_circle, color::error, "You have no health left",
                  "Lost after " + count_of(outcome.turns, "turn") + ". R starts this level again.",
                  "play.restart"};
  }
  if (outcome.won) {
    return Banner{icon::flag_checkered, color::good, "You found the way down",
                  count_of(outcome.turns, "turn") + ", " + count_of(outcome.treasures, "treasure"),
                  "replay.save"};
  }
  if (session.rewound() && !session.watching()) {
    return Banner{icon::history, color::info, fmt::format("Rewound to turn {}", outcome.turns),
                  "A move from here starts a new branch.", "play.continue"};
  }
  return std::nullopt;
}

}  // namespace

void draw_play_banner(editor::Workspace& workspace, editor::PlayMode& mode, bool at_top) {
  const std::optional<Banner> banner = banner_for(mode);
  if (!banner) return;
  const editor::Action* action = workspace.actions.find(banner->action);
  const float button = action != nullptr ? button_width(action->label, action->icon) + px(14) : 0;
  const float frame = button + px(56);
  const float wrap = std::max(px(80), std::min(px(520), ImGui::GetWindowWidth() - frame - px(24)));
  const std::string detail = ellipsized(banner->detail, 4 * wrap, Font::small);
  const ImVec2 title = text_size(banner->title, Font::strong);
  const ImVec2 below = text_size(detail, Font::small, wrap);
  const ImVec2 size{std::max(title.x, below.x) + frame, title.y + below.y + px(18)};
  ImGui::SetCursorPos({std::floor((ImGui::GetWindowWidth() - size.x) / 2),
                       at_top ? px(8) : ImGui::GetWindowHeight() - size.y - px(8)});
  const Panel panel("banner", size, 0, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const ImVec2 min = ImGui::GetWindowPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, {min.x + size.x, min.y + size.y}, color::faded(color::bar, 0.95F), px(8));
  list.AddRect(min, {min.x + size.x, min.y + size.y}, color::faded(banner->ink, 0.7F), px(8));
  draw_text(list, {min.x + px(14), min.y + (size.y - title.y) / 2}, banner->ink, banner->glyph);
  draw_text(list, {min.x + px(40), min.y + px(8)}, banner->ink, banner->title, Font::strong);
  draw_text(list, {min.x + px(40), min.y + px(10) + title.y}, color::text, detail, Font::small, wrap);
  if (action == nullptr) return;
  ImGui::SetCursorPos({size.x - button + px(4), std::floor((size.y - ImGui::GetFrameHeight()) / 2)});
  action_button(workspace, banner->action);
}

float draw_tour_card(editor::PlayMode& mode) {
  const std::size_t index = *mode.tour_stop();
  const std::size_t count = editor::tour_stops().size();
  const editor::TourStop& stop = editor::tour_stops()[index];
  const bool last = index + 1 == count;
  const std::string_view forward = last ? "Finish" : "Next";

  ImGui::AlignTextToFramePadding();
  text(fmt::format("{}  {} of {}", icon::graduation_cap, index + 1, count), color::accent);
  ImGui::SameLine(0, px(12));
  const float buttons = button_width("Back") + button_width(forward) + 2 * ImGui::GetFrameHeight() + px(18);
  text(ellipsized(stop.title, ImGui::GetContentRegionAvail().x - buttons - px(8), Font::strong), color::text,
       Font::strong);
  align_right(buttons);
  std::optional<std::size_t> next;
  if (icon_button(icon::refresh, "Run it again")) next = index;
  ImGui::SameLine();
  {
    const Disabled first(index == 0);
    if (button("Back")) next = index - 1;
  }
  ImGui::SameLine();
  if (button(forward, Look::primary)) next = index + 1;
  ImGui::SameLine();
  if (icon_button(icon::close, "End the tour")) next = count;

  wrapped_text(stop.story);
  const ImU32 ink =
      color::faded(stop.cured ? color::good : color::accent, mode.session().finished() ? 1 : 0.45F);
  text(stop.cured ? icon::check_circle : icon::eye, ink);
  ImGui::SameLine();
  wrapped_text(stop.look_for, ink);
  if (next) *next < count ? mode.go_to_tour_stop(*next) : mode.end_tour();
  return ImGui::GetCursorPosY() + px(4);
}

}  // namespace waydown::ui
