#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

/// The inspector's fields. Each reports every keystroke, for LevelEditor::amend(), and begins a new undo step
/// when it takes the keyboard. What is typed stays on show even while the level cannot take it.
class Form {
 public:
  using Suggest = std::function<std::vector<std::string>(std::string_view typed)>;
  /// Draws what a suggestion stands for, in a square of the screen.
  using Picture = std::function<void(const std::string& suggestion, ImVec2 min, ImVec2 max)>;
  static constexpr std::size_t most_suggestions = 12;

  explicit Form(EditContext& context) : context_(context) {}

  /// With `suggest`, a list drops down to choose from. It is asked only when the text changes.
  std::optional<std::string> line(std::string_view id, const std::string& value,
                                  std::string_view placeholder = {}, const Suggest& suggest = {},
                                  const Picture& picture = {});
  /// It wraps, and grows with its text.
  std::optional<std::string> lines(std::string_view id, const std::string& value, int least_rows);
  std::optional<int> number(std::string_view id, int value, int least, int most);
  /// Two numbers side by side.
  std::optional<Tile> pair(const char* first, const char* second, Tile value, int least, int most);

  /// Says, under the last field and while it has the keyboard, why its text is not taken.
  void object(std::string objection) { objection_ = std::move(objection); }
  void show_objection() const;

 private:
  void take_focus(std::string_view id);
  std::optional<std::string> track(ImGuiID field, const std::string& before, std::string text);
  std::optional<std::string> draw_suggestions(std::string_view id, const Picture& picture);

  EditContext& context_;
  ImGuiID typing_in_ = 0;
  int typed_in_frame_ = 0;
  bool last_is_typing_ = false;
  std::string draft_;
  std::string objection_;
  std::vector<std::string> suggestions_;
  int highlighted_ = -1;
};

/// Rows for the tile, and maybe the size, of a room or an object.
void draw_area_fields(Form& form, editor::LevelEditor& editor, editor::Part part, Rect area, bool with_size);

/// Suggests the ids of these parts.
std::vector<std::string> ids_holding(const editor::LevelIndex& index, std::span<const editor::Part> parts,
                                     std::string_view typed);
Form::Suggest suggest_rooms(editor::LevelEditor& editor);
Form::Suggest suggest_objects(editor::LevelEditor& editor);
void offer_if_holding(std::vector<std::string>& found, std::string_view name, std::string_view typed,
                      std::size_t most = Form::most_suggestions);

}  // namespace waydown::ui
