#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "editor/model/edit/gesture.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// Edits the workspace's current level: it turns pointer input into gestures, and changes into undo steps.
class LevelEditor {
 public:
  using Change = std::function<Edit(const LevelIndex&)>;

  explicit LevelEditor(Workspace& workspace) : workspace_(workspace) {}
  LevelEditor(const LevelEditor&) = delete;
  LevelEditor& operator=(const LevelEditor&) = delete;

  Workspace& workspace() { return workspace_; }
  Document& document() { return workspace_.project.document(); }
  /// Of the level as it is shown. What it points to is good until the next edit.
  const LevelIndex& index();

  /// The selection's parts, in file order.
  const std::vector<Part>& selected();
  bool has_selection() { return !document().selection().empty(); }
  /// Changes whenever selected(), or the level, does.
  std::uint64_t selection_stamp();
  void select(Selection selection);

  ToolChoice choice;
  /// Also cancels the gesture in progress.
  void use(Tool tool);

  void press(const Pointer& pointer);
  void drag(const Pointer& pointer);
  void release(const Pointer& pointer);
  void cancel();
  bool in_gesture();
  /// What the gesture in progress would come to.
  const Outcome& outcome() const { return outcome_; }

  /// One undo step.
  void apply(std::string label, const Change& change);
  /// The same, and the level grows to hold what was added or moved.
  void place(std::string label, const Change& change);
  /// For typing and held keys: takes the place of the last step if that had the same label and settle() has
  /// not been called since, so `change` always starts from the level as it was before the run.
  void amend(std::string label, const Change& change, bool grows = false);
  void settle() { amended_ = {}; }
  /// Whether amend() would now replace a step with this label. A step that was saved is kept.
  bool amending(std::string_view label);
  /// Gives the level other bounds, as one step.
  void set_frame(Rect frame);

  /// The wire that the last step made, while its target is still selected.
  std::optional<Link> fresh_wire();
  /// Makes that step give the wire another effect.
  void change_fresh_wire(const Effect& effect);

  /// How far growing up or left has shifted the level's tiles, for the camera to follow, also on undo.
  Tile shift();

 private:
  struct Step {
    std::string label;
    std::uint64_t revision = 0;
  };

  const LevelIndex& committed_index();
  Gesture begin_gesture(Selection& selection, const Pointer& pointer);
  void follow_gesture();
  /// Whether it made a step.
  bool commit(std::string label, const Edit& edit, Rect frame);

  Workspace& workspace_;
  LevelIndex index_;
  std::uint64_t indexed_ = 0;

  std::vector<Part> selected_;
  std::uint64_t selected_in_ = 0;  // the revision; 0 after select()
  std::uint64_t selection_stamp_ = 0;
  const std::string* selected_ids_ = nullptr;

  Gesture gesture_;
  Drag drag_;
  Outcome outcome_;
  std::uint64_t gesture_shows_ = 0;  // the revision that the gesture left on show

  Step amended_;
  std::optional<Link> wire_;
  std::uint64_t wired_in_ = 0;
  std::unordered_map<std::uint64_t, Tile> shifts_;
  Tile last_shift_;
};

}  // namespace waydown::editor
