#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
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

  /// Fills in `accepted`, if the finding is here under its id or the one that version 1 gave it.
  void look_up(const trace::Trace& trace, trace::Finding& finding) const;
  bool accepts(const trace::Trace& trace, const trace::Group& group) const {
    return find(trace, group) != nullptr;
  }
  /// An empty reason takes the acceptance back.
  void set(const trace::Finding& finding, std::string_view reason);
  std::string text() const;

  const std::vector<Error>& warnings() const { return warnings_; }
  bool had_comments() const { return had_comments_; }

 private:
  struct Entry {
    std::string id;
    std::string site;  ///< for the reader of the file, and to know the bundle that an old id was made from
    std::string reason;
    UnknownFields unknown;
  };

  const Entry* find(const trace::Trace& trace, const trace::Group& group) const;
  const Entry* find(const std::string& id) const;
  void index();

  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> places_;  ///< by id
  std::set<std::string> bundles_;                        ///< the sites' files that have a hash in their names
  UnknownFields unknown_;
  std::vector<Error> warnings_;
  bool had_comments_ = false;
};

}  // namespace waydown::editor
