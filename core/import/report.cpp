#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/import/import.hpp"
#include "core/level/json_writer.hpp"

namespace waydown::import {
namespace {

std::string_view severity_name(const Note& note) {
  return !note.severity ? "" : note.severity == Severity::error ? "error" : "warning";
}

}  // namespace

std::string summary(const Import& import) {
  std::size_t objects = 0;
  for (const ImportedLevel& imported : import.levels) objects += imported.level.objects.size();
  return count_of(import.levels.size(), "level") + ", " + count_of(objects, "object");
}

std::string note_text(const Note& note, std::size_t most) {
  std::string text = note.text;
  for (std::size_t i = 0; i < note.subjects.size() && i < most; ++i)
    (text += i == 0 ? ": " : ", ") += note.subjects[i];
  if (note.subjects.size() > most)
    text += fmt::format(" and {} more", with_commas(note.subjects.size() - most));
  return text;
}

std::string report_text(const Import& import, std::size_t most) {
  std::string out = fmt::format("{}: {}\n", printable(import.name), summary(import));
  for (const auto& [file_name, level, names_types] : import.levels) {
    out += fmt::format("  {}  {}x{}, {}\n", printable(file_name), level.width, level.height,
                       count_of(level.objects.size(), "object"));
  }
  if (!import.guesses.empty()) out += "\nGuesses (change them with --map):\n";
  for (const Guess& guess : import.guesses) {
    out += fmt::format("  {:<8} {:<24} -> {:<10} ({}{})\n", section_of(guess.kind), printable(guess.name),
                       guess.meaning, with_commas(guess.count), guess.mapped ? ", from the map" : "");
  }
  const std::string* level = nullptr;
  for (const Note& note : import.notes) {
    if (level == nullptr || *level != note.level) {
      out += note.level.empty() ? "\nNotes:\n" : fmt::format("\nNotes on {}:\n", printable(note.level));
    }
    level = &note.level;
    out += fmt::format("  - {}{}{}\n", severity_name(note), note.severity ? ": " : "",
                       printable(note_text(note, most)));
  }
  return out;
}

std::string report_json(const Import& import, const Path& folder) {
  std::string out;
  JsonWriter json(out, JsonWriter::Layout::file);
  json.text("campaign", to_utf8(campaign_path(import, folder)));
  json.list("levels", import.levels, [&](std::string& to, const ImportedLevel& imported) {
    append_json_string(to, to_utf8(folder / to_path(imported.file_name)));
  });
  json.list("guesses", import.guesses, [](std::string& to, const Guess& guess) {
    JsonWriter item(to);
    item.text("section", section_of(guess.kind));
    item.text("name", guess.name);
    item.text("meaning", guess.meaning);
    item.flag("mapped", guess.mapped);
    item.number("count", static_cast<long long>(guess.count));
    item.close();
  });
  json.list("notes", import.notes, [](std::string& to, const Note& note) {
    JsonWriter item(to);
    item.json("level", note.level.empty() ? "null" : json_string(note.level));
    item.json("severity", note.severity ? json_string(severity_name(note)) : "null");
    item.text("text", note.text);
    item.list("subjects", note.subjects, append_json_string);
    item.close();
  });
  json.close();
  return out;
}

}  // namespace waydown::import
