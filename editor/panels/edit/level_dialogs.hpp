#pragma once

#include <optional>
#include <string>

#include "editor/model/edit/generator.hpp"
#include "editor/panels/edit/edit_context.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {

class Dialog;

enum class DialogVerdict { undecided, confirmed, cancelled };
/// A dialog's last row, which Enter and Escape also answer.
DialogVerdict draw_verdict_buttons(const Dialog& dialog, std::string_view confirm, bool allowed = true);

/// The dialogs that resize the level, generate rooms and rename a topic, and their actions.
class LevelDialogs {
 public:
  explicit LevelDialogs(EditContext& context);
  void draw();

 private:
  struct Resize {
    Tile size;
    int across = 0;  // where the contents stay: 0 at the start, 1 in the middle, 2 at the end
    int down = 0;
  };

  void draw_resize();
  void draw_generator();
  void draw_generated_preview();
  void draw_topic_rename();

  EditContext& context_;
  std::optional<Resize> resize_;
  bool generating_ = false;
  editor::GeneratorOptions options_;
  std::optional<editor::GeneratorOptions> previewed_;
  Texture preview_;
  std::string new_topic_;
};

}  // namespace waydown::ui
