#include "editor/model/files/overwriting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/level/campaign.hpp"
#include "editor/model/files/snapshot.hpp"

namespace waydown::editor {
namespace {

Result<> check_not_newer(const Result<JsonSource>& old) {
  if (!old) return {};
  const int newest = old->format() == campaign_format ? campaign_version : level_version;
  Result<> known = old->read([&](JsonValue root) { root.check_format(old->format(), newest); });
  return !known && known.error().kind == "version" ? known : Result<>();
}

// `agreed` is the fingerprint of the content that the user has just given up, if any.
void look_and_overwrite(Workspace& workspace, const Overwrite& overwrite, const std::string& agreed) {
  if (!stamp_of(overwrite.file)) return overwrite.write();
  const FileSnapshot now = snapshot_of(overwrite.file);
  if (!save_succeeded(workspace, check_not_newer(now.source))) return;
  const auto ask = [&](const char* title, std::string text, const char* consent) {
    const auto go_ahead = [&workspace, overwrite, seen = now.fingerprint] {
      look_and_overwrite(workspace, overwrite, seen);
    };
    workspace.ask({title,
                   std::move(text),
                   {{"Save a copy", overwrite.write_elsewhere}, {consent, go_ahead, true}, {"Cancel"}}});
  };
  const std::string name = to_utf8(overwrite.file.filename());
  // A large file takes a while to read.
  const bool still_being_written = stamp_of(overwrite.file) != now.stamp;
  if (still_being_written ||
      (now.fingerprint != agreed && (now.fingerprint != overwrite.basis || !now.source))) {
    ask("Replace the changed file?",
        now.source ? fmt::format("{} was changed by another program after these edits began. Replacing it "
                                 "loses those changes.",
                                 name)
                   : fmt::format("{} was changed by another program and cannot be read: {}.", name,
                                 describe(now.source.error())),
        "Replace");
  } else if (now.fingerprint != agreed && now.source->had_comments()) {
    ask("Drop the comments?", fmt::format("{} has comments, and saving writes it without them.", name),
        "Drop comments");
  } else {
    overwrite.write();
  }
}

}  // namespace

void overwrite_with_consent(Workspace& workspace, const Overwrite& overwrite) {
  look_and_overwrite(workspace, overwrite, "");
}

Result<> check_replaceable(const Project& project, const Path& file) {
  const Path real = real_path(file);
  const auto kept_there = [&](const ProjectLevel& level) {
    return real_path(level.document->path()) == real;
  };
  if (real_path(project.path()) == real || std::ranges::any_of(project.levels(), kept_there)) {
    return fail(
        {.kind = "usage", .cause = "another part of this campaign is kept there", .file = to_utf8(file)});
  }
  return stamp_of(file) ? check_not_newer(JsonSource::load(file)) : Result<>();
}

bool save_succeeded(Workspace& workspace, const Result<>& saved) {
  if (!saved) workspace.notify(Tone::error, "Not saved. " + describe(saved.error()));
  return saved.has_value();
}

}  // namespace waydown::editor
