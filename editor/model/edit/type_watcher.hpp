#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "editor/model/edit/own_types.hpp"
#include "editor/model/file_link.hpp"

namespace waydown::editor {

class Document;
class Project;
struct ProjectLevel;

/// Keeps a project's levels on the types that their files define now. A change of types is no undo step, and
/// a level that undo brings back gets them too, so that nothing is played or proved by rules that are gone.
class TypeWatcher {
 public:
  /// Once a frame. It reads no file unless a level's list of types has changed. True if anything did change.
  bool follow(Project& project);
  /// The same, after a look at the files.
  bool look_at_files(Project& project);

  /// Why this level still has the last good types.
  const Error* mistake(const Document& document) const;

 private:
  struct Known {
    std::uint64_t revision = 0;
    TypesHome home;
    std::vector<TypeSource> sources;
    Result<TypeSet> types;
    std::optional<Error> mistake;
  };

  bool follow(const ProjectLevel& level, const TypeSet& inherited);

  std::map<std::string, std::optional<FileStamp>> stamps_;
  std::map<std::uint64_t, Known> known_;  ///< by the document's identity
  std::optional<Error> campaign_mistake_;
};

TypesHome types_home(const Project& project);
/// Gives the campaign these types, unless they cannot be read or a level needs one that would go.
Result<> set_campaign_types(Project& project, const std::vector<TypeSource>& sources);

}  // namespace waydown::editor
