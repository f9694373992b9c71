#include "core/level/checks/checks.hpp"
#include "core/level/checks/fixes.hpp"
#include "core/level/types/type.hpp"

namespace waydown::checks {
namespace {

/// Reports a topic of the game's own, and gives one to use in its place.
template <class Fix>
void check_own_topic(Survey& survey, const Object& object, const std::string& topic, Fix fix) {
  if (!is_game_topic(topic)) return;
  const std::string own = "level" + topic.substr(topic.find('.'));
  const std::string message = fmt::format(
      "{} publishes '{}', but topics that begin with 'game.' are the game's own", label(object), topic);
  survey.error("game-topic", object, message).fix = fix("Change to " + own, own);
}

void check_number(Survey& survey, std::size_t index, const FieldDefinition& field, int number) {
  const int allowed = std::clamp(number, field.least, field.most);
  if (number == allowed) return;
  const Object& object = survey.level.objects[index];
  const std::string message = fmt::format("{} has a {} {} {}", label(object), field.name,
                                          number < allowed ? "below" : "above", allowed);
  survey.error("bad-" + field.name, object, message).fix =
      field_fix(fmt::format("Set it to {}", allowed), index, field, allowed);
}

void check_text(Survey& survey, std::size_t index, const FieldDefinition& field, const std::string& text) {
  const Object& object = survey.level.objects[index];
  const auto offer_default = [&](Problem& problem) {
    const FieldValue& value = field.when_placed ? *field.when_placed : field.fallback;
    const auto& shown = std::get<std::string>(value);
    if (!shown.empty() && shown != text) problem.fix = field_fix("Make it " + shown, index, field, value);
  };
  if (text.empty()) {
    if (!field.not_empty) return;
    const bool left_out = std::get<std::string>(field.fallback).empty();
    offer_default(survey.error("empty-" + field.name, object,
                               left_out ? fmt::format("{} needs a value for '{}'", label(object), field.name)
                                        : fmt::format("{} has an empty {}", label(object), field.name)));
  } else if (field.kind == FieldKind::direction && number_of(object, field) == 0) {
    offer_default(
        survey.error("bad-" + field.name, object,
                     fmt::format("{} has a {} other than U, D, L or R", label(object), field.name)));
  } else if (field.kind == FieldKind::route &&
             text.find_first_not_of(direction_letters) != std::string::npos) {
    std::string route = text;
    std::erase_if(route, [](char c) { return direction_letters.find(c) == std::string_view::npos; });
    const std::string message =
        fmt::format("{} has a {} with letters other than U, D, L, R and W", label(object), field.name);
    survey.error("bad-" + field.name, object, message).fix =
        field_fix("Remove the other letters", index, field, route);
  } else if (field.kind == FieldKind::topic) {
    check_own_topic(survey, object, text, [&](const std::string& title, const std::string& own) {
      return field_fix(title, index, field, own);
    });
  }
}

void check_values(Survey& survey, std::size_t i) {
  const Object& object = survey.level.objects[i];
  check_own_topic(survey, object, object.publishes, [&](const std::string& title, const std::string& own) {
    return set_fix(title, i, &Object::publishes, own);
  });
  for (const FieldDefinition& field : object.type->fields) {
    const FieldValue& value = object.value(field);
    if (field.kind == FieldKind::number) check_number(survey, i, field, std::get<int>(value));
    if (const auto* text = std::get_if<std::string>(&value)) check_text(survey, i, field, *text);
  }
}

}  // namespace

ObjectCheck values(Survey& survey) {
  if (survey.level.health < 1) {
    survey.error("bad-health", survey.level, "the level has a health below 1").fix = {
        "Set it to 1", [](Level& level) { level.health = 1; }};
  }
  return {[&survey](std::size_t i) { check_values(survey, i); }};
}

}  // namespace waydown::checks
