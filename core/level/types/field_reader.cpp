#include <algorithm>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/level/types/definition_keys.hpp"
#include "core/level/types/type.hpp"
#include "core/level/types/type_file.hpp"

namespace waydown {
namespace {

/// Letters as people type them: in any case, with spaces or commas between.
std::string read_letters(JsonValue value) {
  std::string letters;
  for (const char c : value.string()) {
    if (c == ' ' || c == ',' || c == '\t' || c == '\r' || c == '\n') continue;
    letters += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return letters;
}

FieldValue plain_default(const FieldDefinition& field) {
  switch (field.kind) {
    case FieldKind::flag: return 0;
    case FieldKind::number: return std::clamp(0, field.least, field.most);
    case FieldKind::lines: return std::vector<std::string>();
    case FieldKind::choice: return field.choices.front();
    default: return std::string();
  }
}

void read_choices(JsonValue definition, FieldDefinition& field) {
  read_key(definition, "choices", field.choices);
  if (field.choices.empty()) definition.refuse("a field of kind choice needs a list of choices");
  for (const std::string& choice : field.choices) {
    if (choice.empty() || choice != lower_case(trim(choice)) ||
        std::ranges::count(field.choices, choice) > 1) {
      definition.at("choices").refuse("each choice must be a different word, in lower case");
    }
    field.choice_labels.push_back(title_of(choice));
  }
  read_key(definition, "choice_labels", field.choice_labels);
  if (field.choice_labels.size() != field.choices.size()) {
    definition.at("choice_labels").refuse("there must be one label for each choice");
  }
}

}  // namespace

FieldValue read_field_value(const FieldDefinition& field, JsonValue value) {
  switch (field.kind) {
    case FieldKind::flag: return value.boolean() ? 1 : 0;
    case FieldKind::number: return value.integer();
    case FieldKind::direction:
    case FieldKind::route: return read_letters(value);
    case FieldKind::choice:
      return field
          .choices[value.choice(std::vector<std::string_view>(field.choices.begin(), field.choices.end()))];
    case FieldKind::lines: {
      std::vector<std::string> lines;
      for (const JsonValue line : one_or_more(value)) lines.push_back(line.string());
      return lines;
    }
    default: return value.string();
  }
}

FieldDefinition read_field(JsonValue definition) {
  refuse_other_keys(definition, field_keys);
  FieldDefinition field{.name = definition.at("name").string(),
                        .kind = static_cast<FieldKind>(definition.at("kind").choice(field_kind_names))};
  field.label = title_of(field.name);
  field.topic_word = field.name;
  if (const auto since = definition.find("since")) field.since = since->integer(1, 2);
  read_key(definition, "min", field.least);
  read_key(definition, "max", field.most);
  if (field.most < field.least) definition.at("max").refuse("max is below min, which is 0 unless given");
  if (field.kind == FieldKind::choice) read_choices(definition, field);
  read_key(definition, "points_to", field.points_to);
  read_key(definition, "not_empty", field.not_empty);
  read_key(definition, "label", field.label);
  read_key(definition, "help", field.help);
  read_key(definition, "empty_means", field.empty_means);
  read_key(definition, "topic_word", field.topic_word);
  read_key(definition, "unpublished", field.unpublished);
  read_key(definition, "undoes", field.undoes);
  read_key(definition, "counts_wires", field.counts_wires);
  read_key(definition, "wire_label", field.wire_label);
  read_key(definition, "usual_item", field.usual_item);
  read_key(definition, "import", field.import_words);
  const auto fallback = definition.find("default");
  field.fallback = fallback ? read_field_value(field, *fallback) : plain_default(field);
  if (const auto placed = definition.find("when_placed"))
    field.when_placed = read_field_value(field, *placed);
  if (const auto repeated = definition.find("when_repeated"))
    field.when_repeated = read_field_value(field, *repeated);
  return field;
}

}  // namespace waydown
