#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <thread>

#include "core/import/open_map.hpp"
#include "editor/model/file_link.hpp"

namespace waydown::editor {

/// A map as it was read, and how its files stood then.
struct MapReading {
  Result<std::shared_ptr<const import::OpenMap>> map;
  std::map<Path, FileStamp> stamps;

  /// Whether any of those files has changed since.
  bool is_stale() const;
};

/// `go_on` is as in import::ReadOptions. `known` are files to watch even if the reading fails before them.
MapReading read_map(const Path& file, std::vector<Path> known = {},
                    const std::function<bool(std::size_t, std::size_t)>& go_on = {});

/// Reads a map on another thread. Destroying it stops the reading, at the next map of a world.
class MapReader {
 public:
  /// `wake` is called from that thread when there is progress to show, or a result to take.
  MapReader(const Path& file, std::vector<Path> known, const std::function<void()>& wake);
  MapReader(const MapReader&) = delete;
  MapReader& operator=(const MapReader&) = delete;
  ~MapReader();

  std::size_t maps_read() const { return read_; }
  std::size_t maps_in_all() const { return in_all_; }
  bool finished() const { return finished_; }
  /// Only once it has finished.
  MapReading take() { return std::move(reading_); }

 private:
  std::atomic<std::size_t> read_ = 0;
  std::atomic<std::size_t> in_all_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> finished_ = false;
  MapReading reading_;
  std::thread worker_;
};

}  // namespace waydown::editor
