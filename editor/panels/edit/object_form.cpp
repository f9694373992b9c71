#include "editor/panels/edit/object_form.hpp"

#include <fmt/format.h>

#include <algorithm>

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
    answers_.clear();
    for (const editor::Part part : parts_) {
      const Type* type = &*editor.index().object(part).type;
      if (std::find(types_.begin(), types_.end(), type) == types_.end()) types_.push_back(type);
    }
    if (!parts_.empty()) first_ = editor.index().object(parts_.front());
  }
  return !parts_.empty();
}

bool ObjectForm::all(const std::function<bool(const Type&)>& test) const {
  return std::ranges::all_of(types_, [&](const Type* type) { return test(*type); });
}

bool ObjectForm::all_have(const FieldDefinition& field) const {
  return all([&](const Type& type) {
    const FieldDefinition* own = type.field(field.name);
    return own != nullptr && own->kind == field.kind && own->choices == field.choices;
  });
}

bool ObjectForm::shows(const FieldDefinition& field) {
  return all_have(field) && any(&field.shown_if, [&](const Object& object) {
           const FieldDefinition& own = *object.type->field(field.name);
           return object.value(own) != own.fallback || holds_at_first(own.shown_if, object);
         });
}

bool ObjectForm::any(const void* question, const std::function<bool(const Object&)>& test) {
  const auto [known, is_new] = answers_.try_emplace(question, false);
  for (std::size_t i = 0; is_new && !known->second && i < parts_.size(); ++i) {
    known->second = test(i == 0 ? first_ : level_.objects[parts_[i].index]);
  }
  return known->second;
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

std::optional<std::string> ObjectForm::typed(const FieldDefinition& field, const Form::Suggest& suggest) {
  form_label(field.label, field.help);
  return mixed(field) ? form.line(field.label, "", "various", suggest)
                      : form.line(field.label, first_.text(field.name), field.empty_means, suggest);
}

std::optional<bool> ObjectForm::ticked(const std::string& label, std::string_view hint, bool value,
                                       bool various) {
  value = value && !various;
  form_label(label, hint);
  const bool clicked = checkbox("##" + label, value);
  tooltip(hint);
  if (various) {
    ImGui::SameLine();
    ui::text("various", color::faint);
  }
  return clicked ? std::optional(value) : std::nullopt;
}

void ObjectForm::flag(const char* label, std::string_view hint, bool Object::*field) {
  if (const std::optional<bool> value = ticked(label, hint, first_.*field, mixed(field))) {
    change(label, [&](Object& object) { object.*field = *value; });
  }
}

}  // namespace waydown::ui
