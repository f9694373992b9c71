#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/level_stream.hpp"
#include "core/level/types/type_file.hpp"
#include "core/play/replay.hpp"
#include "editor/cli/command.hpp"
#include "editor/model/file_link.hpp"

namespace waydown::cli {
namespace {

template <class File, class Value>
Result<std::string> rewritten(const Result<File>& file, Value File::*value, std::string (*text)(const Value&),
                              std::vector<Error>& warnings) {
  if (!file) return fail(file.error());
  warnings = file->warnings;
  return text((*file).*value);
}

Result<std::string> canonical_text(const JsonSource& source, const TypeSet& inherited,
                                   std::vector<Error>& warnings) {
  const std::string format = source.format();
  if (format == campaign_format) {
    return rewritten(read_campaign(source), &CampaignFile::campaign, campaign_text, warnings);
  }
  if (format == play::replay_format) {
    return rewritten(play::read_replay(source), &play::ReplayFile::replay, play::replay_text, warnings);
  }
  return reformat_level(source, warnings, inherited);
}

/// Comments cannot be carried into the canonical form, so the file is kept as it was beside the new one.
Result<> keep_commented_copy(const Path& file) {
  std::error_code code;
  Path copy = Path(file) += ".bak";
  for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(copy, code)); ++number) {
    copy = Path(file) += fmt::format(".bak{}", number);
  }
  const Result<> kept =
      read_file(file).and_then([&](const std::string& bytes) { return save_file(copy, bytes); });
  if (!kept) {
    return fail({.kind = "io",
                 .cause = "cannot keep a copy with its comments: " + describe(kept.error()),
                 .file = to_utf8(file)});
  }
  std::filesystem::permissions(copy, std::filesystem::status(file, code).permissions(), code);
  print_error({.cause = "warning: formatting drops its comments; the original is kept as " + to_utf8(copy),
               .file = to_utf8(file)});
  return {};
}

Result<Exit> format_file(const Path& file, bool check_only, const TypeSet& inherited) {
  const auto source = JsonSource::load(file);
  if (!source) return fail(source.error());
  if (source->format() == types_format) {
    // Rules are laid out by hand, so a types file is only read for mistakes.
    TypeSet types;
    return read_types(*source, types).map([] { return Exit::ok; });
  }
  std::vector<Error> warnings;
  const auto text = canonical_text(*source, inherited, warnings);
  if (!text) return fail(text.error());
  for (Error& warning : warnings) {
    warning.cause = "warning: " + warning.cause;
    print_error(warning);
  }
  if (source->is_exactly(*text)) return Exit::ok;
  // The content has just been read, so its size is the one limit that it can pass.
  if (text->size() > max_file_bytes) {
    return fail({.kind = "limit",
                 .cause = fmt::format("in canonical form it would be larger than the limit of {} MiB",
                                      max_file_bytes >> 20),
                 .file = to_utf8(file)});
  }
  if (check_only) {
    fmt::print("{}: not in canonical form{}\n", printable(to_utf8(file)),
               source->had_comments() ? "; formatting would drop its comments" : "");
    return Exit::finding;
  }
  const Result<> kept = source->had_comments() ? keep_commented_copy(file) : Result<>();
  const Result<> saved = kept ? save_file(file, *text) : kept;
  if (!saved) return fail(saved.error());
  fmt::print("{}: formatted\n", printable(to_utf8(file)));
  return Exit::ok;
}

/// The types that levels have from the campaigns among these files, by each level's real path.
std::map<Path, TypeSet> types_from_campaigns(const std::vector<std::string>& files) {
  std::map<Path, TypeSet> types;
  if (files.size() == 1) return types;
  for (const std::string& file : files) {
    // Only a plain file can be read twice.
    if (std::error_code ignored; !std::filesystem::is_regular_file(to_path(file), ignored)) continue;
    const Result<CampaignFile> read = load_campaign(to_path(file));
    if (!read) continue;
    for (const std::string& listed : read->campaign.levels)
      types.try_emplace(editor::real_path(resolve_path(to_path(file), listed)), read->campaign.types);
  }
  return types;
}

Result<Exit> run_fmt(const Arguments& arguments) {
  Exit worst = Exit::ok;
  std::map<Path, TypeSet> inherited = types_from_campaigns(arguments.operands);
  for (const std::string& name : arguments.operands) {
    const Path file = to_path(name);
    const Result<Exit> status =
        format_file(file, arguments.has("--check"), inherited[editor::real_path(file)]);
    if (!status) print_error(status.error());
    worst = std::max(worst, status.value_or(Exit::bad_input));
  }
  return worst;
}

}  // namespace

Command fmt_command() {
  return {.name = "fmt",
          .summary = "Rewrite levels, campaigns and replays in the editor's canonical form",
          .operands = {.name = "FILE", .help = "Levels, campaigns or replays", .many = true},
          .options = {{"--check", "", "Change nothing; exit 1 if a file is not in canonical form"}},
          .run = run_fmt};
}

}  // namespace waydown::cli
