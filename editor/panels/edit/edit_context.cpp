#include "editor/panels/edit/edit_context.hpp"

#include <array>

#include "editor/platform/fonts.hpp"

namespace waydown::ui {
namespace {

struct TypeWords {
  std::string_view title;
  std::string_view summary;
};

constexpr std::array<TypeWords, 12> type_words = {{
    {"Start", "Where the player begins. A level has one."},
    {"Announcer", "Shows its messages when the player steps on it. As a ring, it covers a whole room."},
    {"Trigger", "An unseen area or ring that fires when the player steps on it."},
    {"Button", "Fires when stepped on. It can be a lever."},
    {"Key", "Opens a door, chest or way down of its colour."},
    {"Treasure", "The player takes it by stepping on it."},
    {"Door", "Blocks the way until a wire or a key opens it."},
    {"Chest", "Gives a key or a treasure when the player bumps it."},
    {"Counter", "Fires once it has been triggered enough times."},
    {"Monster", "Blocks the way. It stands still, patrols or chases."},
    {"Way down", "Stepping on it wins the level."},
    {"Decor", "Scenery, with no effect on play."},
}};

}  // namespace

std::string_view type_title(ObjectType type) { return type_words.at(static_cast<std::size_t>(type)).title; }

std::string_view type_summary(ObjectType type) {
  return type_words.at(static_cast<std::size_t>(type)).summary;
}

void EditContext::reveal(Rect area) {
  const bool legible = camera.tile_size() >= px(12);
  if (legible && editor::grown(camera.visible(), -1).contains(area)) return;
  if (!legible) camera.set_tile_size(px(32));
  camera.centre_on(art::box_of(area).centre());
  if (!camera.visible().contains(area)) camera.fit(editor::grown(area, 1));
}

void EditContext::go_to(const std::string& id) {
  later = [this, id] {
    const std::optional<editor::Part> part = editor.index().find(id);
    if (!part) return;
    editor.select({id});
    if (const std::optional<Rect> area = editor.index().area_of(*part)) reveal(*area);
  };
}

void EditContext::fit_level() { camera.fit(editor.document().level().bounds()); }

}  // namespace waydown::ui
