#include "editor/model/play/play_mode.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "editor/model/debug/views.hpp"
#include "editor/model/play/tour.hpp"

namespace waydown::editor {
namespace {

/// "caves.level.json" gives "caves.replay.json", in the same folder unless that is built in.
Path replay_name_for(const Path& source) {
  const std::string name = to_utf8(source.filename());
  const Path file = to_path(name.substr(0, name.find('.')) + ".replay.json");
  return is_builtin(source) ? file : source.parent_path() / file;
}

}  // namespace

PlayMode::PlayMode(Workspace& workspace, std::function<void()> wake)
    : workspace_(workspace), last_chance_(std::move(wake)) {
  Debugger& debugger = session_.debugger();
  debugger.tab = DebugTab::game;
  // These come with every step, and would bury the level's own events.
  debugger.views().log.query.muted = {"game.tick",    "game.step",          "game.is_floor",
                                      "game.refuses", "game.stops_monster", "game.weigh",
                                      "game.is_load", "game.leave",         "game.disturb"};
}

void PlayMode::update(double seconds) {
  if (const std::optional<PlayRequest> request = workspace_.take_play_request()) play(*request);
  if (workspace_.mode != Mode::play) session_.pause();
  if (!playing()) return;
  session_.update(seconds);
  last_chance_.update(session_);
  stage_.update(session_, seconds);
  if (tour_stop_ && !pointed_out_ && session_.finished()) {
    pointed_out_ = true;
    point_out(tour_stops()[*tour_stop_], session_.debugger());
  }
}

void PlayMode::enter() {
  if (started_from_ != project_state()) play({.level = workspace_.project.current()});
}

void PlayMode::leave() {
  workspace_.mode = Mode::edit;
  if (!playing() || started_from_ != project_state()) return;
  const std::optional<std::size_t> first = session_.plan().project_level;
  if (!first || !workspace_.project.show(*first + session_.game().outcome().level)) return;
  // The game goes on if play mode is entered again.
  started_from_ = project_state();
}

std::vector<std::uint64_t> PlayMode::project_state() const {
  std::vector<std::uint64_t> state = {workspace_.project.current()};
  for (const ProjectLevel& level : workspace_.project.levels())
    state.push_back(level.document->committed_revision());
  return state;
}

void PlayMode::play(const PlayRequest& request) {
  PlayPlan plan = plan_for(workspace_.project, request);
  // A proof's moves are for a game that cleans up rightly.
  plan.setup.teardown = plan.from_proof ? play::Teardown::scoped : chosen_teardown_;
  if (const Result<> started = start(std::move(plan)); !started) {
    refusal_ = started.error();
    started_from_ = project_state();
    tour_stop_.reset();
  }
}

Result<> PlayMode::start(Result<PlayPlan> plan) {
  if (!plan) return fail(plan.error());
  if (Result<> started = session_.start(std::move(*plan)); !started) return started;
  const PlayPlan& running = session_.plan();
  if (!running.remark.empty()) workspace_.notify(Tone::warning, running.remark);
  if (const Path& file = running.files[running.setup.first_level]; !file.empty() && !is_builtin(file)) {
    session_.debugger().set_folder(file.parent_path());
  }
  workspace_.mode = Mode::play;
  refusal_.reset();
  tour_stop_.reset();
  started_from_ = project_state();
  last_chance_.update(session_);
  stage_.update(session_, 0);
  return {};
}

void PlayMode::choose_teardown(play::Teardown teardown) {
  chosen_teardown_ = teardown;
  if (playing()) session_.set_teardown(teardown);
}

void PlayMode::open_replay(const Path& file) {
  Result<> started = start(plan_for_replay(file, workspace_.project));
  if (started) return;
  if (started.error().file.empty()) started.error().file = to_utf8(file);
  workspace_.report(started.error());
}

void PlayMode::save_replay() {
  session_.pause();
  const std::string_view moves = std::string_view(session_.moves()).substr(0, session_.position());
  Result<Recording> recording = record(session_.plan(), moves);
  if (!recording) return workspace_.report(recording.error());
  const std::size_t kept = recording->replay.moves.size();
  const std::string cut = kept == moves.size() ? "" : " It ends with the level in which this run began.";
  const auto save = [this, recording = *recording, kept, cut](const Path& file) {
    if (const Result<> saved = save_recording(file, recording); !saved)
      return workspace_.report(saved.error());
    workspace_.settings.add_recent_file(file);
    workspace_.notify(Tone::success, fmt::format("Saved {} in {}.{}", count_of(kept, "move"),
                                                 to_utf8(file.filename()), cut));
  };
  workspace_.choose_file({.purpose = FileRequest::Purpose::save,
                          .title = "Save replay",
                          .endings = {".replay.json"},
                          .suggestion = replay_name_for(recording->source),
                          .chosen = save});
}

std::optional<std::string> PlayMode::replay_verdict() const {
  const PlayPlan& plan = session_.plan();
  if (!playing() || !plan.expect || !session_.finished() || session_.moves() != plan.moves)
    return std::nullopt;
  const std::optional<play::Difference> difference =
      play::first_difference(*plan.expect, session_.game().outcome());
  return difference ? difference->message : "";
}

void PlayMode::pick(Tile tile, bool hidden_too) {
  Debugger& debugger = session_.debugger();
  const std::vector<std::size_t> figures = stage_.figures_at(tile, hidden_too);
  if (figures.empty()) return debugger.select_object(trace::none);
  const auto selected =
      std::ranges::find(figures, stage_.figure_of(debugger.trace(), debugger.selection().object));
  const std::size_t next = selected == figures.end() ? 0 : (selected - figures.begin() + 1) % figures.size();
  const bool stays_on_game = debugger.tab == DebugTab::game && !stage_.is_ghost(figures[next]);
  show_rows_of_object(debugger, traced_object(debugger.trace(), stage_.figure(figures[next]).trace_id));
  if (stays_on_game) debugger.tab = DebugTab::game;
}

void PlayMode::go_to_tour_stop(std::size_t index) {
  const TourStop& stop = tour_stops()[index];
  if (const Result<> started = start(plan_for_stop(stop)); !started)
    return workspace_.report(started.error());
  session_.debugger().tab = stop.tab;
  session_.speed = 1;
  tour_stop_ = index;
  pointed_out_ = false;
}

void PlayMode::end_tour() { play({.level = workspace_.project.current()}); }

}  // namespace waydown::editor
