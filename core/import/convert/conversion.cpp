#include "core/import/convert/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.hpp"
#include "core/import/convert/exported.hpp"
#include "core/import/words.hpp"
#include "core/level/layout.hpp"
#include "core/level/validate.hpp"

namespace waydown::import {
namespace {

int whole_tiles(double tiles) {
  constexpr double far = limits::max_coordinate / 2.0;
  return static_cast<int>(std::clamp(std::floor(tiles), -far, far));
}

/// JSON from elsewhere may nest so deep that the level around it would not open.
void require_readable(const Conversion& conversion, const Path& file, const std::string& json) {
  constexpr std::size_t depth_in_level = 3;
  if (std::ranges::count_if(json, [](char c) { return c == '[' || c == '{'; }) < 100 &&
      json.size() < (1U << 20))
    return;
  const auto read =
      canonical_json(std::string(depth_in_level, '[') + json + std::string(depth_in_level, ']'));
  if (read) return;
  throw Error{
      .kind = read.error().kind,
      .cause = fmt::format("in the fields of level '{}': {}", conversion.source.name, read.error().cause),
      .file = to_utf8(file)};
}

void note_what_is_left(const Level& level, Notes& notes) {
  if (std::ranges::count(level.objects, ObjectType::waydown, &Object::type) == 0) {
    notes.add_problem(Severity::warning, "No exit was found; place a way down so that the level can be won");
  }
  constexpr std::size_t most_listed = 20;
  const std::vector<Problem> problems = validate(level);
  for (std::size_t i = 0; i < problems.size() && i < most_listed; ++i) {
    notes.add_problem(problems[i].severity, problems[i].message);
  }
  if (problems.size() > most_listed) {
    notes.add(
        fmt::format("The editor's Problems panel lists {} more", with_commas(problems.size() - most_listed)));
  }
}

Level convert_level(Conversion conversion, const Path& file) {
  const SourceLevel& source = conversion.source;
  Level& level = conversion.level;
  level.name = source.name;
  convert_grids(conversion);
  const bool exported = is_exported(source);
  // Exported objects keep their ids, so they take them first.
  const std::unordered_set<const SourceEntity*> restored =
      exported ? restore_entities(conversion) : decltype(restored)();
  for (const SourceEntity& entity : source.entities) {
    if (!restored.contains(&entity)) convert_entity(conversion, entity);
  }
  for (const SourceEntity& entity : conversion.tile_entities) convert_entity(conversion, entity);
  wire_drafts(conversion);
  move_out_of_walls(conversion);
  bool has_start = false;
  for (Draft& draft : conversion.drafts) {
    if (draft.object.type == ObjectType::start && std::exchange(has_start, true) && !draft.exported) {
      draft.object.type = ObjectType::decor;
      conversion.notes.add("A level has one start, so the others are decor", draft.object.id);
    }
    require_readable(conversion, file, draft.object.props);
    level.objects.push_back(std::move(draft.object));
  }
  if (exported) {
    restore_level(conversion);
  } else {
    for (std::string& row : conversion.floor) level.tiles.push_back(std::move(row));
    if (!source.fields.empty()) level.unknown.push_back({"props", fields_json(source.fields)});
  }
  for (const UnknownField& field : level.unknown) require_readable(conversion, file, field.json);
  note_what_is_left(level, conversion.notes);
  return std::move(level);
}

/// Notes on the whole import come first, then each level's.
void sort_notes(std::vector<Note>& notes, const Source& source) {
  std::unordered_map<std::string_view, std::size_t> order = {{"", 0}};
  for (const SourceLevel& level : source.levels) order.emplace(level.name, order.size());
  std::ranges::stable_sort(notes, {}, [&](const Note& note) { return order.at(note.level); });
}

}  // namespace

Tile Conversion::tile_at(Point point) const {
  return {whole_tiles((point.x - source.bounds.x) / tile_size.x),
          whole_tiles((point.y - source.bounds.y) / tile_size.y)};
}

Rect Conversion::tiles_of(Box box) const {
  const Point half{tile_size.x / 2, tile_size.y / 2};
  const Tile first = tile_at({box.x + half.x, box.y + half.y});
  const Tile size = tile_at({box.x + box.w + half.x, box.y + box.h + half.y}) - first;
  const Tile centre = tile_at(box.centre());
  return {size.x > 0 ? first.x : centre.x, size.y > 0 ? first.y : centre.y, std::max(size.x, 1),
          std::max(size.y, 1)};
}

bool Conversion::paint(Rect area, char tile) {
  area = intersection(area, level.bounds());
  if (area.w == 0 || area.h == 0) return false;
  work.spend(static_cast<std::size_t>(area.w) * area.h);
  for (int y = area.y; y < area.y + area.h; ++y) std::fill_n(&floor[y][area.x], area.w, tile);
  return true;
}

std::string Conversion::new_id(const std::string& stem) {
  std::string id = stem;
  while (!ids.insert(id).second) id = fmt::format("{}-{}", stem, ++id_numbers[stem] + 1);
  return id;
}

std::string slug_of(std::string_view name, std::string_view otherwise) {
  constexpr std::size_t longest = 60;
  std::string slug;
  while (!name.empty() && slug.size() < longest) {
    const char32_t c = take_character(name);
    const bool plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    // The gap leaves out marks that are invisible or that reorder text.
    if (plain || (c >= 0xC0 && c < 0x2000) || (c >= 0x3040 && c < 0xD800)) {
      append_character(slug, c);
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? std::string(otherwise) : lower_case(slug);
}

std::string color_from_name(std::string_view name) {
  std::string color;
  const Words words(name);
  for (const std::string& word : words.all()) {
    if (word != "key") (color += color.empty() ? "" : " ") += word;
  }
  // "KeyA" reads better whole than as "a".
  return color.empty()                               ? Object().color
         : color.size() < 3 || name.starts_with('#') ? std::string(name)
                                                     : color;
}

Result<Import> convert(const Source& source, const Mapping& mapping) {
  Import import{.name = to_utf8(source.file.stem()), .mapping = mapping};
  import.stem = slug_of(import.name, "import");
  Guesser guesser(mapping);
  Notes notes;
  Allowance tiles(source.file, limits::max_import_cells, "tiles in all its levels");
  Allowance work(source.file, limits::max_room_tiles, "steps of painting and searching");
  try {
    for (const SourceLevel& level : source.levels) {
      notes.begin_level(level.name);
      const std::string number =
          source.levels.size() > 1 ? fmt::format("{:02}-", import.levels.size() + 1) : "";
      import.levels.push_back({number + slug_of(level.name, "level") + ".level.json",
                               convert_level({level, guesser, notes, tiles, work}, source.file)});
    }
  } catch (Error& error) {
    if (error.file.empty()) error.file = to_utf8(source.file);
    return fail(std::move(error));
  }
  notes.begin_level("");
  const auto finds_keys = [](const Guess& guess) { return guess.meaning == "key"; };
  if (source.levels.size() > 1 && std::ranges::any_of(guesser.guesses(), finds_keys)) {
    notes.add("Keys are not carried from one level to the next, so each lock needs a key in its own level");
  }
  guesser.note_unused_answers(notes);
  import.guesses = guesser.guesses();
  import.notes = source.notes;
  for (Note& note : notes.take()) import.notes.push_back(std::move(note));
  sort_notes(import.notes, source);
  return import;
}

}  // namespace waydown::import
