#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"
#include "core/base/result.hpp"
#include "core/level/level_file.hpp"

namespace waydown {

class JsonValue;

inline constexpr std::string_view campaign_format = "waydown-campaign";
inline constexpr int campaign_version = 2;

struct Campaign {
  std::string name;
  std::vector<std::string> levels;  ///< relative to the campaign's file, with forward slashes
  UnknownFields unknown;
  TypeSet types;  ///< for all its levels

  bool operator==(const Campaign&) const = default;
};

struct CampaignFile {
  Campaign campaign;
  std::vector<Error> warnings;
  bool had_comments = false;  ///< a save drops them
};

Result<CampaignFile> parse_campaign(std::string bytes, std::string file = {});
Result<CampaignFile> load_campaign(const Path& file);
Result<CampaignFile> read_campaign(const JsonSource& source);
/// The canonical form, in the lowest version that holds it.
std::string campaign_text(const Campaign& campaign);

/// A path as a file gives it, with forward slashes. `what` names it in an error.
std::string read_relative_path(JsonValue value, std::string_view what);
/// The file that a path written in `owner` means. Backslashes count as slashes.
Path resolve_path(const Path& owner, std::string_view written);
/// How to write the path of `file` in `owner`: the reverse of resolve_path().
std::string relative_path(const Path& owner, const Path& file);

struct LoadedLevel : LevelFile {
  Path path;
};

/// A level file, or a campaign file with all its levels.
struct LoadedLevels {
  std::optional<CampaignFile> campaign;  ///< none for a level file
  std::vector<LoadedLevel> levels;       ///< never empty
};

/// Tells the two apart by `format`. Fails on the first file that cannot be read.
Result<LoadedLevels> load_levels(const Path& file);

}  // namespace waydown
