#include <functional>

#include "core/import/import.hpp"
#include "core/level/campaign.hpp"
#include "core/level/read_back.hpp"

namespace waydown::import {
namespace {

struct OutputFile {
  Path path;
  std::function<std::string()> text;
};

Level level_in(const Path& folder, const ImportedLevel& imported) {
  Level level = imported.level;
  for (TypeSource& types : level.types.sources) {
    if (!types.path.empty())
      types.path =
          relative_path(folder / to_path(imported.file_name), resolve_path(imported.names_types, types.path));
  }
  return level;
}

/// The campaign comes last, so that it never names a level that a failure left unwritten.
std::vector<OutputFile> output_files(const Import& import, const Path& folder) {
  std::vector<OutputFile> files;
  Campaign campaign{.name = import.name};
  for (const ImportedLevel& imported : import.levels) {
    files.push_back(
        {folder / to_path(imported.file_name), [&] { return level_text(level_in(folder, imported)); }});
    campaign.levels.push_back(imported.file_name);
  }
  files.push_back({report_path(import, folder), [&] { return report_text(import, SIZE_MAX); }});
  if (!import.mapping.empty()) {
    files.push_back(
        {folder / to_path(import.stem + ".import-map.json"), [&] { return mapping_text(import.mapping); }});
  }
  files.push_back({campaign_path(import, folder), [campaign] { return campaign_text(campaign); }});
  return files;
}

Result<> may_replace(const Path& file, Overwrite overwrite) {
  if (overwrite == Overwrite::no) {
    return fail(
        {.kind = "exists", .cause = "it exists already, so nothing was written", .file = to_utf8(file)});
  }
  // Saving follows a link, which could lead out of the folder.
  if (std::error_code code; !std::filesystem::is_regular_file(std::filesystem::symlink_status(file, code))) {
    return fail(
        {.kind = "io", .cause = "it is not a plain file, so nothing was written", .file = to_utf8(file)});
  }
  const auto loaded = load_levels(file);
  if (!loaded && loaded.error().kind == "version") return fail(loaded.error());
  return {};
}

}  // namespace

Path campaign_path(const Import& import, const Path& folder) {
  return folder / to_path(import.stem + ".campaign.json");
}

Path report_path(const Import& import, const Path& folder) {
  return folder / to_path(import.stem + ".import-report.txt");
}

std::vector<Path> files_in_the_way(const Import& import, const Path& folder) {
  std::vector<Path> existing;
  for (const OutputFile& file : output_files(import, folder)) {
    std::error_code code;
    if (std::filesystem::exists(std::filesystem::symlink_status(file.path, code)))
      existing.push_back(file.path);
  }
  return existing;
}

Result<> write_import(const Import& import, const Path& folder, Overwrite overwrite) {
  for (const Path& file : files_in_the_way(import, folder)) {
    if (Result<> allowed = may_replace(file, overwrite); !allowed) return allowed;
  }
  for (const ImportedLevel& imported : import.levels) {
    // The folder may not be there yet, so types files are looked for from where they were named.
    Result<std::string> text = readable_text(imported.level, imported.names_types);
    if (!text) text.error().file = to_utf8(folder / to_path(imported.file_name));
    if (!text) return fail(text.error());
  }
  std::error_code code;
  std::filesystem::create_directories(folder, code);
  if (code)
    return fail(
        {.kind = "io", .cause = "cannot make the folder: " + code.message(), .file = to_utf8(folder)});
  for (const OutputFile& file : output_files(import, folder)) {
    if (Result<> saved = save_file(file.path, file.text()); !saved) return saved;
  }
  return {};
}

}  // namespace waydown::import
