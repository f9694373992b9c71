#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/import/side/side_file.hpp"
#include "core/import/source.hpp"
#include "core/level/level.hpp"

// An import is read_source(), then convert(), which may be repeated with corrections, then write_import().
namespace waydown::import {

struct ImportedLevel {
  std::string file_name;  ///< with no folder
  Level level;
  Path names_types;  ///< the file to which the paths of its types files are relative
};

struct Import {
  std::string name;
  std::string stem;  ///< safe in a file's name
  std::vector<ImportedLevel> levels;
  std::vector<Guess> guesses;
  std::vector<Note> notes;  ///< what was changed or could not be carried over, and what is left to mend
  Mapping mapping;
};

/// Each map becomes a level of its own.
Result<Import> convert(const Source& source, const SideFile& side = {});

/// "3 levels, 21 objects"
std::string summary(const Import& import);
/// The note with at most `most` of its subjects.
std::string note_text(const Note& note, std::size_t most);
/// Safe for a terminal. Each note lists at most `most` subjects.
std::string report_text(const Import& import, std::size_t most);
std::string report_json(const Import& import, const Path& folder);

Path campaign_path(const Import& import, const Path& folder);
Path report_path(const Import& import, const Path& folder);
/// The files that write_import() would replace.
std::vector<Path> files_in_the_way(const Import& import, const Path& folder);

enum class Overwrite { no, yes };
/// Writes the levels, their campaign, the report, and the mapping if there is one. If it may not replace one
/// of them, it writes nothing, and the error's kind is "exists".
Result<> write_import(const Import& import, const Path& folder, Overwrite overwrite);

}  // namespace waydown::import
