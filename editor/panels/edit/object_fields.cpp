

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/types/type.hpp"

#include "editor/model/edit/commands.hpp"
#include "editor/panels/edit/object_form.hpp"

namespace waydown::ui {
namespace {

std::vector<std::string> suggest_sprites(std::string_view typed) {
  std::vector<std::string> found;
  for (const std::string_view name : art::decor_sprite_names()) offer_if_holding(found, name, typed, 20);
  return found;
}

enum class Placing { tile, ring, nowhere };

void set_placing(ObjectForm& form, Placing placing) {
  const editor::LevelIndex& index = form.context.editor.index();
  form.change("Place", [&](Object& object) {
    const Rect place = object.place.value_or(fallback_place(index, object));
    const Room* room = index.room_at(place.centre());
    if (room == nullptr && !index.level().rooms.empty()) room = &index.level().rooms[0];
    if (placing == Placing::ring && room == nullptr) return;
    object.ring = placing == Placing::ring ? room->id : "";
    object.place = placing == Placing::tile ? std::optional(place) : std::nullopt;
  });
}

void draw_placing(ObjectForm& form) {
  const Object& object = form.first();
  std::vector<std::string_view> labels = {"On the map", "Nowhere: wires only"};
  std::vector<Placing> placings = {Placing::tile, Placing::nowhere};
  if (object.type->may_ring) {
    labels.insert(labels.begin(), "Ring around a room");
    placings.insert(placings.begin(), Placing::ring);
  }
  const Placing now = !object.ring.empty() ? Placing::ring : object.place ? Placing::tile : Placing::nowhere;
  int chosen = static_cast<int>(std::find(placings.begin(), placings.end(), now) - placings.begin());
  form_label("Place", "With no place, only topics set it off. Find it again in the Outline.");
  if (combo("Place", labels, chosen)) set_placing(form, placings[chosen]);
}

void draw_props(ObjectForm& form) {
  const std::pair key(form.context.editor.document().identity(), form.first().id);
  const auto unfinished = form.unfinished_props.find(key);
  const bool various = form.mixed(&Object::props);
  const std::string shown = unfinished != form.unfinished_props.end() ? unfinished->second.text
                            : various                                 ? ""
                                                                      : form.first().props;
  form_label("Props", "Any JSON for your own game. It has no effect on play.");
  if (const std::optional<std::string> props = form.form.line("Props", shown, various ? "various" : "JSON")) {
    if (const Result<std::string> json = trim(*props).empty() ? "" : canonical_json(*props)) {
      form.unfinished_props.erase(key);
      form.amend("Props", [&](Object& object) { object.props = *json == "null" ? "" : *json; });
    } else {
      form.unfinished_props[key] = {*props, json.error().cause};
    }
  }
  if (!form.unfinished_props.contains(key)) return;
  wrapped_text(icon::error + ("  Not JSON yet, so not in the level: " + form.unfinished_props[key].cause),
               color::error, Font::small);
}

void choose_sprite_file(EditContext& context) {
  if (const Path& level = context.editor.document().path(); level.empty() || is_builtin(level)) {
    return context.workspace.notify(editor::Tone::info,
                                    "Save the level first: a sprite's path is relative to the level's file.");
  }
  context.workspace.choose_file(
      {.title = "Choose a sprite", .endings = {".png"}, .chosen = [&context](const Path& file) {
         const std::string name = relative_path(context.editor.document().path(), file);
         context.editor.settle();
         edit_selected_objects(context.editor, "Choose sprite",
                               [&](Object& object) { object.sprite = name; });
       }});
}

}  // namespace

void draw_place_fields(ObjectForm& form) {
  editor::LevelEditor& editor = form.context.editor;
  const Object& object = form.first();
  if (!form.only()) return;
  section("Place");
  if (object.type->may_have_no_place || !object.place) draw_placing(form);
  if (!object.ring.empty()) {
    const auto room = form.typed("Room", "The room that it rings.", &Object::ring, {}, suggest_rooms(editor));
    if (room && editor.index().room(*room) != nullptr) {
      form.amend("Room", [&](Object& changed) { changed.ring = *room; });
    } else if (room) {
      form.form.object("No room has this id.");
    }
    form.form.show_objection();
  } else if (object.place) {
    draw_area_fields(form.form, editor, *form.only(), *object.place, object.type->may_be_wide);
  }
}

void draw_look_fields(ObjectForm& form) {
  section("Look and notes");
  form.text("Name", "A label for people. It has no effect on play.", &Object::name);
  form_label("Sprite", "A built-in picture, or a PNG of your own, relative to the level's file.");
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - px(4));
  const bool various = form.mixed(&Object::sprite);
  const auto picture = [&](const std::string& name, ImVec2 min, ImVec2 max) {
    form.context.map.draw_sprite(*ImGui::GetWindowDrawList(), {.sprite = name}, min, max);
  };
  if (const auto sprite = form.form.line("Sprite", various ? "" : form.first().sprite,
                                         various ? "various" : "the usual one", suggest_sprites, picture)) {
    form.amend("Sprite", [&](Object& object) { object.sprite = *sprite; });
  }
  ImGui::SameLine(0, px(4));
  if (icon_button(icon::folder_open, "Choose a PNG")) choose_sprite_file(form.context);

  draw_props(form);
}

}  // namespace waydown::ui
