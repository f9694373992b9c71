#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <span>
#include <vector>

#include "core/level/problem.hpp"
#include "editor/model/edit/level_editor.hpp"

namespace waydown::editor {

/// What validation says of the current level. A large level is checked on another thread, and meanwhile there
/// is no list: one for another revision is never shown.
class LiveProblems {
 public:
  /// Call it each frame.
  void update(const Document& document);
  /// Checks again, as when a sprite's file may have changed.
  void refresh() { outdated_ = true; }

  bool checking() const { return report_.revision != wanted_; }
  /// Whether update() has a result to come back for.
  bool busy() const { return running_.valid(); }
  /// Errors first.
  std::span<const Problem> all() const { return checking() ? std::span<const Problem>() : report_.problems; }
  std::size_t errors() const { return checking() ? 0 : report_.errors; }

  /// Applies a problem's quick fix as one undo step, unless the level has changed since it was checked.
  void fix(LevelEditor& editor, std::size_t problem) const;

 private:
  struct Report {
    std::uint64_t revision = 0;
    std::vector<Problem> problems;
    std::size_t errors = 0;
  };

  static Report check(const Level& level, std::uint64_t revision, const Path& folder);

  Report report_;
  std::uint64_t wanted_ = 0;
  Path path_;
  bool outdated_ = false;
  std::future<Report> running_;
};

/// One step of undo. The fix must be for the level as it is now.
void apply_fix(LevelEditor& editor, const QuickFix& fix);

}  // namespace waydown::editor
