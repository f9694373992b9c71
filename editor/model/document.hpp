#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/level.hpp"

namespace waydown::editor {

/// Ids of rooms, hallways and objects.
using Selection = std::vector<std::string>;

/// One level being edited. Its history is a list of values and a cursor, so undo has no limit.
class Document {
 public:
  explicit Document(Level level, Path path = {});

  /// What to draw: the preview during a gesture, else the committed level.
  const Level& level() const { return preview_ ? *preview_ : committed(); }
  /// The level as it was before the gesture in progress.
  const Level& committed() const { return steps_[cursor_].level; }
  /// Equal revisions mean equal levels, across all documents. Undo brings the earlier revision back.
  std::uint64_t revision() const { return preview_ ? preview_revision_ : committed_revision(); }
  std::uint64_t committed_revision() const { return steps_[cursor_].revision; }
  /// Tells documents apart, for remembering a camera or a cache. Never reused.
  std::uint64_t identity() const { return identity_; }

  const Selection& selection() const { return selection_; }
  /// Not a step of its own: undo restores the selection that an edit began with, redo the one it ended with.
  void select(Selection selection) { selection_ = std::move(selection); }

  /// One undo step, unless `level` changes nothing. It ends any preview. `label` reads like "Move room".
  void apply(std::string label, Level level, std::optional<Selection> selection = std::nullopt);

  /// The committed level, as it reads with changed types. No step is made, and what was saved stays so.
  void reinterpret(Level level);
  /// For a move to another folder: changes the paths of types in every step, so that undo keeps them right.
  void repoint_types(const std::function<std::vector<TypeSource>(const std::vector<TypeSource>&)>& moved);
  /// For a level that is made from other files: takes `level` as saved, with no history.
  void restart(Level level, bool has_goal);
  /// False for a map that need not be won.
  bool has_goal() const { return has_goal_; }

  /// Shows `level` while a gesture lasts. apply() ends it with one step, cancel() drops it.
  void preview(Level level);
  void cancel() { preview_.reset(); }
  bool previewing() const { return preview_.has_value(); }

  bool can_undo() const { return cursor_ > 0; }
  bool can_redo() const { return cursor_ + 1 < steps_.size(); }
  /// During a gesture, undo only cancels it.
  void undo();
  void redo();
  std::string undo_label() const { return can_undo() ? steps_[cursor_].label : ""; }

  /// Empty until it is first saved. Sprites are relative to its folder.
  const Path& path() const { return path_; }
  bool unsaved() const { return committed_revision() != saved_revision_; }
  /// The committed level is now what `path` holds.
  void mark_saved(Path path);
  /// No step of the history is what the file holds.
  void mark_unsaved() { saved_revision_ = 0; }

 private:
  struct Step {
    Level level;
    std::uint64_t revision = 0;
    std::string label;
    Selection selected_before;
    Selection selected_after;
  };

  std::uint64_t identity_ = 0;
  std::vector<Step> steps_;
  std::size_t cursor_ = 0;
  Selection selection_;
  std::optional<Level> preview_;
  std::uint64_t preview_revision_ = 0;
  Selection selected_before_preview_;
  Path path_;
  std::uint64_t saved_revision_ = 0;
  bool has_goal_ = true;
};

}  // namespace waydown::editor
