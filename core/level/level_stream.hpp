#pragma once

#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/level/fields.hpp"
#include "core/level/json_writer.hpp"

// Reading and writing a level's objects one at a time. They take several times more room as values than as
// text.
namespace waydown {

class JsonSource;

/// Writes the kept fields. One that had no effect in version 1 must not wake when its file becomes version 2,
/// so it gets "_v1" after its name.
void write_unknown(JsonWriter& json, const UnknownFields& fields, FieldNames known,
                   FieldNames known_in_first);

/// The steps of level_text().
class LevelWriter {
 public:
  /// Writes all of the level but its objects.
  LevelWriter(const Level& level, int version, std::string& out);
  void add(const Object& object);
  void close();

 private:
  JsonWriter json_;
  int version_;
};

/// Changes the `version` in what a LevelWriter wrote, and nothing else.
void relabel_version(std::string& text, int version);

/// The level_text() of read_level(), holding only one object at a time.
Result<std::string> reformat_level(const JsonSource& source, std::vector<Error>& warnings,
                                   const TypeSet& inherited = {});

}  // namespace waydown
