#pragma once

#include <functional>
#include <optional>
#include <string>

#include "editor/model/edit/generator.hpp"
#include "editor/model/edit/level_editor.hpp"

// What menus and shortcuts do to the selection. Each is one undo step.
namespace waydown::editor {

void select_all(LevelEditor& editor);
void delete_selection(LevelEditor& editor);
/// Moves the selection by `total` from where it was when the run of nudges began. LevelEditor::settle() ends
/// the run.
void nudge_selection(LevelEditor& editor, Tile total);

/// The selection as the text of a level file.
std::string copy_selection(LevelEditor& editor);
/// Links to what is cut stay, for the paste to take up.
std::string cut_selection(LevelEditor& editor);
/// Centres it on `at`, or finds it a free place. Any level's text can be pasted.
void paste_text(LevelEditor& editor, const std::string& text, std::optional<Tile> at);
void duplicate_selection(LevelEditor& editor);

/// Changes each selected object, as a step that typing can amend.
void edit_selected_objects(LevelEditor& editor, std::string label,
                           const std::function<void(Object&)>& change);
/// Locks that only these keys fitted change colour with them. Typing can amend the step.
void recolor_selected_keys(LevelEditor& editor, std::string_view field, const std::string& color);
/// Objects that need a tile and have none get one.
void change_selected_type(LevelEditor& editor, const TypeRef& type);
/// Changes each selected hallway; doors stay on them.
void edit_selected_hallways(LevelEditor& editor, std::string label,
                            const std::function<void(Hallway&)>& change);

/// Shrinks or grows the level to its contents and a wall around them.
void fit_level_to_contents(LevelEditor& editor);
/// Replaces the level's rooms, hallways, tiles and objects.
void replace_with_generated(LevelEditor& editor, const GeneratorOptions& options);

/// A tile for an object that has none: the middle of its ring, else of the first room, else of the level.
Rect fallback_place(const LevelIndex& index, const Object& object);

}  // namespace waydown::editor
