#include "editor/model/edit/live_problems.hpp"

#include <algorithm>
#include <chrono>

#include "core/level/validate.hpp"
#include "editor/art/sprites.hpp"

namespace waydown::editor {
namespace {

/// Checking such a level takes a small part of a frame, and doing it at once keeps the list from blinking.
bool is_quick_to_check(const Level& level) {
  return level.width * level.height <= 128 * 128 &&
         level.objects.size() + level.rooms.size() + level.hallways.size() <= 400;
}

}  // namespace

LiveProblems::Report LiveProblems::check(const Level& level, std::uint64_t revision, const Path& folder) {
  Report report{revision, validate(level)};
  for (Problem& problem : art::sprite_problems(level, folder)) report.problems.push_back(std::move(problem));
  report.errors = std::count_if(report.problems.begin(), report.problems.end(),
                                [](const Problem& problem) { return problem.severity == Severity::error; });
  return report;
}

void LiveProblems::update(const Document& document) {
  wanted_ = document.committed_revision();
  if (path_ != document.path()) {
    path_ = document.path();
    outdated_ = true;
  }
  if (running_.valid() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    if (Report finished = running_.get(); finished.revision == wanted_) report_ = std::move(finished);
  }
  if (!checking() && !outdated_) return;
  if (is_quick_to_check(document.committed())) {
    report_ = check(document.committed(), wanted_, path_.parent_path());
  } else if (!running_.valid()) {
    running_ = std::async(std::launch::async, check, document.committed(), wanted_, path_.parent_path());
  } else {
    return;
  }
  outdated_ = false;
}

void LiveProblems::fix(LevelEditor& editor, std::size_t problem) const {
  if (report_.revision != editor.document().committed_revision() || problem >= report_.problems.size())
    return;
  if (const std::optional<QuickFix>& fix = report_.problems[problem].fix) apply_fix(editor, *fix);
}

void apply_fix(LevelEditor& editor, const QuickFix& fix) {
  editor.apply(fix.label, [&](const LevelIndex& index) {
    Edit edit{index.level()};
    fix.apply(edit.level);
    return edit;
  });
}

}  // namespace waydown::editor
