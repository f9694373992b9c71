#include "editor/model/actions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/base/text.hpp"

namespace waydown::editor {
namespace {

bool has_shortcut(const Action& action, std::string_view shortcut) {
  return std::find(action.shortcuts.begin(), action.shortcuts.end(), shortcut) != action.shortcuts.end();
}

bool share_a_mode(const Action& a, const Action& b) {
  return a.modes.empty() ||
         std::any_of(a.modes.begin(), a.modes.end(), [&](Mode m) { return b.works_in(m); });
}

bool holds_every_word(const std::string& text, std::string_view query) {
  std::istringstream words{std::string(query)};
  for (std::string word; words >> word;) {
    if (!contains_any_case(text, word)) return false;
  }
  return true;
}

}  // namespace

bool Action::works_in(Mode mode) const {
  return modes.empty() || std::find(modes.begin(), modes.end(), mode) != modes.end();
}

const Action* ActionTable::find(std::string_view id) const {
  for (const Action& action : actions_) {
    if (action.id == id) return &action;
  }
  return nullptr;
}

const Action* ActionTable::for_shortcut(std::string_view shortcut, Mode mode) const {
  for (const Action& action : actions_) {
    if (has_shortcut(action, shortcut) && action.available(mode)) return &action;
  }
  return nullptr;
}

std::vector<const Action*> ActionTable::search(std::string_view query, Mode mode) const {
  std::vector<const Action*> found;
  for (const Action& action : actions_) {
    if (action.menu.empty() || !action.available(mode)) continue;
    if (holds_every_word(action.label + " " + action.menu + " " + action.hint, query))
      found.push_back(&action);
  }
  const std::string wanted = lower_case(trim(query));
  const auto rank = [&](const Action* action) {
    const std::string label = lower_case(action->label);
    return label == wanted ? 0 : label.starts_with(wanted) ? 1 : holds_every_word(label, wanted) ? 2 : 3;
  };
  std::stable_sort(found.begin(), found.end(), [&](auto* a, auto* b) { return rank(a) < rank(b); });
  return found;
}

std::vector<std::string> ActionTable::clashes() const {
  std::vector<std::string> found;
  for (auto a = actions_.begin(); a != actions_.end(); ++a) {
    for (auto b = std::next(a); b != actions_.end(); ++b) {
      if (a->id == b->id) found.push_back(fmt::format("{} is declared twice", a->id));
      for (const std::string& shortcut : a->shortcuts) {
        if (share_a_mode(*a, *b) && has_shortcut(*b, shortcut)) {
          found.push_back(fmt::format("{} runs both {} and {}", shortcut, a->id, b->id));
        }
      }
    }
  }
  return found;
}

}  // namespace waydown::editor
