#include "core/level/campaign.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/level_stream.hpp"
#include "core/level/limits.hpp"
#include "core/level/types/type_file.hpp"

namespace waydown {
namespace {

FieldNames campaign_fields(int version) {
  static constexpr std::array<std::string_view, 5> all = {"format", "version", "name", "levels", "types"};
  return FieldNames(all).first(version == 1 ? 4 : all.size());
}

std::string with_forward_slashes(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return path;
}

/// The campaign's entry is the place to mend a level that is not there.
Error missing_level(const JsonSource& campaign, std::size_t index, Error error) {
  if (error.kind != "io") return error;
  const Result<> located = campaign.read([&](JsonValue root) {
    for (const JsonValue entry : root.at("levels").items()) {
      if (index-- == 0) entry.refuse(describe(error), error.kind);
    }
  });
  return located ? error : located.error();
}

Result<LoadedLevels> load_campaign_levels(const JsonSource& source, const Path& file) {
  auto campaign = read_campaign(source);
  if (!campaign) return fail(campaign.error());
  LoadedLevels loaded;
  // A level that is listed again shares its memory with the first.
  std::map<Path, std::size_t> seen;
  for (const std::string& written : campaign->campaign.levels) {
    const Path path = resolve_path(file, written);
    const auto [first, fresh] = seen.emplace(path.lexically_normal(), loaded.levels.size());
    auto level =
        fresh ? load_level(path, campaign->campaign.types) : Result<LevelFile>(loaded.levels[first->second]);
    if (!level) return fail(missing_level(source, loaded.levels.size(), level.error()));
    loaded.levels.push_back({std::move(*level), path});
  }
  if (loaded.levels.empty()) {
    return fail({.kind = "format",
                 .cause = "the campaign has no levels",
                 .file = to_utf8(file),
                 .json_path = "levels"});
  }
  loaded.campaign = std::move(*campaign);
  return loaded;
}

}  // namespace

std::string read_relative_path(JsonValue value, std::string_view what) {
  const std::string path(trim(value.string()));
  if (path.empty()) value.refuse(std::string(what) + "'s path is empty");
  // "levels\two.json" is well-formed JSON, with a tab in it.
  if (std::ranges::any_of(path, [](unsigned char c) { return c < ' '; })) {
    value.refuse("the path holds a control character; write a backslash as \\\\, or use /");
  }
  return with_forward_slashes(path);
}

Result<CampaignFile> read_campaign(const JsonSource& source) {
  CampaignFile file{.had_comments = source.had_comments()};
  Result<> types;
  const Result<> read = source.read([&](JsonValue root) {
    root.check_format(campaign_format, campaign_version);
    Campaign& campaign = file.campaign;
    if (const auto name = root.find("name")) campaign.name = name->string();
    for (const JsonValue entry : root.at("levels").items()) {
      if (campaign.levels.size() == limits::max_campaign_levels) {
        entry.refuse("more levels than the limit of " + with_commas(limits::max_campaign_levels), "limit");
      }
      campaign.levels.push_back(read_relative_path(entry, "a level"));
    }
    const int version = root.at("version").integer();
    if (const auto sources = root.find("types"); sources && version >= 2) {
      types = read_type_sources(*sources, source.file(), campaign.types);
    }
    campaign.unknown = root.unknown_fields(campaign_fields(version), file.warnings);
    for (Error& warning : file.warnings) {
      if (warning.json_path == "types") warning.cause = dormant_field_message("types");
    }
  });
  if (!read || !types) return fail(read ? types.error() : read.error());
  return file;
}

Result<CampaignFile> parse_campaign(std::string bytes, std::string file) {
  return JsonSource::parse(std::move(bytes), std::move(file)).and_then(read_campaign);
}

Result<CampaignFile> load_campaign(const Path& file) {
  return JsonSource::load(file).and_then(read_campaign);
}

std::string campaign_text(const Campaign& campaign) {
  std::string out;
  JsonWriter json(out, JsonWriter::Layout::file);
  json.text("format", campaign_format);
  const int version = campaign.types.sources.empty() ? 1 : 2;
  json.number("version", version);
  json.optional_text("name", campaign.name);
  write_unknown(json, campaign.unknown, campaign_fields(version), campaign_fields(1));
  write_type_sources(json, campaign.types);
  json.list("levels", campaign.levels, append_json_string);
  json.close();
  return out;
}

Path resolve_path(const Path& owner, std::string_view written) {
  const Path path = to_path(with_forward_slashes(std::string(written)));
  return is_builtin(path) ? path : owner.parent_path() / path;
}

std::string relative_path(const Path& owner, const Path& file) {
  if (is_builtin(file) && !is_builtin(owner)) return to_utf8(file);
  // Folders are resolved because ".." leaves a linked folder's target, not the link.
  const auto folder_of = [](const Path& path) {
    std::error_code code;
    const Path folder = std::filesystem::absolute(path, code).parent_path();
    const Path real = std::filesystem::weakly_canonical(folder, code);
    return code ? folder.lexically_normal() : real;
  };
  const Path whole = folder_of(file) / file.filename();
  const Path relative = whole.lexically_relative(folder_of(owner));
  return with_forward_slashes(to_utf8(relative.empty() ? whole : relative));
}

Result<LoadedLevels> load_levels(const Path& file) {
  const auto source = JsonSource::load(file);
  if (!source) return fail(source.error());
  if (source->format() == campaign_format) return load_campaign_levels(*source, file);
  auto level = read_level(*source);
  if (!level) return fail(level.error());
  LoadedLevels loaded;
  loaded.levels.push_back({std::move(*level), file});
  return loaded;
}

}  // namespace waydown
