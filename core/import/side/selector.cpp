#include "core/import/side/selector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/import/words.hpp"
#include "core/level/limits.hpp"

namespace waydown::import {
namespace {

constexpr auto built_in_fields =
    std::to_array<std::string_view>({"@class", "@name", "@id", "@layer", "@group", "@map", "@tile", "@tag"});
constexpr std::size_t no_place = std::string_view::npos;

std::size_t find_unescaped(std::string_view text, char wanted) {
  for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == wanted) return i;
  }
  return no_place;
}

std::vector<std::string_view> split_unescaped(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = find_unescaped(text, separator)) != no_place; text.remove_prefix(at + 1))
    parts.push_back(text.substr(0, at));
  parts.push_back(text);
  return parts;
}

std::string unescaped(std::string_view text) {
  text = trim(text);
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i)
    plain += text[i] == '\\' && i + 1 < text.size() ? text[++i] : text[i];
  return plain;
}

Selector::Term term_of(std::string_view field, std::string_view values, bool negated = false) {
  Selector::Term term{.field = lower_case(unescaped(field)), .negated = negated};
  for (const std::string_view value : split_unescaped(values, '|'))
    term.values.push_back(comparable(unescaped(value)));
  return term;
}

void add_terms(Selector& selector, std::string_view part) {
  if (const std::size_t equals = find_unescaped(part, '='); equals != no_place) {
    const bool negated = equals > 0 && part[equals - 1] == '!';
    return selector.terms.push_back(
        term_of(part.substr(0, equals - (negated ? 1 : 0)), part.substr(equals + 1), negated));
  }
  if (const std::size_t slash = find_unescaped(part, '/'); slash != no_place) {
    selector.terms.push_back(term_of("@map", part.substr(0, slash)));
    part.remove_prefix(slash + 1);
  }
  const std::size_t sign = find_unescaped(part, '#');
  if (const std::string_view name = trim(part.substr(0, sign)); !name.empty())
    selector.terms.push_back(term_of("", name));
  if (sign != no_place) selector.terms.push_back(term_of("@id", part.substr(sign + 1)));
}

bool holds(const Selector::Term& term, const Subject& subject) {
  std::vector<std::string> found = subject.values(term.field);
  if (found.empty()) found.emplace_back();  // so that "key=" picks what has no key
  return term.negated != std::ranges::any_of(found, [&](const std::string& value) {
           return std::ranges::count(term.values, comparable(value)) > 0;
         });
}

}  // namespace

std::string comparable(std::string_view value) {
  // Of LDtk's ids, a part such as "12e45678" is no number.
  const auto number = value.find_first_of("eE") == no_place ? parse_number(value) : std::nullopt;
  return number ? fmt::format("{}", *number) : lower_case(trim(value));
}

std::string escaped(std::string_view name) {
  std::string text;
  for (const char c : name) {
    if (std::string_view("\\,|=#/!").find(c) != no_place) text += '\\';
    text += c;
  }
  return text;
}

Result<Selector> parse_selector(std::string_view text) {
  const auto refuse = [&](const std::string& cause) {
    return fail({.kind = "format", .cause = fmt::format("in the selector '{}': {}", text, cause)});
  };
  Selector selector{std::string(text)};
  for (const std::string_view part : split_unescaped(text, ',')) {
    const std::size_t before = selector.terms.size();
    add_terms(selector, part);
    if (selector.terms.size() == before) return refuse("a term is empty; write NAME, FIELD=VALUE or #ID");
  }
  for (const Selector::Term& term : selector.terms) {
    if (!term.field.starts_with('@') || std::ranges::count(built_in_fields, term.field) > 0) continue;
    return refuse(term.field + " is none of @class, @name, @id, @layer, @group, @map, @tile and @tag");
  }
  return selector;
}

std::vector<std::string> Subject::values(std::string_view field) const {
  if (field.empty()) {
    std::vector<std::string> names = entity->tags;
    names.insert(names.end(), {entity->kind, entity->name, entity->layer});
    return names;
  }
  if (field == "@class") return {entity->kind};
  if (field == "@name") return {entity->name};
  if (field == "@id") return {reference, entity->reference};
  if (field == "@layer") return {entity->layer};
  if (field == "@group") return {entity->group};
  if (field == "@map") return {std::string(map)};
  if (field == "@tile") return {entity->tile};
  if (field == "@tag") return entity->tags;
  std::vector<std::string> found;
  for (const SourceField& own : fields) {
    if (own.name.size() != field.size() || !contains_any_case(own.name, field)) continue;
    found.insert(found.end(), own.references.begin(), own.references.end());
    for (const std::string& text : own.texts) {
      found.push_back(text);
      if (text.find(',') != no_place) std::ranges::move(split(text, ','), std::back_inserter(found));
    }
  }
  return found;
}

bool matches(const Selector& selector, const Subject& subject) {
  return std::ranges::all_of(selector.terms,
                             [&](const Selector::Term& term) { return holds(term, subject); });
}

std::vector<std::string> fields_named_in(std::string_view text) {
  std::vector<std::string> names;
  for (std::size_t open = 0; (open = text.find('{')) != no_place;) {
    const std::size_t close = text.find('}', open);
    if (close == no_place) break;
    names.emplace_back(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close);
  }
  return names;
}

std::string filled_in(std::string_view text, const Subject& owner) {
  std::string filled;
  for (const std::string& name : fields_named_in(text)) {
    const std::vector<std::string> values =
        name.empty() ? std::vector<std::string>() : owner.values(lower_case(name));
    const std::size_t open = text.find('{');
    // Braces that name no field are the user's own text.
    filled += values.empty() ? std::string(text.substr(0, open + name.size() + 2))
                             : std::string(text.substr(0, open)) + values[0];
    text.remove_prefix(open + name.size() + 2);
  }
  return filled += text;
}

Selector filled_in(const Selector& selector, const Subject& owner) {
  Selector filled = selector;
  for (Selector::Term& term : filled.terms) {
    for (const std::string& value : std::exchange(term.values, {})) {
      if (const auto names = fields_named_in(value);
          names.size() != 1 || names[0].size() + 2 != value.size()) {
        term.values.push_back(comparable(filled_in(value, owner)));
        continue;
      }
      for (const std::string& own : owner.values(value.substr(1, value.size() - 2))) {
        // An empty field links to nothing, but two objects in no group are in the same one.
        if (!own.empty() || value == "{@group}") term.values.push_back(comparable(own));
      }
    }
  }
  return filled;
}

Result<Place> parse_place(std::string_view text) {
  Place place{std::string(text)};
  const std::size_t slash = find_unescaped(text, '/');
  const std::vector<std::string> pair = split(slash == no_place ? text : text.substr(slash + 1), ',');
  const auto coordinate = [&](std::size_t i) {
    const auto number = pair.size() == 2 ? parse_number(pair[i]) : std::nullopt;
    const bool whole =
        number && *number == std::floor(*number) && std::abs(*number) <= limits::max_coordinate;
    return whole ? std::optional(static_cast<int>(*number)) : std::nullopt;
  };
  if (coordinate(0) && coordinate(1)) {
    place.tile = {*coordinate(0), *coordinate(1)};
    if (slash != no_place) place.map = comparable(unescaped(text.substr(0, slash)));
    return place;
  }
  return parse_selector(text).map([&](const Selector& selector) {
    place.objects = selector;
    for (const Selector::Term& term : selector.terms) {
      if (term.field == "@map" && !term.negated && term.values.size() == 1) place.map = term.values[0];
    }
    return place;
  });
}

}  // namespace waydown::import
