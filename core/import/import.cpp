#include "core/import/import.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/import/convert/conversion.hpp"
#include "core/level/campaign.hpp"
#include "core/level/validate.hpp"

namespace waydown::import {
namespace {

void note_what_is_left(const Dungeon& dungeon, Notes& notes) {
  if (!dungeon.has_goal)
    notes.add_problem(Severity::warning, "No exit was found; place a way down so that the level can be won");
  constexpr std::size_t most_listed = 20;
  const std::vector<Problem> problems = validate(dungeon.level);
  for (std::size_t i = 0; i < problems.size() && i < most_listed; ++i) {
    notes.add_problem(problems[i].severity, problems[i].message);
  }
  if (problems.size() > most_listed) {
    notes.add(
        fmt::format("The editor's Problems panel lists {} more", with_commas(problems.size() - most_listed)));
  }
  for (const Assumption& assumption : dungeon.assumptions) notes.add("It is assumed " + assumption.text);
}

void note_the_whole(Job& job) {
  Notes& notes = job.notes;
  notes.begin_level("");
  const auto holds_keys = [&](const Guess& guess) {
    const TypeRef* type = guess.kind == NameKind::object_class ? job.side.types.find(guess.meaning) : nullptr;
    return type != nullptr && is_key(**type);
  };
  const std::vector<Guess> guesses = job.guesser.guesses();
  if (job.source.levels.size() > 1) {
    notes.add("The world map is not carried over: the campaign has the levels in file order");
    if (std::ranges::any_of(guesses, holds_keys))
      notes.add("Keys are not carried from one level to the next, so each lock needs a key in its own level");
  }
  for (const auto& [kind, name] : job.guesser.unused_answers()) {
    std::vector<std::string_view> names;
    for (const Guess& guess : guesses) {
      if (guess.kind == kind) names.emplace_back(guess.name);
    }
    const std::string meant = nearest_name(name, names);
    notes.add(fmt::format("Nothing matches '{}' under {} in the map{}", name, section_of(kind),
                          meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant)));
  }
}

/// Notes on the whole import come first, then each level's.
void sort_notes(std::vector<Note>& notes, const Source& source) {
  std::unordered_map<std::string_view, std::size_t> order = {{"", 0}};
  for (const SourceLevel& level : source.levels) order.emplace(level.name, order.size());
  std::ranges::stable_sort(notes, {}, [&](const Note& note) { return order.at(note.level); });
}

}  // namespace

Result<Import> convert(const Source& source, const SideFile& side) {
  Import import{.name = to_utf8(source.file.stem()), .mapping = side.mapping};
  import.stem = slug_of(import.name, "import");
  Job job(source, side, Purpose::import);
  try {
    for (std::size_t i = 0; i < source.levels.size(); ++i) {
      job.notes.begin_level(source.levels[i].name);
      Dungeon dungeon = convert_maps(job, {i});
      note_what_is_left(dungeon, job.notes);
      const Path& names_types = dungeon.level.types == side.types ? side.path : source.levels[i].file;
      const std::string number = source.levels.size() > 1 ? fmt::format("{:02}-", i + 1) : "";
      import.levels.push_back({number + slug_of(source.levels[i].name, "level") + ".level.json",
                               std::move(dungeon.level), names_types});
    }
  } catch (Error& error) {
    if (error.file.empty()) error.file = to_utf8(source.file);
    return fail(std::move(error));
  }
  note_the_whole(job);
  import.guesses = job.guesser.guesses();
  import.notes = source.notes;
  for (Note& note : job.notes.take()) import.notes.push_back(std::move(note));
  sort_notes(import.notes, source);
  return import;
}

}  // namespace waydown::import
