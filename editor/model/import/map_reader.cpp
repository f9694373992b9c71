#include "editor/model/import/map_reader.hpp"

#include <algorithm>
#include <chrono>

#include "core/base/system.hpp"

namespace waydown::editor {
namespace {

/// Unlike stamp_of(), it also tells when a file comes or goes in a folder.
FileStamp input_stamp(const Path& path) {
  std::error_code ignored;
  return {system::time_written(path).value_or(std::filesystem::file_time_type::min()),
          std::filesystem::file_size(path, ignored)};
}

}  // namespace

bool MapReading::is_stale() const {
  return std::ranges::any_of(stamps,
                             [](const auto& entry) { return input_stamp(entry.first) != entry.second; });
}

MapReading read_map(const Path& file, std::vector<Path> known,
                    const std::function<bool(std::size_t, std::size_t)>& go_on) {
  using Clock = std::filesystem::file_time_type::clock;
  MapReading reading;
  known.push_back(file);
  std::ranges::copy(import::side_file_places(file), std::back_inserter(known));
  for (const Path& path : known) reading.stamps[path] = input_stamp(path);
  // A file system's clock may lag by a tick.
  const auto began = Clock::now() - std::chrono::milliseconds(20);
  reading.map = import::open_map(file, {.pictures = true, .go_on = go_on}).map([](import::OpenMap opened) {
    return std::make_shared<const import::OpenMap>(std::move(opened));
  });
  const std::vector<Path> inputs =
      reading.map ? (*reading.map)->inputs : std::vector{to_path(reading.map.error().file)};
  for (const Path& path : inputs) {
    const FileStamp stamp = input_stamp(path);
    // One that was written meanwhile may have been read before that, so it gets a stamp that never matches.
    reading.stamps.try_emplace(path, stamp.time >= began && stamp.time <= Clock::now() ? FileStamp() : stamp);
  }
  return reading;
}

MapReader::MapReader(const Path& file, std::vector<Path> known, const std::function<void()>& wake)
    : worker_([this, file, known = std::move(known), wake] {
        reading_ = read_map(file, known, [&](std::size_t done, std::size_t maps) {
          read_ = done;
          in_all_ = maps;
          if (wake) wake();
          return !cancelled_;
        });
        finished_ = true;
        if (wake) wake();
      }) {}

MapReader::~MapReader() {
  cancelled_ = true;
  worker_.join();
}

}  // namespace waydown::editor
