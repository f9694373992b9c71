#include <fmt/format.h>

#include <algorithm>
#include <cfloat>

#include "core/level/types/type.hpp"
#include "editor/model/edit/links.hpp"
#include "editor/model/edit/names.hpp"
#include "editor/panels/edit/object_form.hpp"

namespace waydown::ui {
namespace {

constexpr std::size_t most_listed_links = 20;
constexpr std::size_t most_listed_reactions = 50;

Form::Suggest suggest_topics(editor::LevelEditor& editor, editor::TopicUse use) {
  return [&editor, use](std::string_view typed) {
    return complete_topic(editor.index(), typed, use, Form::most_suggestions);
  };
}

/// `field` is null for `publishes`.
void draw_published(ObjectForm& form, const FieldDefinition* field) {
  editor::LevelEditor& editor = form.context.editor;
  const std::string_view slot = field != nullptr ? field->name : editor::publishes_slot;
  const Form::Suggest suggest = suggest_topics(editor, editor::TopicUse::publish);
  const std::optional<std::string> topic =
      field != nullptr
          ? form.typed(*field, suggest)
          : form.typed(
                "Publishes",
                "The topic that it publishes when it fires. Type a new name, and its listeners follow.",
                &Object::publishes, "nothing", suggest);
  if (topic && is_game_topic(*topic)) {
    form.form.object("Topics that begin with \"game.\" are the game's own.");
  } else if (topic && form.only()) {
    editor.amend("Change topic", [&](const editor::LevelIndex& index) {
      return editor::Edit{set_published_topic(index, *form.only(), slot, *topic)};
    });
  } else if (topic) {
    form.amend("Topic", [&](Object& object) { editor::set_name(object, slot, *topic); });
  }
  form.form.show_objection();
}

void draw_links(EditContext& context, const std::vector<editor::Link>& links, bool outgoing) {
  const editor::LevelIndex& index = context.editor.index();
  ImGui::PushID(outgoing ? "out" : "in");
  for (std::size_t i = 0; i < std::min(links.size(), most_listed_links); ++i) {
    const editor::Link& link = links[i];
    const std::string& other = index.id_of(outgoing ? link.target : link.source);
    const std::string effect = effect_name(index.object(link.source), index.object(link.target), link.effect);
    ImGui::PushID(static_cast<int>(i));
    {
      const Panel row("link", {-ImGui::GetFrameHeight() - px(4), ImGui::GetFrameHeight()}, 0, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
      const std::string label =
          outgoing ? fmt::format("{} {}", effect, other) : fmt::format("{} {} it", other, effect);
      if (list_row(label, false, outgoing ? icon::arrow_right : icon::arrow_left, {}, color::wire)) {
        context.go_to(other);
      }
    }
    ImGui::SameLine(0, px(4));
    if (icon_button(icon::chain_broken, "Remove this link")) {
      context.later = [&context, link] {
        context.editor.apply("Remove link", [&](const auto& now) { return editor::Edit{unwire(now, link)}; });
      };
    }
    ImGui::PopID();
  }
  ImGui::PopID();
  if (links.size() > most_listed_links) text("and more", color::faint, Font::small);
}

void draw_action(ObjectForm& form, std::size_t at) {
  std::vector<std::string_view> labels = {"nothing"};
  for (const Action& action : form.first().type->actions) {
    if (form.all([&](const Type& type) { return type.action_index(action.name) >= 0; }))
      labels.emplace_back(action.name);
  }
  const Reaction& reaction = form.first().on[at];
  const auto listed = std::find(labels.begin() + 1, labels.end(), reaction.action);
  int chosen = reaction.action.empty()  ? 0
               : listed == labels.end() ? -1
                                        : static_cast<int>(listed - labels.begin());
  form_label("Do", "What it does on hearing the topic.");
  ImGui::SetNextItemWidth(-text_size("Once").x - px(32));
  if (combo("Do", labels, chosen))
    form.change("Do", [&](Object& object) { object.on[at].action = chosen == 0 ? "" : labels[chosen]; });
  ImGui::SameLine(0, px(8));
  bool once = reaction.once;
  if (checkbox("Once", once)) form.change("Once", [&](Object& object) { object.on[at].once = once; });
  tooltip("It stops listening after the first time.");
}

void draw_reaction(ObjectForm& form, std::size_t at) {
  const Reaction& reaction = form.first().on[at];
  const float padding = 6;
  const Panel card(
      "reaction",
      {0, 3 * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y + 2 * px(padding)},
      color::card, padding, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  form_label("On", "The topic that it listens for.");
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - px(4));
  const auto topic = form.form.line("On", reaction.topic, "a topic",
                                    suggest_topics(form.context.editor, editor::TopicUse::hear));
  if (topic && !topic->empty()) form.amend("On", [&](Object& object) { object.on[at].topic = *topic; });
  ImGui::SameLine(0, px(4));
  if (icon_button(icon::close, "Remove this reaction")) {
    form.context.later = [&form, at] {
      form.change("Reactions",
                  [at](Object& object) { object.on.erase(object.on.begin() + static_cast<int>(at)); });
    };
  }
  draw_action(form, at);
  form_label("Say", "A line for the crawl, shown before the action.");
  if (const auto say = form.form.line("Say", reaction.say, "nothing")) {
    form.amend("Say", [&](Object& object) { object.on[at].say = *say; });
  }
}

void draw_reactions(ObjectForm& form) {
  section("Reactions");
  const std::size_t count = form.mixed(&Object::on) ? 0 : form.first().on.size();
  if (form.mixed(&Object::on))
    wrapped_text("These objects react in various ways.", color::faint, Font::small);
  for (std::size_t i = 0; i < std::min(count, most_listed_reactions); ++i) {
    ImGui::PushID(static_cast<int>(i));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(6));
    draw_reaction(form, i);
    ImGui::PopStyleVar();
    ImGui::PopID();
  }
  if (count > most_listed_reactions) text("and more", color::faint, Font::small);
  if (button("Add a reaction", Look::normal, icon::plus, -1)) {
    const auto known = complete_topic(form.context.editor.index(), "", editor::TopicUse::hear, 1);
    form.change("Reactions", [&](Object& object) { object.on.push_back({.topic = known.front()}); });
  }
  tooltip("Listens for a topic. Dragging a wire to this object does the same.");
}

}  // namespace

void draw_wiring_fields(ObjectForm& form) {
  section("Links");
  if (form.all([](const Type& type) { return type.can_fire; })) draw_published(form, nullptr);
  for (const FieldDefinition& field : form.first().type->fields) {
    if (field.kind == FieldKind::topic && form.shows(field)) draw_published(form, &field);
  }
  if (const std::optional<editor::Part> part = form.only()) {
    const editor::LevelIndex& index = form.context.editor.index();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, px(2)});
    draw_links(form.context, links_from(index, *part, most_listed_links + 1), true);
    draw_links(form.context, links_to(index, *part, most_listed_links + 1), false);
    ImGui::PopStyleVar();
  }
  draw_reactions(form);
}

}  // namespace waydown::ui
