#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"
#include "core/level/level.hpp"
#include "core/trace/findings.hpp"

namespace waydown::editor {

/// The findings that a game's authors have accepted as intended, kept in a file beside the game.
class AcceptedFindings {
 public:
  static constexpr std::string_view file_name = "waydown-accepted.json";

  /// The file in the trace's folder, or else in the current one. If neither exists, the first.
  static Path file_for(const Path& trace_folder);
  /// A missing file accepts nothing.
  static Result<AcceptedFindings> load(const Path& file);

  /// Empty for a finding that is not accepted.
  std::string_view reason_for(std::string_view id) const;
  /// An empty reason takes the acceptance back.
  void set(const trace::Finding& finding, std::string_view reason);
  std::string text() const;

  const std::vector<Error>& warnings() const { return warnings_; }
  bool had_comments() const { return had_comments_; }

 private:
  struct Entry {
    std::string id;
    std::string site;  ///< only for the reader of the file
    std::string reason;
    UnknownFields unknown;
  };

  std::vector<Entry> entries_;
  UnknownFields unknown_;
  std::vector<Error> warnings_;
  bool had_comments_ = false;
};

}  // namespace waydown::editor
