#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/trace/findings.hpp"
#include "editor/model/debug/accepted.hpp"
#include "editor/model/debug/source_code.hpp"

namespace waydown::editor {

/// The findings at one moment, with their source lines and what the user has accepted.
class FindingList {
 public:
  void update(const trace::Trace& trace, trace::Cursor cursor);
  void forget();
  /// Where the game's source and its accepted findings are. Both are read anew.
  void set_folder(const Path& folder);

  /// Places in Trace::groups. The accepted ones come last.
  const std::vector<trace::Index>& groups() const { return groups_; }
  std::size_t open() const { return open_; }
  std::size_t confirmed() const { return confirmed_; }
  /// Put into words only when asked for, from its first few subscriptions.
  const trace::Finding& finding(const trace::Trace& trace, trace::Index group);
  const std::optional<Excerpt>& excerpt(const std::string& site);

  const Path& accepted_file() const { return file_; }
  const Result<AcceptedFindings>& accepted() const { return accepted_; }
  /// Saves the reason; an empty one takes the acceptance back. A file that cannot be read is left alone.
  Result<> accept(const trace::Finding& finding, std::string_view reason);

 private:
  Path folder_;
  Path file_ = AcceptedFindings::file_name;
  Result<AcceptedFindings> accepted_;
  std::optional<trace::Cursor> cursor_;
  std::vector<trace::Index> groups_;
  std::size_t open_ = 0;
  std::size_t confirmed_ = 0;
  std::map<trace::Index, trace::Finding> described_;
  SourceFiles sources_;
  std::map<std::string, std::optional<Excerpt>> excerpts_;
};

}  // namespace waydown::editor
