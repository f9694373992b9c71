#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editor/model/actions.hpp"
#include "editor/model/project.hpp"
#include "editor/model/settings.hpp"

namespace waydown::editor {

/// Asks play mode to run the project's levels as they stand.
struct PlayRequest {
  std::size_t level = 0;  ///< where to begin
  bool this_level_only = false;
  std::optional<Tile> from;  ///< in place of the level's start
  std::string moves;         ///< to watch, such as a proof's witness
  std::string title;         ///< says what the moves show
  bool by_tester = false;    ///< the moves are a playtest's, so they need not show a fault
};

enum class Tone { info, success, warning, error };

/// A message that floats over the window. An error stays until it is dismissed, or its file changes.
struct Notice {
  Tone tone = Tone::info;
  std::string text;
  double age = 0;  ///< in seconds
  Path file;       ///< that has the mistake, if it is about one
  std::optional<FileStamp> stamp;
};

struct Answer {
  std::string label;
  std::function<void()> run;  ///< may be empty
  bool destructive = false;
};

/// A modal question. Enter gives the first answer, Escape the last.
struct Question {
  std::string title;
  std::string text;
  std::vector<Answer> answers;
};

struct FileRequest {
  enum class Purpose { open, save, folder };

  Purpose purpose = Purpose::open;
  std::string title;
  /// Endings to list, such as ".level.json"; empty lists all. Saving adds the first to a name that has none.
  std::vector<std::string> endings;
  Path suggestion;  ///< a file name, a full path, or empty
  /// Not called on cancel. For saving, the user has agreed to replace a file that exists.
  std::function<void(const Path&)> chosen;
};

/// The kinds of file that a screen, not the shell, opens.
enum class FileKind { replay, trace, map, runs };

/// All that the screens share. The shell draws its notices, questions and file requests.
class Workspace {
 public:
  Project project;
  ActionTable actions;
  Settings settings;
  Mode mode = Mode::edit;

  /// Runs an action if it is available now.
  bool run(std::string_view action_id);

  void play(PlayRequest request) {
    play_request_ = std::move(request);
    mode = Mode::play;
  }
  std::optional<PlayRequest> take_play_request() { return std::exchange(play_request_, std::nullopt); }

  /// Goes to a level in edit mode, where the screen selects and reveals `wanted_part` unless it is empty.
  void go_to(std::size_t level, std::string id);
  std::string wanted_part;

  void notify(Tone tone, std::string text);
  void report(const Error& error);
  /// Takes back the errors about what a file no longer holds, and says whether there were any.
  bool drop_outdated_notices();
  std::deque<Notice> notices;

  void ask(Question question) { questions.push_back(std::move(question)); }
  /// Gives the first open question this answer.
  void answer(std::size_t index);
  std::deque<Question> questions;

  void choose_file(FileRequest request) { file_request = std::move(request); }
  std::optional<FileRequest> file_request;

  /// File > Open, recent files, dropped files and the command line hand files of these kinds over.
  /// To open a level or campaign, see open_file() in editor/model/files/opening.hpp.
  std::map<FileKind, std::function<void(const Path&)>> openers;

  bool quitting = false;

 private:
  std::optional<PlayRequest> play_request_;
};

}  // namespace waydown::editor
