#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/import/map_reader.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// Another editor's map, open in place. The project has a document for each dungeon, with no path, so that
/// nothing can be saved over the map. An edit to one becomes an entry in the side file, or is taken back.
class MapSession {
 public:
  /// `reading` has a map.
  static Project project_of(MapReading reading);

  const import::OpenMap& map() const { return *map_; }
  const import::Dungeon& dungeon(const Project& project) const { return map_->dungeons[project.current()]; }
  /// Why the documents still show an earlier state of the files.
  const std::optional<Error>& error() const { return error_; }
  /// Null unless the map is being read again.
  const MapReader* reader() const { return reader_.get(); }

  /// Starts to read the map again if one of its files has changed, and says whether it did.
  bool follow_disk();
  /// Call it each frame: it takes up a finished reading, and writes the user's edits.
  void update(Workspace& workspace);

  /// Writes to the side file.
  void change(Workspace& workspace, const import::SideEdits& edits);
  bool can_undo() const { return !changes_.empty(); }
  void undo(Workspace& workspace);

  /// Called from another thread when update() has something to take.
  std::function<void()> wake;

 private:
  struct Change {
    Path file;
    std::string before;  ///< empty if there was no file
    std::string after;
  };

  void read_again();
  void show(Project& project);
  void write_edits(Workspace& workspace);

  std::shared_ptr<const import::OpenMap> map_;
  MapReading latest_;
  std::optional<Error> error_;
  std::vector<Level> written_;  ///< for each document, the level that the side file accounts for
  std::vector<Change> changes_;
  std::unique_ptr<MapReader> reader_;
};

}  // namespace waydown::editor
