#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/model/edit/type_watcher.hpp"
#include "editor/model/file_link.hpp"

namespace waydown::editor {

class MapSession;

/// One level of what is open. Where a campaign lists a file twice, both entries share a document and a link.
struct ProjectLevel {
  std::shared_ptr<Document> document;
  std::shared_ptr<FileLink> link = std::make_shared<FileLink>();
  /// A campaign's level that could not be read keeps its place and its path, with an empty document.
  std::optional<Error> unreadable;

  Path alias;             ///< the campaign's name for the document's file, if it has another
  bool unlisted = false;  ///< the campaign's file does not name it; it stays only while it is needed

  const Path& listed_path() const { return alias.empty() ? document->path() : alias; }
  /// Whether closing it would lose something that the user did.
  bool has_edits() const;
  /// The level's name, else its file's, else "Untitled".
  std::string title() const;
};

/// The part of a campaign file that is not its levels.
struct ProjectCampaign {
  Path path;  ///< empty until it is first saved
  std::string name;
  UnknownFields unknown;
  FileLink link;
  bool unsaved = false;  ///< its name, its types or its list was edited
  TypeSet types;
};

/// What is open: one level, or a campaign and its levels. There is always a current, readable level.
class Project {
 public:
  /// A new, empty level.
  Project();
  /// One level that has no file yet.
  explicit Project(Level level);
  /// A level or a campaign.
  static Result<Project> open(const Path& file);

  Document& document() { return *levels_[current_].document; }
  const Document& document() const { return *levels_[current_].document; }
  std::size_t current() const { return current_; }
  /// Fails for a level that still cannot be read.
  Result<> show(std::size_t index);
  /// Has another try at a level that could not be read.
  void read_again(std::size_t index);

  const std::vector<ProjectLevel>& levels() const { return levels_; }
  ProjectLevel& level(std::size_t index) { return levels_[index]; }
  /// None while a single level is open.
  const std::optional<ProjectCampaign>& campaign() const { return campaign_; }
  std::optional<ProjectCampaign>& campaign() { return campaign_; }
  /// What every level inherits; empty with no campaign.
  const TypeSet& campaign_types() const;
  /// The campaign's file, else the level's. Empty when it has none yet.
  const Path& path() const;
  std::string title() const;
  bool unsaved() const;
  /// Whether the campaign's own file needs writing.
  bool campaign_unsaved() const;

  /// These make a single level into a campaign, and show the added level.
  void add_level(Level level);
  Result<> add_level(const Path& file);
  void move_level(std::size_t from, std::size_t to);
  /// Takes a level off the list; its file stays. The last readable level cannot be removed.
  bool can_remove_level(std::size_t index) const;
  void remove_level(std::size_t index);
  /// Replaces the list, as when the campaign's file was changed or recovered. The current level stays so if
  /// it is still there. With no readable level, it adds an empty one.
  void replace_levels(std::vector<ProjectLevel> levels);

  TypeWatcher types;
  /// Set while another editor's map is open in place. Its documents have no paths.
  std::shared_ptr<MapSession> map;
  Path map_file;

 private:
  void insert(ProjectLevel level);
  void settle_on_readable_level();

  std::vector<ProjectLevel> levels_;
  std::size_t current_ = 0;
  std::optional<ProjectCampaign> campaign_;
};

/// The level that File > New starts from.
Level blank_level();

/// Reads the levels of one project, and each file once however it is named.
class ProjectLevelReader {
 public:
  explicit ProjectLevelReader(TypeSet inherited, const std::vector<ProjectLevel>& open = {});
  /// On failure the result is `unreadable`.
  ProjectLevel read(const Path& file);

 private:
  TypeSet inherited_;
  std::map<Path, ProjectLevel> by_real_path_;
};

}  // namespace waydown::editor
