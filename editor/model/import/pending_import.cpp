#include "editor/model/import/pending_import.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/import/side/side_edit.hpp"
#include "editor/model/files/opening.hpp"

namespace waydown::editor {

Result<PendingImport> PendingImport::read(const Path& file) {
  auto source = import::read_source(file);
  if (!source) return fail(source.error());
  auto side = import::find_side_file(file);
  if (!side) return fail(side.error());
  PendingImport pending;
  pending.side_ = std::move(*side);
  pending.source_ = std::move(*source);
  if (const Result<> converted = pending.forget_corrections(); !converted) return fail(converted.error());
  return pending;
}

Result<> PendingImport::correct(std::size_t guess, std::string_view meaning) {
  import::Mapping mapping = result_.mapping;
  mapping[{result_.guesses[guess].kind, result_.guesses[guess].name}] = meaning;
  return convert_with(mapping);
}

Result<> PendingImport::convert_with(const import::Mapping& mapping) {
  import::SideFile corrected = side_;
  corrected.mapping = mapping;
  auto converted = import::convert(source_, corrected);
  if (!converted) return fail(converted.error());
  result_ = std::move(*converted);
  return {};
}

Result<> PendingImport::keep_corrections() const {
  import::SideEdits edits;
  for (const auto& [key, meaning] : result_.mapping) {
    const auto before = side_.mapping.find(key);
    if (before == side_.mapping.end() || before->second != meaning)
      edits.push_back({{std::string(section_of(key.first)), key.second}, json_string(meaning)});
  }
  return edits.empty() ? Result<>() : import::edit_side_file(side_.path, edits);
}

Path PendingImport::suggested_folder() const {
  std::error_code code;
  const Path first =
      std::filesystem::absolute(file(), code).parent_path() / to_path(result_.stem + "-waydown");
  Path folder = first;
  for (int number = 2; std::filesystem::exists(folder, code); ++number)
    folder = Path(first) += fmt::format("-{}", number);
  return folder.lexically_normal();
}

void write_and_open(Workspace& workspace, const import::Import& import, const Path& folder,
                    const std::function<void()>& done) {
  const auto write = [&workspace, import, folder, done](import::Overwrite overwrite) {
    if (const Result<> written = write_import(import, folder, overwrite); !written)
      return workspace.report(written.error());
    done();
    workspace.notify(Tone::success, fmt::format("Imported {}. The report is saved as {}", summary(import),
                                                to_utf8(report_path(import, folder).filename())));
    open_file(workspace, campaign_path(import, folder));
  };
  const std::vector<Path> existing = files_in_the_way(import, folder);
  if (existing.empty()) return write(import::Overwrite::no);
  workspace.ask(
      {"Replace files?",
       fmt::format("The import would replace {} in {}, such as {}.", count_of(existing.size(), "file"),
                   to_utf8(folder), to_utf8(existing[0].filename())),
       {{"Replace", [write] { write(import::Overwrite::yes); }, true}, {"Cancel"}}});
}

}  // namespace waydown::editor
