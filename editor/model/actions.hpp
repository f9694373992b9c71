#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waydown::editor {

enum class Mode { edit, play, debug, teach };

/// One thing that the user can ask for. Menus, the palette, shortcuts and the shortcut page all read these.
struct Action {
  std::string id;     ///< "file.save"
  std::string label;  ///< "Save"
  /// "File", "Edit", "Tools", "View", "Play", "Debug" or "Help", with "/Submenu" if wanted.
  /// Empty keeps it out of the menus and the palette; it is still on the shortcut page.
  std::string menu;
  int group = 0;  ///< a menu is sorted by group, with a line between groups
  /// Such as "Ctrl+Shift+Z": modifiers in the order Ctrl, Alt, Shift; editor/platform/keys.hpp names the
  /// keys.
  std::vector<std::string> shortcuts;
  std::string icon;
  std::string hint;         ///< a sentence for its tooltip
  std::vector<Mode> modes;  ///< where it works; empty for everywhere
  bool repeats = false;     ///< runs again while its key is held
  std::function<bool()> enabled;
  std::function<bool()> checked;
  std::function<void()> run;

  bool works_in(Mode mode) const;
  bool available(Mode mode) const { return works_in(mode) && (!enabled || enabled()); }
};

class ActionTable {
 public:
  void add(Action action) { actions_.push_back(std::move(action)); }
  const std::deque<Action>& all() const { return actions_; }
  const Action* find(std::string_view id) const;
  /// The available action with this shortcut, if any.
  const Action* for_shortcut(std::string_view shortcut, Mode mode) const;
  /// The palette's list: available actions whose label or menu holds every word of `query`, best first.
  std::vector<const Action*> search(std::string_view query, Mode mode) const;
  /// Describes each id used twice, and each shortcut that two actions claim in one mode.
  std::vector<std::string> clashes() const;

 private:
  std::deque<Action> actions_;
};

}  // namespace waydown::editor
