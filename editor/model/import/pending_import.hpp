#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "core/import/import.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// Another editor's file, converted in memory while the user checks the guesses.
class PendingImport {
 public:
  static Result<PendingImport> read(const Path& file);

  const import::Import& result() const { return result_; }
  const Path& file() const { return source_.file; }
  /// Converts again with one guess changed. On failure nothing changes.
  Result<> correct(std::size_t guess, std::string_view meaning);
  Result<> forget_corrections() { return convert_with(side_.mapping); }
  bool corrected() const { return result_.mapping != side_.mapping; }
  /// Writes the corrections into the map's side file, where the next import finds them.
  Result<> keep_corrections() const;
  const TypeSet& types() const { return side_.types; }

  /// A folder beside the file that does not exist yet.
  Path suggested_folder() const;

 private:
  Result<> convert_with(const import::Mapping& mapping);

  import::Source source_;
  import::SideFile side_;
  import::Import result_;
};

/// Writes the import and opens its campaign, asking first if that would replace files.
/// `done` runs once it is written; a failure is shown as a notice.
void write_and_open(Workspace& workspace, const import::Import& import, const Path& folder,
                    const std::function<void()>& done);

}  // namespace waydown::editor
