#include "editor/panels/edit/types_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "core/base/text.hpp"
#include "editor/panels/edit/level_dialogs.hpp"
#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {
namespace {

constexpr std::array offered_kinds = {FieldKind::text,   FieldKind::number,   FieldKind::flag,
                                      FieldKind::choice, FieldKind::item,     FieldKind::object,
                                      FieldKind::lines,  FieldKind::direction};
constexpr auto offered_kind_labels = std::to_array<std::string_view>(
    {"Text", "Number", "Yes or no", "One of a list", "Item", "Another object", "Lines of text", "Direction"});

const Level& committed_level(EditContext& context) { return context.editor.document().committed(); }
editor::TypesHome home_of(EditContext& context) { return types_home(context.workspace.project); }

/// Makes a changed level one undo step.
Result<> apply_types(EditContext& context, std::string label, const Result<Level>& changed) {
  if (!changed) return fail(changed.error());
  context.editor.apply(std::move(label), [&](const editor::LevelIndex&) { return editor::Edit{*changed}; });
  return {};
}

void report_failure(EditContext& context, const Result<>& result) {
  if (!result) context.workspace.report(result.error());
}

/// The selected objects, if that is all the selection and they have one type.
std::vector<std::size_t> selected_of_one_type(EditContext& context) {
  std::vector<std::size_t> objects;
  const editor::LevelIndex& index = context.editor.index();
  for (const editor::Part part : context.editor.selected()) {
    if (!part.is_object() ||
        (!objects.empty() && index.object(part).type != index.level().objects[objects[0]].type))
      return {};
    objects.push_back(part.index);
  }
  return objects;
}

/// The one selected object, if its type is a preset of this level.
std::optional<std::size_t> selected_of_preset(EditContext& context) {
  const std::vector<editor::Part>& selected = context.editor.selected();
  if (selected.size() != 1 || !selected[0].is_object()) return std::nullopt;
  const editor::LevelIndex& index = context.editor.index();
  return editor::is_preset(index.level(), *index.object(selected[0]).type) ? std::optional(selected[0].index)
                                                                           : std::nullopt;
}

void choose_types_file(EditContext& context, bool for_campaign) {
  const auto chosen = [&context, for_campaign](const Path& file) {
    editor::Project& project = context.workspace.project;
    if (!for_campaign) {
      const TypeSource source = editor::types_file_source(project.document().path(), file);
      return report_failure(
          context, apply_types(context, "Add types file",
                               with_type_source(committed_level(context), home_of(context), source)));
    }
    std::vector<TypeSource> sources = project.campaign_types().sources;
    const TypeSource source = editor::types_file_source(project.path(), file);
    if (std::ranges::count(sources, source) == 0) sources.push_back(source);
    report_failure(context, set_campaign_types(project, sources));
  };
  context.workspace.choose_file(
      {.title = for_campaign ? "Choose a types file for the campaign" : "Choose a types file for the level",
       .endings = {".json"},
       .chosen = chosen});
}

void remove_type_source(EditContext& context, std::size_t source, bool of_campaign) {
  if (!of_campaign) {
    return report_failure(
        context, apply_types(context, "Remove types",
                             without_type_source(committed_level(context), home_of(context), source)));
  }
  std::vector<TypeSource> sources = context.workspace.project.campaign_types().sources;
  sources.erase(sources.begin() + static_cast<std::ptrdiff_t>(source));
  report_failure(context, set_campaign_types(context.workspace.project, sources));
}

void draw_source_rows(EditContext& context, const TypeSet& types, bool of_campaign) {
  ImGui::PushID(of_campaign ? "campaign" : "level");
  for (std::size_t i = 0; i < types.sources.size(); ++i) {
    const TypeSource& source = types.sources[i];
    ImGui::PushID(static_cast<int>(i));
    ImGui::AlignTextToFramePadding();
    clipped_text(fmt::format("{}  {}{}", source.json.empty() ? icon::file : icon::magic,
                             editor::source_title(types, source), of_campaign ? " (campaign)" : ""),
                 color::text, Font::body, ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(8));
    align_right(ImGui::GetFrameHeight());
    if (icon_button(icon::close, "Stop using these types")) {
      context.later = [&context, i, of_campaign] { remove_type_source(context, i, of_campaign); };
    }
    ImGui::PopID();
  }
  ImGui::PopID();
}

void draw_action_buttons(EditContext& context, std::initializer_list<const char*> ids) {
  for (const char* id : ids) {
    const editor::Action& action = *context.workspace.actions.find(id);
    if (!action.available(editor::Mode::edit)) continue;
    if (button(action.label, Look::normal, action.icon, -1)) context.later = action.run;
    tooltip(action.hint);
  }
}

std::vector<std::string> words_in(const std::string& list) {
  std::vector<std::string> words;
  std::istringstream stream(list);
  for (std::string word; std::getline(stream, word, ',');) {
    if (!trim(word).empty()) words.push_back(lower_case(trim(word)));
  }
  return words;
}

}  // namespace

TypeDialogs::TypeDialogs(EditContext& context) : context_(context) {
  const auto add = [&](editor::Action action) {
    action.menu = "Tools";
    action.group = 11;
    action.modes = {editor::Mode::edit};
    // A map's types are named in its side file.
    action.enabled = [&context, enabled = action.enabled] {
      return context.workspace.project.map == nullptr && (!enabled || enabled());
    };
    context.workspace.actions.add(std::move(action));
  };
  const auto opener = [this](Open which) {
    return [this, which] {
      context_.editor.cancel();
      open_ = which;
      name_ = choices_ = objection_ = "";
    };
  };
  add({.id = "types.make",
       .label = "Make a type from the selection…",
       .icon = icon::magic,
       .hint = "A preset with this sprite and these fields, kept inside the level, with a tool of its own",
       .enabled = [&context] { return !selected_of_one_type(context).empty(); },
       .run = opener(Open::preset)});
  add({.id = "types.add_field",
       .label = "Add a field to its type…",
       .icon = icon::plus,
       .hint = "Every object of this type gets it, for your own game to read",
       .enabled = [&context] { return selected_of_preset(context).has_value(); },
       .run = opener(Open::field)});
  add({.id = "types.take_defaults",
       .label = "Make these its type's defaults",
       .icon = icon::upload,
       .hint = "The other objects of this type follow, except where they have values of their own",
       .enabled = [&context] { return selected_of_preset(context).has_value(); },
       .run =
           [&context] {
             const std::size_t object = *selected_of_preset(context);
             report_failure(context, apply_types(context, "Change type's defaults",
                                                 with_defaults_from(committed_level(context),
                                                                    home_of(context), object)));
           }});
  add({.id = "types.level_file",
       .label = "Use a types file…",
       .icon = icon::folder_open,
       .hint = "Its types get tools in this level, and reload when the file changes",
       .run = [&context] { choose_types_file(context, false); }});
  add({.id = "types.campaign_file",
       .label = "Use a types file in all levels…",
       .icon = icon::folder_open,
       .hint = "The campaign names the file, and its levels inherit the types",
       .enabled = [&context] { return context.workspace.project.campaign().has_value(); },
       .run = [&context] { choose_types_file(context, true); }});
}

void TypeDialogs::draw() {
  if (open_ == Open::preset) draw_preset();
  if (open_ == Open::field) draw_field();
}

void TypeDialogs::draw_preset() {
  const std::vector<std::size_t> objects = selected_of_one_type(context_);
  if (objects.empty()) return void(open_ = Open::none);
  const Dialog dialog("Make a type", {420, 0});
  const Object& first = committed_level(context_).objects[objects.front()];
  wrapped_text(fmt::format("A kind of {} with the sprite and fields of {}. It is saved in this level.",
                           first.type->noun, first.id),
               color::dim);
  form_label("Name");
  if (dialog.appearing()) ImGui::SetKeyboardFocusHere();
  if (text_field("Type name", name_, "such as Slime")) objection_.clear();
  if (!objection_.empty()) wrapped_text(objection_, color::error, Font::small);
  const DialogVerdict verdict = draw_verdict_buttons(dialog, "Make", !trim(name_).empty());
  if (verdict == DialogVerdict::undecided) return;
  const Result<> made =
      verdict == DialogVerdict::cancelled
          ? Result<>()
          : apply_types(context_, "Make a type",
                        with_preset(committed_level(context_), home_of(context_), objects, name_));
  if (made) open_ = Open::none;
  if (!made) objection_ = describe(made.error());
}

void TypeDialogs::draw_field() {
  const std::optional<std::size_t> object = selected_of_preset(context_);
  if (!object) return void(open_ = Open::none);
  const TypeRef type = committed_level(context_).objects[*object].type;
  const Dialog dialog("Add a field", {420, 0});
  wrapped_text(fmt::format("Every {} gets it. It has no effect on play until a rule reads it.", type->noun),
               color::dim);
  form_label("Name");
  if (dialog.appearing()) ImGui::SetKeyboardFocusHere();
  if (text_field("Field name", name_, "such as loot")) objection_.clear();
  form_label("Holds");
  combo("Field kind", offered_kind_labels, kind_);
  if (offered_kinds.at(kind_) == FieldKind::choice) {
    form_label("List");
    text_field("Field choices", choices_, "such as nothing, coin, gem");
  }
  if (!objection_.empty()) wrapped_text(objection_, color::error, Font::small);
  const DialogVerdict verdict = draw_verdict_buttons(dialog, "Add", !trim(name_).empty());
  if (verdict == DialogVerdict::undecided) return;
  const editor::NewField field{name_, offered_kinds.at(kind_), words_in(choices_)};
  const Result<> added =
      verdict == DialogVerdict::cancelled
          ? Result<>()
          : apply_types(context_, "Add a field",
                        with_preset_field(committed_level(context_), home_of(context_), *type, field));
  if (added) open_ = Open::none;
  if (!added) objection_ = describe(added.error());
}

void draw_type_sources(EditContext& context) {
  section("Types");
  draw_source_rows(context, context.workspace.project.campaign_types(), true);
  draw_source_rows(context, committed_level(context).types, false);
  draw_action_buttons(context, {"types.level_file", "types.campaign_file"});
}

void draw_preset_buttons(EditContext& context) {
  // A huge selection is not walked in each frame for the sake of a button that the menu has too.
  if (context.editor.selected().size() > 100) return;
  ImGui::Spacing();
  draw_action_buttons(context, {"types.add_field", "types.take_defaults", "types.make"});
}

void draw_types_mistake(EditContext& context) {
  const Error* mistake = context.workspace.project.types.mistake(context.editor.document());
  if (mistake == nullptr) return;
  Error shown = *mistake;
  shown.file = to_utf8(to_path(shown.file).filename());
  const std::string words = fmt::format("{}  {}. The last good types stay, for play and the proof too.",
                                        icon::error, describe(shown));
  const float height = text_size(words, Font::body, ImGui::GetContentRegionAvail().x - px(16)).y;
  {
    const Panel strip("types mistake", {0, std::min(height, px(120)) + px(16)}, color::card, 8,
                      ImGuiWindowFlags_NoScrollbar);
    wrapped_text(words, color::error);
    tooltip(mistake->file);
  }
  ImGui::SetCursorScreenPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
}

}  // namespace waydown::ui
