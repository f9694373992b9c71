#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/vocabulary.hpp"
#include "editor/art/key_colors.hpp"
#include "editor/model/edit/commands.hpp"
#include "editor/panels/edit/object_form.hpp"

namespace waydown::ui {
namespace {

void offer_if_holding(std::vector<std::string>& found, std::string_view name, std::string_view typed,
                      std::size_t most = Form::most_suggestions) {
  const bool is_new = std::find(found.begin(), found.end(), name) == found.end();
  if (found.size() < most && is_new && contains_any_case(name, typed)) found.emplace_back(name);
}

/// The level's own colours come first.
Form::Suggest suggest_colors(editor::LevelEditor& editor) {
  return [&editor](std::string_view typed) {
    std::vector<std::string> found;
    for (const auto& entry : editor.index().key_colors()) offer_if_holding(found, entry.first, typed);
    for (const std::string_view name : art::key_color_names()) offer_if_holding(found, name, typed);
    return found;
  };
}

std::vector<std::string> suggest_sprites(std::string_view typed) {
  std::vector<std::string> found;
  for (const std::string_view name : art::decor_sprite_names()) offer_if_holding(found, name, typed, 20);
  return found;
}

std::vector<std::string> messages_in(const std::string& text) {
  std::vector<std::string> messages;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!trim(line).empty()) messages.push_back(line);
  }
  return messages;
}

void draw_messages(ObjectForm& form) {
  const bool mixed = form.mixed(&Object::messages);
  const std::vector<std::string>& messages = form.first().messages;
  clipped_text(mixed ? "Messages (various)" : "Messages, one to a line", color::dim);
  const std::string joined = mixed ? "" : fmt::format("{}", fmt::join(messages, "\n"));
  const int height = std::clamp(static_cast<int>(messages.size()) + 1, 3, 8);
  if (const std::optional<std::string> text = form.form.lines("Messages", joined, height)) {
    form.amend("Messages", [&](Object& object) { object.messages = messages_in(*text); });
  }
  // The box does not wrap, so what passes its edge is shown whole.
  for (std::size_t i = 0; i < std::min<std::size_t>(messages.size(), 8) && !mixed; ++i) {
    if (text_size(messages[i]).x > ImGui::GetContentRegionAvail().x - px(16)) {
      wrapped_text(messages[i], color::dim, Font::small);
    }
  }
}

void draw_key_fields(ObjectForm& form) {
  const auto color =
      form.typed("Colour", "It opens the locks of this colour. Any word, or #rrggbb, is a colour.",
                 &Object::color, {}, suggest_colors(form.context.editor));
  if (color && color->empty()) {
    form.form.object("A key needs a colour.");
  } else if (color) {
    recolor_selected_keys(form.context.editor, *color);
  }
  form.form.show_objection();
  form.flag("Kept", "Opening a lock does not spend it.", &Object::kept);
}

void draw_monster_fields(ObjectForm& form) {
  constexpr auto strategies = std::to_array<std::string_view>({"Stands still", "Patrols", "Chases"});
  form.choice("Strategy", "What it does on each turn.", &Object::strategy, strategies);
  const auto may_be = [&](Strategy how) {
    return form.mixed(&Object::strategy) || form.first().strategy == how;
  };
  if (may_be(Strategy::chase)) {
    form.number("Sight", "It chases a player who is at most this many steps away.", &Object::sight, 0);
  }
  if (may_be(Strategy::patrol)) {
    if (auto route = form.typed("Route", "Its steps, repeated for ever: U, D, L, R, and W to wait.",
                                &Object::route, "such as RRLL")) {
      for (char& letter : *route)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
      if (route->find_first_not_of("UDLRW") == std::string::npos) {
        form.amend("Route", [&](Object& object) { object.route = *route; });
      } else {
        form.form.object("Use only U, D, L, R and W.");
      }
    }
    form.form.show_objection();
  }
  if (!form.only()) return;
  form_label("");
  if (button("Draw its patrol", Look::normal, icon::exchange, -1)) form.context.workspace.run("tool.route");
}

void draw_button_fields(ObjectForm& form) {
  constexpr auto modes =
      std::to_array<std::string_view>({"Works once", "Works every time", "Lever, up and down"});
  form.choice("Mode", "A lever publishes one topic going down and another going up.", &Object::mode, modes);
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
  if (may_ring(object.type)) {
    labels.insert(labels.begin(), "Ring around a room");
    placings.insert(placings.begin(), Placing::ring);
  }
  const Placing now = !object.ring.empty() ? Placing::ring : object.place ? Placing::tile : Placing::nowhere;
  int chosen = static_cast<int>(std::find(placings.begin(), placings.end(), now) - placings.begin());
  form_label("Place", "With no place, only topics set it off. Find it again in the Outline.");
  if (combo("Place", labels, chosen)) set_placing(form, placings[chosen]);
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

void draw_type_fields(ObjectForm& form) {
  if (form.all(ObjectType::announcer)) {
    draw_messages(form);
    form.flag("History", "The player can read it again with the History button.", &Object::history);
  }
  if (form.all(ObjectType::button)) draw_button_fields(form);
  if (form.all(ObjectType::key)) draw_key_fields(form);
  if (form.all(ObjectType::door)) form.flag("Open", "It starts open.", &Object::open);
  if (form.all(editor::can_be_locked)) {
    form.text("Needs key", "The colour of the key that opens it. A wire from a key sets this.", &Object::key,
              "none", suggest_colors(form.context.editor));
  }
  if (form.all(ObjectType::chest)) {
    form.text("Gives key", "The colour of the key inside. With none, it holds a treasure.", &Object::gives,
              "none: a treasure", suggest_colors(form.context.editor));
  }
  if (form.all(ObjectType::counter)) {
    form.number("Count", "It fires when it has been triggered this many times.", &Object::count, 1);
  }
  if (form.all([](ObjectType type) { return may_ring(type) || type == ObjectType::counter; })) {
    form.flag("Only once", "It fires the first time only.", &Object::once);
  }
  if (form.all(ObjectType::monster)) draw_monster_fields(form);
  form.flag("Hidden", "It starts hidden, and does nothing until a wire shows it.", &Object::hidden);
}

void draw_place_fields(ObjectForm& form) {
  editor::LevelEditor& editor = form.context.editor;
  const Object& object = form.first();
  if (!form.only()) return;
  section("Place");
  if (may_have_no_place(object.type) || !object.place) draw_placing(form);
  if (!object.ring.empty()) {
    const auto room = form.typed("Room", "The room that it rings.", &Object::ring, {}, suggest_rooms(editor));
    if (room && editor.index().room(*room) != nullptr) {
      form.amend("Room", [&](Object& changed) { changed.ring = *room; });
    } else if (room) {
      form.form.object("No room has this id.");
    }
    form.form.show_objection();
  } else if (object.place) {
    draw_area_fields(form.form, editor, *form.only(), *object.place, may_be_wide(object.type));
  }
}

void draw_look_fields(ObjectForm& form) {
  section("Look and notes");
  form.text("Name", "A label for people. It has no effect on play.", &Object::name);
  form_label("Sprite", "A built-in picture, or a PNG of your own, relative to the level's file.");
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - px(4));
  const bool various = form.mixed(&Object::sprite);
  const auto picture = [&](const std::string& name, ImVec2 min, ImVec2 max) {
    form.context.map.draw_sprite(*ImGui::GetWindowDrawList(), {.type = ObjectType::decor, .sprite = name},
                                 min, max);
  };
  if (const auto sprite = form.form.line("Sprite", various ? "" : form.first().sprite,
                                         various ? "various" : "the usual one", suggest_sprites, picture)) {
    form.amend("Sprite", [&](Object& object) { object.sprite = *sprite; });
  }
  ImGui::SameLine(0, px(4));
  if (icon_button(icon::folder_open, "Choose a PNG")) choose_sprite_file(form.context);

  if (const auto props = form.typed("Props", "Any JSON for your own game. It has no effect on play.",
                                    &Object::props, "JSON")) {
    const Result<std::string> json = trim(*props).empty() ? "" : canonical_json(*props);
    if (json) {
      form.amend("Props", [&](Object& object) { object.props = *json == "null" ? "" : *json; });
    } else {
      form.form.object("Not JSON yet: " + json.error().cause);
    }
  }
  form.form.show_objection();
}

}  // namespace waydown::ui
