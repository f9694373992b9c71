#include "editor/panels/edit/object_form.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/level/limits.hpp"
#include "editor/model/edit/commands.hpp"

namespace waydown::ui {

bool ObjectForm::refresh() {
  editor::LevelEditor& editor = context.editor;
  if (stamp_ != editor.selection_stamp()) {
    stamp_ = editor.selection_stamp();
    parts_ = editor.selected();
    std::erase_if(parts_, [](editor::Part part) { return !part.is_object(); });
    level_ = parts_.size() > 1 ? editor.document().level() : Level();
    types_.clear();
    mixed_.clear();
    for (const editor::Part part : parts_) {
      const ObjectType type = editor.index().object(part).type;
      if (std::find(types_.begin(), types_.end(), type) == types_.end()) types_.push_back(type);
    }
    if (!parts_.empty()) first_ = editor.index().object(parts_.front());
  }
  return !parts_.empty();
}

bool ObjectForm::all(const std::function<bool(ObjectType)>& test) const {
  return std::all_of(types_.begin(), types_.end(), test);
}

void ObjectForm::change(std::string_view what, const std::function<void(Object&)>& how) {
  context.editor.settle();
  amend(what, how);
  context.editor.settle();
}

void ObjectForm::amend(std::string_view what, const std::function<void(Object&)>& how) {
  edit_selected_objects(context.editor, fmt::format("Change \"{}\"", what), how);
}

std::optional<std::string> ObjectForm::typed(const char* label, std::string_view hint,
                                             std::string Object::*field, std::string_view placeholder,
                                             const Form::Suggest& suggest) {
  form_label(label, hint);
  return mixed(field) ? form.line(label, "", "various", suggest)
                      : form.line(label, first_.*field, placeholder, suggest);
}

void ObjectForm::text(const char* label, std::string_view hint, std::string Object::*field,
                      std::string_view placeholder, const Form::Suggest& suggest) {
  if (const std::optional<std::string> value = typed(label, hint, field, placeholder, suggest)) {
    amend(label, [&](Object& object) { object.*field = *value; });
  }
}

void ObjectForm::flag(const char* label, std::string_view hint, bool Object::*field) {
  bool value = !mixed(field) && first_.*field;
  form_label(label, hint);
  if (checkbox(std::string("##") + label, value))
    change(label, [&](Object& object) { object.*field = value; });
  tooltip(hint);
  if (!mixed(field)) return;
  ImGui::SameLine();
  ui::text("various", color::faint);
}

void ObjectForm::number(const char* label, std::string_view hint, int Object::*field, int least) {
  form_label(label, hint);
  if (mixed(field)) ImGui::SetNextItemWidth(px(70));
  if (const std::optional<int> value = form.number(label, first_.*field, least, limits::max_coordinate)) {
    amend(label, [&](Object& object) { object.*field = *value; });
  }
  if (!mixed(field)) return;
  ImGui::SameLine();
  ui::text("various", color::faint);
}

}  // namespace waydown::ui
