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
  bool all(const std::function<bool(ObjectType)>& test) const;
  bool all(ObjectType type) const { return types_.size() == 1 && types_.front() == type; }

  /// Whether the objects differ in a field. It is worked out once for a selection, however large.
  template <class T>
  bool mixed(T Object::*field) {
    const auto [known, is_new] = mixed_.try_emplace(&(first_.*field), false);
    for (std::size_t i = 1; is_new && !known->second && i < parts_.size(); ++i) {
      known->second = level_.objects[parts_[i].index].*field != first_.*field;
    }
    return known->second;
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
  void number(const char* label, std::string_view hint, int Object::*field, int least);

  template <class Enum>
  void choice(const char* label, std::string_view hint, Enum Object::*field,
              std::span<const std::string_view> names) {
    int chosen = mixed(field) ? -1 : static_cast<int>(first_.*field);
    form_label(label, hint);
    if (combo(label, names, chosen))
      change(label, [&](Object& object) { object.*field = static_cast<Enum>(chosen); });
  }

  EditContext& context;
  Form& form;

 private:
  std::uint64_t stamp_ = 0;
  Level level_;
  std::vector<editor::Part> parts_;
  std::vector<ObjectType> types_;
  Object first_;
  std::map<const void*, bool> mixed_;  // by the field's address in first_
};

/// The fields of the objects' type.
void draw_type_fields(ObjectForm& form);
/// Where they are, and how they look.
void draw_place_fields(ObjectForm& form);
void draw_look_fields(ObjectForm& form);
/// What they publish and hear, and their links.
void draw_wiring_fields(ObjectForm& form);

}  // namespace waydown::ui
