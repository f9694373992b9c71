#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"
#include "core/base/result.hpp"
#include "core/level/fields.hpp"
#include "core/level/level.hpp"

namespace waydown {

class JsonSource;

inline constexpr std::string_view level_format = "waydown-level";

/// A level as it was read. It may still fail validation.
struct LevelFile {
  Level level;
  /// The first unknown fields, with their lines. validate() reports these too, so show one or the other.
  std::vector<Error> warnings;
  bool had_comments = false;  ///< a save drops them
};

/// `file` is the name for errors, and types files are found relative to it. `inherited` are its campaign's
/// types. A newer `version` is an error of kind "version": never save over that file.
Result<LevelFile> parse_level(std::string bytes, std::string file = {}, const TypeSet& inherited = {});
Result<LevelFile> load_level(const Path& file, const TypeSet& inherited = {});
Result<LevelFile> read_level(const JsonSource& source, const TypeSet& inherited = {});

/// The level with its types read afresh, after one of their files or `level.types.sources` has changed.
Result<Level> with_fresh_types(const Level& level, const Path& file, const TypeSet& inherited = {});

/// A few lines can ask for the whole map to be painted many times over. The readers refuse that with this
/// error.
std::optional<Error> floor_excess(const Level& level);

/// The canonical form: one line for each room, hallway, row and object, and no field that has its default.
/// It has the lowest version that holds the level.
std::string level_text(const Level& level);

}  // namespace waydown
