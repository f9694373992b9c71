#pragma once

#include <cstdint>
#include <functional>
#include <optional>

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
  const std::optional<std::size_t>& lost_after() const { return lost_after_; }

 private:
  struct Answer {
    std::optional<std::size_t> lost_after;
  };

  std::optional<std::uint64_t> branch_;
  std::size_t asked_moves_ = 0;
  bool busy_ = false;
  std::optional<std::size_t> lost_after_;
  Background<Answer> finder_;
};

}  // namespace waydown::editor
