#include "editor/panels/edit/edit_context.hpp"

#include "editor/platform/fonts.hpp"

namespace waydown::ui {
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

void EditContext::begin_typing_in(const Type& type) {
  if (const FieldDefinition* lesson = type.field(type.lesson)) wanted_field = lesson->label;
}

void EditContext::fit_level() { camera.fit(editor.document().level().bounds()); }

}  // namespace waydown::ui
