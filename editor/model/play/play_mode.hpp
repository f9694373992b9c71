#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/play/play_session.hpp"
#include "editor/model/play/stage.hpp"
#include "editor/model/proof/last_chance.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// Play mode's place in the editor: what it runs and when, replay files, and the tour.
class PlayMode {
 public:
  /// `wake` is called from another thread when update() has something to take.
  explicit PlayMode(Workspace& workspace, std::function<void()> wake = {});

  /// Once a frame, in any mode. It takes the workspace's play requests.
  void update(double seconds);
  /// The user has switched to play mode: the game goes on, unless the levels have changed since it began.
  void enter();
  /// Back to editing, on the level that was being played.
  void leave();

  PlaySession& session() { return session_; }
  const PlaySession& session() const { return session_; }
  const Stage& stage() const { return stage_; }
  /// Why the last thing asked for could not be played. No game is shown meanwhile.
  const std::optional<Error>& refusal() const { return refusal_; }
  bool playing() const { return session_.started() && !refusal_; }

  play::Teardown teardown() const { return playing() ? session_.plan().setup.teardown : chosen_teardown_; }
  void choose_teardown(play::Teardown teardown);

  void open_replay(const Path& file);
  /// Asks for a file, and saves the moves up to the moment shown.
  void save_replay();
  /// Once an opened replay has run to its end: its first difference from what it expects, or "" for none.
  std::optional<std::string> replay_verdict() const;
  const LastChance& last_chance() const { return last_chance_; }

  /// Selects a figure's subscriptions. Asked again, it goes on to the next figure on that tile.
  void pick(Tile tile, bool hidden_too);

  /// A place in tour_stops(), while the tour lasts.
  const std::optional<std::size_t>& tour_stop() const { return tour_stop_; }
  void go_to_tour_stop(std::size_t index);
  void end_tour();

 private:
  void play(const PlayRequest& request);
  Result<> start(Result<PlayPlan> plan);
  std::vector<std::uint64_t> project_state() const;

  Workspace& workspace_;
  PlaySession session_;
  Stage stage_;
  std::optional<Error> refusal_;
  play::Teardown chosen_teardown_ = play::Teardown::scoped;
  std::vector<std::uint64_t> started_from_;
  std::optional<std::size_t> tour_stop_;
  bool pointed_out_ = false;
  LastChance last_chance_;
};

}  // namespace waydown::editor
