#include "editor/model/edit/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/level/level_file.hpp"
#include "core/level/types/type.hpp"
#include "editor/model/edit/arranging.hpp"
#include "editor/model/edit/bounds.hpp"
#include "editor/model/edit/building.hpp"
#include "editor/model/edit/clipboard.hpp"
#include "editor/model/edit/loose_paint.hpp"
#include "editor/model/edit/slots.hpp"

namespace waydown::editor {
namespace {

/// Ends any gesture first, since the parts of a preview are not those of the committed level.
std::vector<Part> settled_selection(LevelEditor& editor) {
  editor.cancel();
  return editor.selected();
}

/// How many of the objects that are left have changed.
std::size_t objects_changed(const Level& before, const Level& after) {
  std::size_t count = 0;
  auto left = after.objects.begin();
  for (const Object& object : before.objects) {
    if (left == after.objects.end() || left->id != object.id) continue;
    if (&*left != &object && *left != object) ++count;
    ++left;
  }
  return count;
}

/// Says what went beyond what could be seen to be selected.
void report_removal(LevelEditor& editor, const Level& before, std::size_t expected_hallways,
                    std::size_t expected_objects) {
  const Level& after = editor.document().level();
  std::vector<std::string> extras;
  const auto note = [&](std::size_t count, std::string_view one, std::string_view many) {
    if (count > 0) extras.push_back(count_of(count, one, many));
  };
  note(before.hallways.size() - after.hallways.size() - expected_hallways, "hallway", "hallways");
  note(before.objects.size() - after.objects.size() - expected_objects, "object on a hallway",
       "objects on hallways");
  note(objects_changed(before, after), "other object's link", "other objects' links");
  if (extras.empty()) return;
  editor.workspace().notify(Tone::info, fmt::format("Also removed: {}.", fmt::join(extras, ", ")));
}

void remove_selection(LevelEditor& editor, std::string_view verb, Links links) {
  const std::vector<Part> parts = settled_selection(editor);
  const std::vector<Part> expected = with_contents(editor.index(), parts);
  const Level before = editor.document().level();
  editor.apply(step_label(verb, editor.index(), parts), [&](const LevelIndex& index) {
    return Edit{remove_parts(index, parts, links, selected_paint(editor.document().selection())),
                Selection{}};
  });
  report_removal(editor, before, std::ranges::count_if(expected, &Part::is_hallway),
                 std::ranges::count_if(expected, &Part::is_object));
}

}  // namespace

void select_all(LevelEditor& editor) {
  editor.cancel();
  const Level& level = editor.document().level();
  Selection ids;
  for (const Room& room : level.rooms) ids.push_back(room.id);
  for (const Hallway& hallway : level.hallways) ids.push_back(hallway.id);
  for (const Object& object : level.objects) ids.push_back(object.id);
  editor.select(with_paint(std::move(ids), loose_paint_in(editor.index(), level.bounds())));
}

void delete_selection(LevelEditor& editor) { remove_selection(editor, "Delete", Links::drop); }

void nudge_selection(LevelEditor& editor, Tile total) {
  const std::vector<Part> parts = settled_selection(editor);
  editor.amend(
      step_label("Nudge", editor.index(), parts),
      [&](const LevelIndex& index) {
        return move_selection(index, editor.document().selection(), parts, total);
      },
      true);
}

std::string copy_selection(LevelEditor& editor) {
  const std::vector<Part> parts = settled_selection(editor);
  return level_text(copy_parts(editor.index(), parts, selected_paint(editor.document().selection())));
}

std::string cut_selection(LevelEditor& editor) {
  std::string text = copy_selection(editor);
  remove_selection(editor, "Cut", Links::keep);
  return text;
}

void paste_text(LevelEditor& editor, const std::string& text, std::optional<Tile> at) {
  const Result<LevelFile> file =
      parse_level(text, to_utf8(editor.document().path()), editor.document().committed().types);
  if (!file && text.find(level_format) != std::string::npos) {
    return editor.workspace().notify(Tone::warning, "This cannot be pasted here: " + file.error().cause);
  }
  if (!file) {
    return editor.workspace().notify(Tone::info, "The clipboard holds no rooms or objects. Copy some first.");
  }
  editor.place("Paste", [&](const LevelIndex& index) {
    const Level& copied = file->level;
    return paste(index, copied, at ? offset_to_centre(copied, *at) : offset_to_free_space(index, copied), at);
  });
}

void duplicate_selection(LevelEditor& editor) {
  const std::vector<Part> parts = settled_selection(editor);
  editor.place(step_label("Duplicate", editor.index(), parts), [&](const LevelIndex& index) {
    const Level copied = copy_parts(index, parts, selected_paint(editor.document().selection()));
    return paste(index, copied, offset_to_free_space(index, copied));
  });
}

void edit_selected_objects(LevelEditor& editor, std::string label,
                           const std::function<void(Object&)>& change) {
  const std::vector<Part> parts = settled_selection(editor);
  editor.amend(std::move(label), [&](const LevelIndex& index) {
    Edit edit{index.level()};
    for (const Part part : parts) {
      if (part.is_object()) change(edit.level.objects.edit(part.index));
    }
    return edit;
  });
}

void recolor_selected_keys(LevelEditor& editor, std::string_view field, const std::string& color) {
  const std::vector<Part> parts = settled_selection(editor);
  editor.amend("Change colour", [&](const LevelIndex& index) {
    Edit edit{index.level()};
    std::set<std::string_view> old_colors;
    for (const Part part : parts) {
      if (!part.is_object() || !edit.level.objects.edit(part.index).set(field, color)) continue;
      old_colors.insert(index.object(part).text(field));
    }
    for (const std::string_view old_color : old_colors) {
      if (color.empty() || !std::ranges::includes(parts, index.keys_of(old_color))) continue;
      for (const Part lock : index.locks_of(old_color)) {
        replace_names(edit.level.objects.edit(lock.index), Role::needed, old_color, color);
      }
    }
    return edit;
  });
}

void change_selected_type(LevelEditor& editor, const TypeRef& type) {
  editor.settle();
  const LevelIndex& index = editor.index();
  edit_selected_objects(editor, "Change type", [&](Object& object) {
    const bool had_place = object.place || !object.ring.empty();
    const Rect fallback = fallback_place(index, object);
    object = as_type(object, type);
    if (!object.place && object.ring.empty() && (had_place || !type->may_have_no_place))
      object.place = fallback;
  });
  editor.settle();
}

void edit_selected_hallways(LevelEditor& editor, std::string label,
                            const std::function<void(Hallway&)>& change) {
  const std::vector<Part> parts = settled_selection(editor);
  editor.apply(std::move(label), [&](const LevelIndex& before) {
    LevelIndex index = before;
    for (const Part part : parts) {
      if (!part.is_hallway()) continue;
      Hallway route = index.level().hallways[part.index];
      change(route);
      index.follow(reroute_hallway(index, part.index, route));
    }
    return Edit{index.level()};
  });
}

void fit_level_to_contents(LevelEditor& editor) {
  if (const std::optional<Rect> box = content_box(editor.document().committed()))
    editor.set_frame(grown(*box, 1));
}

void replace_with_generated(LevelEditor& editor, const GeneratorOptions& options) {
  editor.apply("Generate rooms", [&](const LevelIndex& index) {
    Edit edit{generate_level(options), Selection{}};
    edit.level.name = index.level().name;
    edit.level.health = index.level().health;
    edit.level.may_get_stuck = index.level().may_get_stuck;
    edit.level.types = index.level().types;
    edit.level.art = index.level().art;
    edit.level.unknown = index.level().unknown;
    return edit;
  });
}

Rect fallback_place(const LevelIndex& index, const Object& object) {
  const Level& level = index.level();
  const Room* room = index.room(object.ring);
  if (room == nullptr && !level.rooms.empty()) room = &level.rooms[0];
  const Tile centre = (room != nullptr ? room->area : level.bounds()).centre();
  return {centre.x, centre.y};
}

}  // namespace waydown::editor
