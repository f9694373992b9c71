#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/teaching/replay_outlook.hpp"
#include "editor/model/background.hpp"
#include "editor/model/play/play_session.hpp"

namespace waydown::editor {

/// Finds, on another thread, the move of a play after which its level could no longer be won.
class LastChance {
 public:
  explicit LastChance(std::function<void()> wake = {}) : finder_(std::move(wake)) {}

  /// Call it each frame.
  void update(const PlaySession& session);
  /// A number of the session's moves. None while a win is open, or it is not known.
  std::optional<std::size_t> lost_after() const {
    return found_ ? found_->outlook.hopeless_after : std::nullopt;
  }
  /// How all the session's moves leave the player, as ReplayOutlook::trouble. None until that is worked out.
  std::optional<std::string> trouble() const {
    return found_ && !busy_ ? std::optional(found_->trouble) : std::nullopt;
  }

 private:
  std::optional<std::uint64_t> branch_;
  std::size_t asked_moves_ = 0;
  bool busy_ = false;
  std::optional<teaching::ReplayOutlook> found_;
  Background<teaching::ReplayOutlook> finder_;
};

}  // namespace waydown::editor
