#include "editor/model/debug/finding_list.hpp"

#include <algorithm>

namespace waydown::editor {

void FindingList::update(const trace::Trace& trace, trace::Cursor cursor) {
  if (cursor_ == cursor) return;
  cursor_ = cursor;
  described_.clear();
  groups_ = groups_at(trace, cursor);
  const auto is_open = [&](trace::Index group) {
    return !accepted_ || !accepted_->accepts(trace, trace.groups[group]);
  };
  const auto first_accepted = std::stable_partition(groups_.begin(), groups_.end(), is_open);
  open_ = first_accepted - groups_.begin();
  const auto is_confirmed = [&](trace::Index group) {
    return verdict_at(trace.groups[group], cursor).confirmed;
  };
  confirmed_ = std::partition_point(groups_.begin(), first_accepted, is_confirmed) - groups_.begin();
}

void FindingList::forget() {
  cursor_.reset();
  excerpts_.clear();
  sources_ = SourceFiles(folder_);
}

void FindingList::set_folder(const Path& folder) {
  folder_ = folder;
  file_ = AcceptedFindings::file_for(folder);
  accepted_ = AcceptedFindings::load(file_);
  forget();
}

const trace::Finding& FindingList::finding(const trace::Trace& trace, trace::Index group) {
  constexpr std::size_t sample = 32;
  const auto [entry, is_new] = described_.try_emplace(group);
  if (is_new) {
    entry->second = describe_group(trace, group, cursor_.value_or(trace.size()), sample);
    if (accepted_) accepted_->look_up(trace, entry->second);
  }
  return entry->second;
}

const std::optional<Excerpt>& FindingList::excerpt(const std::string& site) {
  const auto [entry, is_new] = excerpts_.try_emplace(site);
  if (is_new) entry->second = sources_.excerpt(site);
  return entry->second;
}

Result<> FindingList::accept(const trace::Finding& finding, std::string_view reason) {
  // Read again, so that what someone else added meanwhile is kept.
  Result<AcceptedFindings> latest = AcceptedFindings::load(file_);
  if (!latest) return fail(latest.error());
  latest->set(finding, reason);
  if (Result<> saved = save_file(file_, latest->text()); !saved) return saved;
  accepted_ = AcceptedFindings::load(file_);
  cursor_.reset();
  return {};
}

}  // namespace waydown::editor
