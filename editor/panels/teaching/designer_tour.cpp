#include "editor/panels/teaching/designer_tour.hpp"

#include <fmt/format.h>

#include <array>

#include "editor/model/files/opening.hpp"
#include "editor/model/files/saving.hpp"
#include "editor/model/teaching/made_up_runs.hpp"
#include "editor/model/teaching/project_course.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::ui {
namespace {

struct DesignerStop {
  const char* title;
  const char* story;
  const char* look_for;
};

constexpr std::size_t reordering_stop = 1;
constexpr std::size_t playtests_stop = 3;
/// The level that the tour moves to the front. It leans on what the ones before it teach.
constexpr std::size_t level_moved_by_the_tour = 2;

constexpr std::array<DesignerStop, 4> designer_stops = {{
    {"Plan what is taught",
     "A ring says in Teaches which mechanics it explains. An object's mechanic is its type, unless you name "
     "another. "
     "A lesson counts for later levels only if no win can skip it.",
     "Down each column, a green cap comes no later than the first flag. Click a sign to go to its object, "
     "and Teach to come back."},
    {"Prove it, in any order",
     "The tour has moved the third level to the front. Nothing in it has changed, but now a player can meet "
     "a mechanic "
     "before its lesson.",
     "Watch a finding on the right, or move the level down with its arrow until the red signs go."},
    {"Hand it out",
     "Publish writes the campaign as one web page, for keys or touch. It needs no Waydown and no network, "
     "and it "
     "records the tester's moves, pauses and notes.",
     "Press Publish at the top right, and open the page in a browser. Send run there gives a file or a "
     "code."},
    {"See where people got stuck",
     "Drop testers' runs on the window, or paste their codes. These runs are made up: bots that stray from "
     "the "
     "shortest wins of the first three levels.",
     "Bright tiles were stood on most. Click a sign on the map, and then a moment on the right to watch it."},
}};

}  // namespace

void DesignerTour::begin() {
  go_to(std::nullopt);
  editor::confirm_closing(workspace_, [this] {
    Result<editor::Project> project = editor::Project::open(editor::learning_campaign());
    if (!project) return workspace_.report(project.error());
    workspace_.project = std::move(*project);
    moved_ = workspace_.project.levels()[level_moved_by_the_tour].document->identity();
    go_to(0);
  });
}

std::optional<std::size_t> DesignerTour::moved_level() const {
  const std::vector<editor::ProjectLevel>& levels = workspace_.project.levels();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (levels[i].document->identity() == moved_) return i;
  }
  return std::nullopt;
}

void DesignerTour::update() {
  if (stop_ && !moved_level()) go_to(std::nullopt);
}

void DesignerTour::go_to(std::optional<std::size_t> stop) {
  editor::Project& project = workspace_.project;
  if (stop_ == reordering_stop && moved_level()) {
    project.move_level(*moved_level(), level_moved_by_the_tour);
    if (editor::revisions_of(project) == order_) project.campaign()->unsaved = was_unsaved_;
  }
  if (stop_ == playtests_stop) {
    teaching::RunPile& pile = playtests_.change_runs();
    std::erase_if(pile.runs, [](const teaching::Run& run) { return run.file == editor::made_up_file; });
  }
  stop_ = stop;
  request_frame();
  if (!stop) return;
  workspace_.mode = editor::Mode::teach;
  tab_ = stop == playtests_stop ? TeachTab::playtests : TeachTab::curriculum;
  if (stop == reordering_stop) {
    order_ = editor::revisions_of(project);
    was_unsaved_ = project.campaign()->unsaved;
    project.move_level(*moved_level(), 0);
  }
  if (stop == playtests_stop) {
    for (teaching::Run& run : editor::made_up_runs(editor::course_of(project)))
      playtests_.change_runs().runs.push_back(std::move(run));
  }
}

bool DesignerTour::draw() {
  if (!stop_) return false;
  const std::size_t index = *stop_;
  const DesignerStop& stop = designer_stops[index];
  const bool last = index + 1 == designer_stops.size();
  const Panel card("tour", {0, std::max(height_, px(60))}, color::card, 10, ImGuiWindowFlags_NoScrollbar);
  ImGui::AlignTextToFramePadding();
  text(fmt::format("{}  {} of {}", icon::graduation_cap, index + 1, designer_stops.size()), color::accent);
  ImGui::SameLine(0, px(12));
  text(stop.title, color::text, Font::strong);
  align_right(button_width("Back") + button_width(last ? "Finish" : "Next") + ImGui::GetFrameHeight() +
              px(12));
  {
    const Disabled first(index == 0);
    if (button("Back")) go_to(index - 1);
  }
  ImGui::SameLine();
  if (button(last ? "Finish" : "Next", Look::primary)) go_to(last ? std::nullopt : std::optional(index + 1));
  ImGui::SameLine();
  if (icon_button(icon::close, "End the tour")) go_to(std::nullopt);
  wrapped_text(stop.story);
  text(icon::eye, color::accent);
  ImGui::SameLine();
  wrapped_text(stop.look_for, color::accent);
  if (const float height = ImGui::GetCursorPosY() + px(4); std::exchange(height_, height) != height)
    request_frame();
  return true;
}

}  // namespace waydown::ui
