#include "editor/model/proof/last_chance.hpp"

#include <utility>

#include "core/base/system.hpp"

namespace waydown::editor {

void LastChance::update(const PlaySession& session) {
  const bool new_branch = std::exchange(branch_, session.branch()) != session.branch();
  if (new_branch) {
    finder_.stop();
    found_.reset();
    busy_ = false;
  }
  if (std::optional<teaching::ReplayOutlook> answer = finder_.take()) {
    found_ = std::move(answer);
    busy_ = false;
  }
  // A branch only grows, so a chance that is lost stays lost. A search under way may finish, or a player who
  // keeps moving would never get an answer.
  if (busy_ || lost_after() || (!new_branch && asked_moves_ == session.moves().size())) return;
  asked_moves_ = session.moves().size();
  play::Setup setup = session.plan().setup;
  if (setup.from) return;  // A proof is of plays from the level's start.
  setup.recorder.reset();
  busy_ = true;
  finder_.start([setup, moves = session.moves()](const auto& go_on, const auto& hand_in) {
    system::lower_thread_priority();
    hand_in(teaching::replay_outlook(setup, moves, go_on));
  });
}

}  // namespace waydown::editor
