#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "editor/panels/edit/form.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {

/// Rows that show a field of the selected objects and change it in all of them.
class ObjectForm {
 public:
  ObjectForm(EditContext& shared, Form& plain) : context(shared), form(plain) {}

  /// Call it each frame before the rest. False when no object is selected.
  bool refresh();
  /// A copy, so an edit does not pull it from under the rows that are still to be drawn.
  const Object& first() const { return first_; }
  /// The one selected object, when there is only one.
  std::optional<editor::Part> only() const {
    return parts_.size() == 1 ? std::optional(parts_[0]) : std::nullopt;
  }
  /// Whether this holds for the type of each.
  bool all(const std::function<bool(const Type&)>& test) const;
  /// Whether each has this field of the first one's type, or one just like it.
  bool all_have(const FieldDefinition& field) const;
  /// Whether it means something for any of them, as they are set now, or holds a value anyway.
  bool shows(const FieldDefinition& field);

  /// Whether the objects differ in a field. It is worked out once for a selection, however large.
  template <class T>
  bool mixed(T Object::*field) {
    return any(&(first_.*field), [&](const Object& object) { return object.*field != first_.*field; });
  }
  bool mixed(const FieldDefinition& field) {
    return any(&field, [&](const Object& object) {
      return object.value(*object.type->field(field.name)) != first_.value(field);
    });
  }

  /// As a step of its own, and as one that typing amends.
  void change(std::string_view what, const std::function<void(Object&)>& how);
  void amend(std::string_view what, const std::function<void(Object&)>& how);

  /// Each begins a row. `typed` gives the new text and leaves the change to the caller.
  std::optional<std::string> typed(const char* label, std::string_view hint, std::string Object::*field,
                                   std::string_view placeholder = {}, const Form::Suggest& suggest = {});
  void text(const char* label, std::string_view hint, std::string Object::*field,
            std::string_view placeholder = {}, const Form::Suggest& suggest = {});
  void flag(const char* label, std::string_view hint, bool Object::*field);
  /// These give a new value, and leave the change to the caller.
  std::optional<bool> ticked(const std::string& label, std::string_view hint, bool value, bool various);
  std::optional<std::string> typed(const FieldDefinition& field, const Form::Suggest& suggest = {});

  EditContext& context;
  Form& form;

  /// Props that are not JSON yet, by document and id. The level cannot hold them, so they wait here to be
  /// mended.
  struct UnfinishedProps {
    std::string text;
    std::string cause;
  };
  std::map<std::pair<std::uint64_t, std::string>, UnfinishedProps> unfinished_props;

 private:
  /// Whether the test holds for any of them. `question` is an address that stands for the test.
  bool any(const void* question, const std::function<bool(const Object&)>& test);

  std::uint64_t stamp_ = 0;
  Level level_;
  std::vector<editor::Part> parts_;
  std::vector<const Type*> types_;
  Object first_;
  std::map<const void*, bool> answers_;
};

/// The fields of the objects' type.
void draw_type_fields(ObjectForm& form);
/// Where they are, and how they look.
void draw_place_fields(ObjectForm& form);
void draw_look_fields(ObjectForm& form);
/// What they publish and hear, and their links.
void draw_wiring_fields(ObjectForm& form);
/// What the proof is to check of them.
void draw_claim_fields(ObjectForm& form);

}  // namespace waydown::ui
