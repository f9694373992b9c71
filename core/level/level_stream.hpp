#pragma once

#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/level/json_writer.hpp"

// Reading and writing a level's objects one at a time. They take several times more room as values than as
// text.
namespace waydown {

class JsonSource;

/// The steps of level_text().
class LevelWriter {
 public:
  /// Writes all of the level but its objects.
  LevelWriter(const Level& level, std::string& out);
  void add(const Object& object);
  void close();

 private:
  JsonWriter json_;
};

/// The level_text() of read_level(), holding only one object at a time.
Result<std::string> reformat_level(const JsonSource& source, std::vector<Error>& warnings);

}  // namespace waydown
