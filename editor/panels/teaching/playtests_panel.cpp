#include "editor/panels/teaching/playtests_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/teaching/playtest/report.hpp"
#include "editor/panels/widgets/drawing.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/ui_map.hpp"

namespace waydown::ui {
namespace {

template <class Draw>
void draw_rows_in_view(std::size_t count, Draw draw) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw(static_cast<std::size_t>(i));
  }
}

struct TwoLines {
  std::string id;
  MomentLook look;
  std::string first;
  std::string second;
  bool watchable = true;
};

/// True when it is clicked to be watched. Hovering shows it whole.
bool draw_two_lines(const TwoLines& row) {
  const bool clicked = blank_button(row.id, {ImGui::GetContentRegionAvail().x, px(40)});
  const bool lit = ImGui::IsItemHovered() && row.watchable;
  if (lit) fill_item(color::control);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const float width = ImGui::GetItemRectSize().x - px(60);
  draw_text(list, {min.x + px(6), min.y + px(11)}, row.look.ink, row.look.glyph);
  draw_text(list, {min.x + px(30), min.y + px(3)}, color::text, ellipsized(row.first, width));
  draw_text(list, {min.x + px(30), min.y + px(22)}, color::dim, ellipsized(row.second, width, Font::small),
            Font::small);
  if (row.watchable)
    draw_text(list, {min.x + width + px(38), min.y + px(11)}, lit ? color::accent : color::faint, icon::film);
  tooltip(fmt::format("{}\n{}{}", row.first, row.second, row.watchable ? "\nClick to watch" : ""));
  return clicked && row.watchable;
}

MomentLook look_of_end(teaching::End end) {
  using teaching::MomentKind;
  if (end == teaching::End::won) return {icon::flag_checkered, color::good};
  return look_of(end == teaching::End::died        ? MomentKind::died
                 : end == teaching::End::restarted ? MomentKind::restarted
                                                   : MomentKind::quit);
}

void draw_playtest_messages(const teaching::Playtests& playtests) {
  draw_rows_in_view(playtests.skipped.size() + playtests.remarks.size(), [&](std::size_t i) {
    const bool skipped = i < playtests.skipped.size();
    Error error = skipped ? playtests.skipped[i] : playtests.remarks[i - playtests.skipped.size()];
    const std::string name = to_utf8(to_path(std::exchange(error.file, {})).filename());
    const std::string line = error.line > 0 ? fmt::format("line {}: ", std::exchange(error.line, 0)) : "";
    draw_two_lines({fmt::format("message/{}", i),
                    skipped ? MomentLook{icon::ban, color::error} : MomentLook{icon::history, color::warning},
                    skipped ? "Skipped " + name : name, line + describe(error), false});
  });
}

}  // namespace

void PlaytestsPanel::draw() {
  playtests_.update(workspace_.project);
  const teaching::Playtests* playtests = playtests_.figures();
  if (mapping())
    fact("playtest_runs", playtests_.proving() ? "null" : std::to_string(playtests->runs.size()));
  if (playtests_.empty() || playtests == nullptr) {
    const Panel panel("no runs", {}, color::canvas);
    if (!playtests_.empty())
      return empty_state(icon::hourglass_half, "Playing the runs again",
                         count_of(playtests_.run_count(), "run"));
    return empty_state(
        icon::download, "Drop runs here",
        "Publish the campaign and give the page to testers. Each sends back a file or a code. Drop the "
        "files, or their folder, on this window, and paste the codes with Ctrl+V.");
  }
  level_ = std::min(level_, playtests->levels.size() - 1);
  float& left = workspace_.settings.number("teach.levels_width", 220);
  float& right = workspace_.settings.number("teach.lists_width", 340);
  // In a small window the side panels give way to the map.
  const float squeeze = std::min(1.F, ImGui::GetContentRegionAvail().x * 0.55F / px(left + right));
  {
    const Panel panel("levels", {px(left * squeeze), 0}, color::panel, 6);
    draw_levels(*playtests);
  }
  splitter("teach/levels", Side::left, left, 140, 400);
  {
    const Panel panel("level", {-px(right * squeeze), 0}, color::canvas, 10,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    draw_level(*playtests);
  }
  splitter("teach/lists", Side::right, right, 260, 640);
  const Panel panel("lists", {}, color::panel, 6);
  draw_lists(*playtests);
}

void PlaytestsPanel::draw_status() const {
  const teaching::Playtests* playtests = playtests_.figures();
  if (playtests == nullptr || playtests_.empty()) return;
  text(fmt::format("{}     {} skipped     {}", count_of(playtests->runs.size(), "run"),
                   playtests->skipped.size(),
                   playtests_.proving() ? "Looking for the shortest wins and for runs that got stuck…"
                                        : "Click a sign on the map for what happened there."),
       color::dim, Font::small);
}

void PlaytestsPanel::draw_levels(const teaching::Playtests& playtests) {
  section("Runs that won");
  draw_rows_in_view(playtests.levels.size(), [&](std::size_t level) {
    const teaching::LevelFigures& figures = playtests.levels[level];
    const std::string wins = figures.runs > 0        ? fmt::format("{} of {}", figures.wins, figures.runs)
                             : figures.plays.empty() ? ""
                                                     : "older";
    if (list_row(fmt::format("{}  {}", level + 1, playtests.course.levels[level].title), level == level_, {},
                 wins)) {
      level_ = level;
      map_.reset();
    }
    mark(fmt::format("playtest level/{}", level));
  });
}

void PlaytestsPanel::draw_level(const teaching::Playtests& playtests) {
  const teaching::LevelFigures& figures = playtests.levels[level_];
  clipped_text(fmt::format("{}: {}", playtests.course.levels[level_].title, wins_text(figures)), color::text,
               Font::strong);
  if (figures.median_moves) {
    std::string moves = moves_text(figures);
    moves[0] = 'T';
    wrapped_text(moves + ".", color::dim);
  }
  if (figures.older_attempts > 0) {
    wrapped_text(fmt::format("Left out: {} on an older version of this level.",
                             count_of(figures.older_attempts, "attempt")),
                 color::warning);
  }
  if (figures.unjudged_attempts > 0 && !playtests_.proving()) {
    wrapped_text(fmt::format("The level is too large to tell here whether {} could still win. `waydown "
                             "playtests` searches further.",
                             count_of(figures.unjudged_attempts, "attempt")),
                 color::warning);
  }
  for (std::size_t i = 0; i < teaching::moment_names.size(); ++i) {
    const auto kind = static_cast<teaching::MomentKind>(i);
    const MomentLook look = look_of(kind);
    const std::size_t count = figures.count(kind);
    const bool roomy = ImGui::GetWindowWidth() > px(480);
    const std::string label =
        fmt::format("{} {} {}", look.glyph, roomy ? look.label : "", with_commas(count));
    const float width = text_size(label).x + px(14);
    if (i > 0) ImGui::SameLine(0, px(4));
    if (i > 0 && ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
    if (blank_button(fmt::format("show/{}", name_of(kind)), {width, ImGui::GetFrameHeight()}))
      map_.muted[i] = !map_.muted[i];
    if (map_.shows(kind)) fill_item(ImGui::IsItemHovered() ? color::control : color::card);
    caption_item(label, count > 0 && map_.shows(kind) ? look.ink : color::faint);
    tooltip(fmt::format("{}: click to {}", look.label, map_.shows(kind) ? "hide" : "show"));
  }
  map_.draw(playtests.course.levels[level_], figures);
}

void PlaytestsPanel::draw_lists(const teaching::Playtests& playtests) {
  const std::size_t count = playtests.skipped.size() + playtests.remarks.size();
  const std::string messages = count == 0 ? "Files" : fmt::format("Files\t{}", count);
  constexpr int files_list = 3;
  if (playtests.runs.empty()) list_ = files_list;
  tabs("playtest lists", std::array<std::string_view, 4>{"Moments", "Attempts", "Runs", messages}, list_);
  ImGui::PushID(list_);
  {
    const Panel panel("rows", {}, color::panel, 0);
    switch (list_) {
      case 0: draw_moments(playtests); break;
      case 1: draw_attempts(playtests); break;
      case 2: draw_runs(playtests); break;
      default:
        count > 0 ? draw_playtest_messages(playtests)
                  : empty_state(icon::check, "All read", "No run is damaged, or older than its level.");
    }
  }
  ImGui::PopID();
}

void PlaytestsPanel::draw_moments(const teaching::Playtests& playtests) {
  const teaching::LevelFigures& figures = playtests.levels[level_];
  if (map_.picked &&
      button(fmt::format("Only at {}, {}", map_.picked->x, map_.picked->y), Look::active, icon::close))
    map_.picked.reset();
  std::vector<const teaching::Moment*> shown;
  for (const teaching::Moment& moment : figures.moments) {
    if (map_.shows(moment.kind) && (!map_.picked || moment.at == map_.picked)) shown.push_back(&moment);
  }
  // Pauses are many, and say least.
  std::ranges::stable_partition(
      shown, [](const auto* moment) { return moment->kind != teaching::MomentKind::hesitated; });
  if (shown.empty())
    return empty_state(icon::check, "No such moment", "Quits, deaths, restarts, pauses and notes show here.");
  draw_rows_in_view(shown.size(), [&](std::size_t i) {
    const teaching::Moment& moment = *shown[i];
    const teaching::Play& play = figures.plays[moment.play];
    std::string what = moment.kind == teaching::MomentKind::note ? moment.text : describe(moment);
    if (moment.kind != teaching::MomentKind::note) what[0] = static_cast<char>(what[0] - 'a' + 'A');
    const std::string where =
        moment.at ? fmt::format("at {}, {}", moment.at->x, moment.at->y) : "of an older version";
    if (draw_two_lines(
            {fmt::format("moment/{}", i), look_of(moment.kind), what,
             fmt::format("{} · after move {} {}", playtests.run_of(play).label(), moment.after, where)}))
      workspace_.play(editor::watch_attempt(playtests, level_, play, &moment));
  });
}

void PlaytestsPanel::draw_attempts(const teaching::Playtests& playtests) {
  const teaching::LevelFigures& figures = playtests.levels[level_];
  draw_rows_in_view(figures.plays.size(), [&](std::size_t i) {
    const teaching::Play& play = figures.plays[i];
    const teaching::Attempt& attempt = playtests.attempt_of(play);
    const std::string length = play.older ? "on an older version" : "after " + count_of(play.turns, "move");
    if (draw_two_lines({fmt::format("attempt/{}", i), look_of_end(attempt.end),
                        playtests.run_of(play).label(),
                        fmt::format("{} {} · {:.0f} s{}", name_of(attempt.end), length, attempt.seconds,
                                    attempt.dark ? " · in darkness" : "")}))
      workspace_.play(editor::watch_attempt(playtests, level_, play));
  });
}

void PlaytestsPanel::draw_runs(const teaching::Playtests& playtests) {
  draw_rows_in_view(playtests.runs.size(), [&](std::size_t i) {
    const teaching::Run& run = playtests.runs[i];
    const std::optional<editor::PlayRequest> request = editor::watch_run(playtests, i);
    const std::string got_to =
        fmt::format("{} · got to {}", count_of(run.attempts.size(), "attempt"), run.attempts.back().name);
    if (draw_two_lines({fmt::format("run/{}", i), look_of_end(run.attempts.back().end), run.label(),
                        request ? got_to : got_to + " · the levels have changed, so watch it by attempts",
                        request.has_value()}))
      workspace_.play(*request);
  });
}

}  // namespace waydown::ui
