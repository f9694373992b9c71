#include "editor/model/workspace.hpp"

namespace waydown::editor {

bool Workspace::run(std::string_view action_id) {
  const Action* action = actions.find(action_id);
  if (action == nullptr || !action->available(mode)) return false;
  action->run();
  return true;
}

void Workspace::go_to(std::size_t level, std::string id) {
  if (const Result<> shown = project.show(level); !shown) return report(shown.error());
  wanted_part = std::move(id);
  mode = Mode::edit;
}

void Workspace::notify(Tone tone, std::string text) {
  constexpr std::size_t most_notices = 4;
  std::erase_if(notices, [&](const Notice& notice) { return notice.text == text; });
  notices.push_back({tone, std::move(text)});
  if (notices.size() > most_notices) notices.pop_front();
}

void Workspace::report(const Error& error) {
  notify(Tone::error, describe(error));
  if (error.line == 0) return;
  notices.back().file = to_path(error.file);
  notices.back().stamp = stamp_of(notices.back().file);
}

bool Workspace::drop_outdated_notices() {
  return std::erase_if(notices, [](const Notice& notice) {
           return notice.stamp && stamp_of(notice.file) != notice.stamp;
         }) > 0;
}

void Workspace::answer(std::size_t index) {
  // The answer may ask the next question, so this one leaves the queue first.
  const std::function<void()> chosen = std::move(questions.front().answers[index].run);
  questions.pop_front();
  if (chosen) chosen();
}

}  // namespace waydown::editor
