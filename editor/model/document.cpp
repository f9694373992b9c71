#include "editor/model/document.hpp"

#include <atomic>

namespace waydown::editor {
namespace {

std::uint64_t next_revision() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

Document::Document(Level level, Path path) {
  steps_.push_back({.level = std::move(level), .revision = next_revision()});
  identity_ = committed_revision();
  mark_saved(std::move(path));
}

void Document::restart(Level level, bool has_goal) {
  const bool same = level == committed() && has_goal == has_goal_;
  steps_ = {{.level = std::move(level), .revision = same ? committed_revision() : next_revision()}};
  cursor_ = 0;
  preview_.reset();
  has_goal_ = has_goal;
  saved_revision_ = committed_revision();
}

void Document::apply(std::string label, Level level, std::optional<Selection> selection) {
  Selection before = preview_ ? std::move(selected_before_preview_) : selection_;
  preview_.reset();
  if (selection) selection_ = std::move(*selection);
  if (level == committed()) return;
  steps_.resize(++cursor_);
  steps_.push_back({std::move(level), next_revision(), std::move(label), std::move(before), selection_});
}

void Document::reinterpret(Level level) {
  const bool saved = !unsaved();
  steps_[cursor_].level = std::move(level);
  steps_[cursor_].revision = next_revision();
  if (saved) saved_revision_ = committed_revision();
}

void Document::repoint_types(
    const std::function<std::vector<TypeSource>(const std::vector<TypeSource>&)>& moved) {
  for (Step& step : steps_) {
    std::vector<TypeSource> sources = moved(step.level.types.sources);
    if (sources == step.level.types.sources) continue;
    step.level.types.sources = std::move(sources);
    step.revision = next_revision();
  }
}

void Document::preview(Level level) {
  if (!preview_) selected_before_preview_ = selection_;
  preview_ = std::move(level);
  preview_revision_ = next_revision();
}

void Document::undo() {
  if (preview_) {
    cancel();
  } else if (can_undo()) {
    selection_ = steps_[cursor_--].selected_before;
  }
}

void Document::redo() {
  cancel();
  if (can_redo()) selection_ = steps_[++cursor_].selected_after;
}

void Document::mark_saved(Path path) {
  path_ = std::move(path);
  saved_revision_ = committed_revision();
}

}  // namespace waydown::editor
