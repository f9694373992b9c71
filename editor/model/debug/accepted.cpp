#include "editor/model/debug/accepted.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"
#include "core/trace/site.hpp"

namespace waydown::editor {
namespace {

constexpr std::array<std::string_view, 3> accepted_file_fields{"format", "version", "findings"};
constexpr std::array<std::string_view, 3> accepted_entry_fields{"id", "site", "reason"};

}  // namespace

Path AcceptedFindings::file_for(const Path& trace_folder) {
  std::error_code ignored;
  const Path beside = trace_folder / file_name;
  return !exists(beside, ignored) && exists(Path(file_name), ignored) ? Path(file_name) : beside;
}

Result<AcceptedFindings> AcceptedFindings::load(const Path& file) {
  AcceptedFindings accepted;
  std::error_code ignored;
  if (!exists(file, ignored)) return accepted;
  const Result<JsonSource> source = JsonSource::load(file);
  if (!source) return fail(source.error());
  accepted.had_comments_ = source->had_comments();

  const Result<> read = source->read([&](JsonValue root) {
    root.check_format("waydown-accepted", 1);
    accepted.unknown_ = root.unknown_fields(accepted_file_fields, accepted.warnings_);
    for (const JsonValue item : root.at("findings").items()) {
      Entry entry{.id = lower_case(trim(item.at("id").string())), .reason = item.at("reason").string()};
      if (trim(entry.reason).empty()) item.at("reason").refuse("an accepted finding needs a reason");
      if (const auto site = item.find("site")) entry.site = site->string();
      entry.unknown = item.unknown_fields(accepted_entry_fields, accepted.warnings_);
      accepted.entries_.push_back(std::move(entry));
    }
  });
  if (!read) return fail(read.error());
  accepted.index();
  return accepted;
}

void AcceptedFindings::index() {
  places_.clear();
  bundles_.clear();
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    places_.try_emplace(entries_[i].id, i);
    const std::string_view file = trace::parse_site(entries_[i].site).file_name();
    if (trace::may_have_hash(file)) bundles_.emplace(file);
  }
}

const AcceptedFindings::Entry* AcceptedFindings::find(const std::string& id) const {
  const auto place = places_.find(id);
  return place == places_.end() ? nullptr : &entries_[place->second];
}

const AcceptedFindings::Entry* AcceptedFindings::find(const trace::Trace& trace,
                                                      const trace::Group& group) const {
  if (entries_.empty()) return nullptr;
  if (const Entry* entry = find(group.id)) return entry;
  if (const Entry* entry = find(first_release_id(trace, group))) return entry;
  for (const std::string& bundle : bundles_) {
    if (const Entry* entry = find(first_release_id(trace, group, bundle))) return entry;
  }
  return nullptr;
}

void AcceptedFindings::look_up(const trace::Trace& trace, trace::Finding& finding) const {
  const Entry* entry = find(trace, trace.groups[finding.group]);
  if (entry == nullptr) return;
  finding.accepted = entry->reason;
  finding.accepted_as = entry->id;
}

void AcceptedFindings::set(const trace::Finding& finding, std::string_view reason) {
  const bool taken_back = trim(reason).empty();
  // An old id may stand for other findings too, so a new reason leaves it be.
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.id == finding.id || (taken_back && entry.id == finding.accepted_as);
  });
  if (!taken_back)
    entries_.push_back({finding.id, trace::short_site(finding.site), std::string(trim(reason))});
  index();
}

std::string AcceptedFindings::text() const {
  std::string text;
  JsonWriter file(text, JsonWriter::Layout::file);
  file.text("format", "waydown-accepted");
  file.number("version", 1);
  file.list("findings", entries_, [](std::string& out, const Entry& entry) {
    JsonWriter item(out);
    item.text("id", entry.id);
    item.optional_text("site", entry.site);
    item.text("reason", entry.reason);
    item.unknown(entry.unknown, accepted_entry_fields);
    item.close();
  });
  file.unknown(unknown_, accepted_file_fields);
  file.close();
  return text;
}

}  // namespace waydown::editor
