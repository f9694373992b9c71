#include "editor/model/edit/level_editor.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/level/limits.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/model/edit/bounds.hpp"
#include "editor/model/edit/counting.hpp"
#include "editor/model/edit/loose_paint.hpp"

namespace waydown::editor {
namespace {

/// Gestures snap to tiles or to the lines between them, so nothing changes within half a tile.
Tile half_tile_of(const Pointer& pointer) { return Pointer{pointer.at * 2}.tile(); }

}  // namespace

const LevelIndex& LevelEditor::index() {
  if (indexed_ != document().revision()) index_.follow(document().level());
  indexed_ = document().revision();
  return index_;
}

const LevelIndex& LevelEditor::committed_index() {
  if (indexed_ != document().committed_revision()) index_.follow(document().committed());
  indexed_ = document().committed_revision();
  return index_;
}

const std::vector<Part>& LevelEditor::selected() {
  const Selection& ids = document().selection();
  if (selected_in_ != document().revision() || selected_ids_ != ids.data()) {
    selected_ = parts_named(index(), ids);
    selected_in_ = document().revision();
    selected_ids_ = ids.data();
    ++selection_stamp_;
  }
  return selected_;
}

std::uint64_t LevelEditor::selection_stamp() {
  selected();
  return selection_stamp_;
}

void LevelEditor::select(Selection selection) {
  if (selection == document().selection()) return;
  document().select(std::move(selection));
  selected_in_ = 0;
  settle();
}

void LevelEditor::use(Tool tool) {
  cancel();
  choice.tool = tool;
}

Gesture LevelEditor::begin_gesture(Selection& selection, const Pointer& pointer) {
  const LevelIndex& index = committed_index();
  switch (choice.tool) {
    case Tool::select: return begin_selecting(index, selection, pointer);
    case Tool::room: return begin_room(index);
    case Tool::hallway: return begin_hallway(index, pointer);
    case Tool::wire: return begin_wire(index, pick_object(index, pointer.tile()));
    case Tool::object: return begin_placing(index, selection, pointer, choice.object_type);
    case Tool::route: return begin_route(index, selection, pointer);
    default: return begin_painting(index, choice);
  }
}

void LevelEditor::press(const Pointer& pointer) {
  cancel();
  settle();
  wire_.reset();
  Selection selection = document().selection();
  gesture_ = begin_gesture(selection, pointer);
  select(std::move(selection));
  drag_ = {.from = pointer, .to = pointer};
  follow_gesture();
}

void LevelEditor::drag(const Pointer& pointer) {
  if (!in_gesture()) return;
  const art::Point gone = pointer.at - drag_.from.at;
  const bool sets_off = !drag_.moved && std::hypot(gone.x, gone.y) > std::min(pointer.reach, 0.9F);
  if (!sets_off && (!drag_.moved || half_tile_of(pointer) == half_tile_of(drag_.to))) return;
  drag_.moved = true;
  drag_.to = pointer;
  follow_gesture();
}

void LevelEditor::follow_gesture() {
  committed_index();
  outcome_ = gesture_(drag_);
  if (outcome_.edit) {
    document().preview(outcome_.edit->level);
  } else {
    document().cancel();
  }
  gesture_shows_ = document().revision();
}

void LevelEditor::release(const Pointer& pointer) {
  drag(pointer);
  if (!in_gesture()) return;
  drag_.released = true;
  committed_index();
  Outcome outcome = gesture_(drag_);
  cancel();
  if (outcome.edit) {
    const Rect frame = frame_after_edit(document().committed(), *outcome.edit);
    if (commit(std::move(outcome.label), *outcome.edit, frame)) wire_ = outcome.link;
    wired_in_ = document().revision();
    return;
  }
  if (outcome.selection) select(std::move(*outcome.selection));
  if (!outcome.advice.empty()) workspace_.notify(Tone::info, std::move(outcome.advice));
}

void LevelEditor::cancel() {
  if (gesture_) {
    // The gesture's level may no longer be the current one.
    for (const ProjectLevel& level : workspace_.project.levels()) level.document->cancel();
  }
  gesture_ = nullptr;
  outcome_ = {};
}

bool LevelEditor::in_gesture() {
  // Undo, a reload or a switch of level has pulled the level from under the gesture.
  if (gesture_ && document().revision() != gesture_shows_) cancel();
  return gesture_ != nullptr;
}

bool LevelEditor::commit(std::string label, const Edit& edit, Rect frame) {
  if (frame != edit.level.bounds() && !is_allowed_size(frame)) {
    workspace_.notify(Tone::warning,
                      fmt::format("A level can be at most {0} × {0} tiles.", limits::max_side));
    return false;
  }
  committed_index();
  index_.remember_homes(edit.level);
  const std::uint64_t before = document().committed_revision();
  const Tile shift_before = shift();
  Selection selection = edit.selection.value_or(document().selection());
  if (const std::optional<Rect> paint = selected_paint(selection)) {
    selection = with_paint(std::move(selection), moved(*paint, Tile{} - frame.corner()));
  }
  Edit counted = edit;
  follow_wire_counts(index_, counted.level);
  document().apply(std::move(label), grow_to_fit(counted, frame), std::move(selection));
  selected_in_ = 0;
  if (document().committed_revision() == before) return false;
  shifts_[document().committed_revision()] = shift_before - frame.corner();
  return true;
}

void LevelEditor::apply(std::string label, const Change& change) {
  settle();
  amend(std::move(label), change);
  settle();
}

void LevelEditor::place(std::string label, const Change& change) {
  settle();
  amend(std::move(label), change, true);
  settle();
}

bool LevelEditor::amending(std::string_view label) {
  return amended_.label == label && amended_.revision == document().revision() && document().unsaved();
}

void LevelEditor::amend(std::string label, const Change& change, bool grows) {
  cancel();
  if (amending(label)) document().undo();
  const Edit edit = change(committed_index());
  const Rect frame = grows ? frame_after_edit(document().committed(), edit) : edit.level.bounds();
  const bool changed = commit(label, edit, frame);
  amended_ = {std::move(label), changed ? document().revision() : 0};
}

void LevelEditor::set_frame(Rect frame) {
  cancel();
  commit("Resize level", {document().committed()}, frame);
}

std::optional<Link> LevelEditor::fresh_wire() {
  if (!wire_ || wired_in_ != document().revision()) return std::nullopt;
  return selected().size() == 1 && selected().front() == wire_->target ? wire_ : std::nullopt;
}

void LevelEditor::change_fresh_wire(const Effect& effect) {
  if (!fresh_wire()) return;
  wire_->effect = effect;
  document().undo();
  const std::uint64_t unwired = document().revision();
  apply("Wire", [link = *wire_](const LevelIndex& index) {
    return selecting(wire(index, link.source, link.target, link.effect), index.id_of(link.target));
  });
  wired_in_ = document().revision() == unwired ? 0 : document().revision();
}

Tile LevelEditor::shift() {
  last_shift_ = shifts_.try_emplace(document().committed_revision(), last_shift_).first->second;
  return last_shift_;
}

}  // namespace waydown::editor
