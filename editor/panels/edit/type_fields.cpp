#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "core/base/text.hpp"
#include "editor/art/key_colors.hpp"
#include "editor/model/edit/commands.hpp"
#include "editor/panels/edit/object_form.hpp"

// A row for each field that a type defines, by its kind. Topics are with the links.
namespace waydown::ui {
namespace {

void amend_field(ObjectForm& form, const FieldDefinition& field, const FieldValue& value) {
  form.amend(field.label, [&](Object& object) { object.set(field.name, value); });
}

void change_field(ObjectForm& form, const FieldDefinition& field, const FieldValue& value) {
  form.change(field.label, [&](Object& object) { object.set(field.name, value); });
}

/// The level's own items come first.
Form::Suggest suggest_items(editor::LevelEditor& editor) {
  return [&editor](std::string_view typed) {
    std::vector<std::string> found;
    for (const auto& entry : editor.index().key_colors()) offer_if_holding(found, entry.first, typed);
    for (const std::string_view name : art::key_color_names()) offer_if_holding(found, name, typed);
    return found;
  };
}

std::vector<std::string> lines_in(const std::string& text) {
  std::vector<std::string> found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!trim(line).empty()) found.push_back(line);
  }
  return found;
}

void draw_lines(ObjectForm& form, const FieldDefinition& field) {
  const bool mixed = form.mixed(field);
  clipped_text(field.label + (mixed ? " (various)" : ", one to a line"), color::dim);
  tooltip(field.help);
  const std::string joined = mixed ? "" : fmt::format("{}", fmt::join(form.first().lines(field.name), "\n"));
  const int least = field.name == form.first().type->lesson ? 3 : 1;
  if (const std::optional<std::string> text = form.form.lines(field.label, joined, least)) {
    amend_field(form, field, lines_in(*text));
  }
}

void draw_number(ObjectForm& form, const FieldDefinition& field) {
  const bool mixed = form.mixed(field);
  form_label(field.label, field.help);
  if (mixed) ImGui::SetNextItemWidth(px(70));
  if (const auto value =
          form.form.number(field.label, form.first().number(field.name), field.least, field.most)) {
    amend_field(form, field, *value);
  }
  if (!mixed) return;
  ImGui::SameLine();
  text("various", color::faint);
}

void draw_choice(ObjectForm& form, const FieldDefinition& field) {
  std::vector<std::string_view> values(field.choices.begin(), field.choices.end());
  std::vector<std::string_view> labels(field.choice_labels.begin(), field.choice_labels.end());
  if (field.kind == FieldKind::direction) {
    values = {"U", "D", "L", "R", ""};
    labels = {"Up", "Down", "Left", "Right", "None"};
    if (field.not_empty) labels.pop_back();
  }
  auto chosen = static_cast<int>(std::ranges::find(values, form.first().text(field.name)) - values.begin());
  if (form.mixed(field) || chosen >= std::ssize(labels)) chosen = -1;
  form_label(field.label, field.help);
  if (combo(field.label, labels, chosen)) change_field(form, field, std::string(values[chosen]));
}

void draw_route_field(ObjectForm& form, const FieldDefinition& field) {
  if (std::optional<std::string> route = form.typed(field)) {
    for (char& letter : *route) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    if (route->find_first_not_of(direction_letters) == std::string::npos) {
      amend_field(form, field, *route);
    } else {
      form.form.object("Use only U, D, L, R and W.");
    }
  }
  form.form.show_objection();
}

void draw_name(ObjectForm& form, const FieldDefinition& field, const Form::Suggest& suggest) {
  editor::LevelEditor& editor = form.context.editor;
  if (const std::optional<std::string> name = form.typed(field, suggest)) {
    if (name->empty() && field.not_empty) {
      form.form.object("This cannot be empty.");
    } else if (field.kind == FieldKind::object && !name->empty() && editor.index().object(*name) == nullptr) {
      form.form.object("No object has this id.");
    } else if (field.given) {
      recolor_selected_keys(editor, field.name, *name);
    } else {
      amend_field(form, field, *name);
    }
  }
  form.form.show_objection();
}

void draw_field(ObjectForm& form, const FieldDefinition& field) {
  switch (field.kind) {
    case FieldKind::flag:
      if (const auto value =
              form.ticked(field.label, field.help, form.first().flag(field.name), form.mixed(field))) {
        change_field(form, field, *value ? 1 : 0);
      }
      return;
    case FieldKind::number: return draw_number(form, field);
    case FieldKind::lines: return draw_lines(form, field);
    case FieldKind::choice:
    case FieldKind::direction: return draw_choice(form, field);
    case FieldKind::route: return draw_route_field(form, field);
    case FieldKind::item: return draw_name(form, field, suggest_items(form.context.editor));
    case FieldKind::object: return draw_name(form, field, suggest_objects(form.context.editor));
    case FieldKind::text: return draw_name(form, field, {});
    case FieldKind::topic: return;
  }
}

}  // namespace

void draw_type_fields(ObjectForm& form) {
  const TypeRef type = form.first().type;
  for (const FieldDefinition& field : type->fields) {
    // A user's label may be that of another row.
    ImGui::PushID(field.name.c_str());
    if (form.shows(field)) draw_field(form, field);
    if (field.kind == FieldKind::route && form.only()) {
      form_label("");
      if (button("Draw its patrol", Look::normal, icon::exchange, -1))
        form.context.workspace.run("tool.route");
    }
    ImGui::PopID();
  }
  form.flag("Hidden", "It starts hidden, and does nothing until a wire shows it.", &Object::hidden);
}

void draw_claim_fields(ObjectForm& form) {
  editor::LevelEditor& editor = form.context.editor;
  section("For the proof");
  if (form.all([](const Type& type) { return type.can_fire; })) {
    form.flag("Required", "Claims that no play wins without it.", &Object::required);
    form.flag("Obtainable", "Claims that it cannot be lost for good.", &Object::obtainable);
    form.text("After",
              "Claims that the object with this id comes first. Or drag a wire from that one, and choose "
              "\"comes before\".",
              &Object::after, "anything", suggest_objects(editor));
  }
  form.text("Taught by", "Claims that this announcer speaks before the player can touch this object.",
            &Object::taught_by, "no announcer", [&editor](std::string_view typed) {
              return ids_holding(editor.index(), editor.index().teachers(), typed);
            });
  form.text("Mechanic",
            "What a ring has to teach before the player meets this object, in this level or an earlier one.",
            &Object::mechanic, form.mixed(&Object::type) ? "its type" : form.first().type->name);
}

}  // namespace waydown::ui
