#include "core/trace/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "core/base/text.hpp"
#include "core/trace/finding_words.hpp"
#include "core/trace/site.hpp"

namespace waydown::trace {
namespace {

void list_members(const Trace& trace, const Group& group, Cursor at, std::size_t most, Finding& finding) {
  std::unordered_set<Text> topics;
  std::unordered_set<std::string> scopes;
  Index last_scope = none;
  const std::size_t wanted = std::min(most, finding.subscriptions);
  for (std::size_t i = verdict_at(group, at).first_member; finding.members.size() < wanted; ++i) {
    if (group.members[i].left < at) continue;
    const Subscription& sub = trace.subs[finding.members.emplace_back(group.members[i].sub)];
    if (topics.insert(sub.topic).second) finding.topics.emplace_back(trace.text[sub.topic]);
    if (sub.scope == none || sub.scope == std::exchange(last_scope, sub.scope)) continue;
    std::string scope = trace.id_text(trace.scopes[sub.scope].id);
    if (!scopes.insert(scope).second) continue;
    finding.scopes.push_back(std::move(scope));
    finding.scope_names.push_back(trace.scope_label(sub.scope));
  }
}

void locate_finding(const Trace& trace, const Subscription& sub, Finding& finding) {
  finding.site = site_for_people(trace, sub, sub.site);
  finding.place = trace.text[sub.site];
  finding.moved = may_have_moved(trace, sub);
  if (sub.call.site != sub.site) finding.through = site_for_people(trace, sub, sub.call.site);
  for (std::string_view rest = sub.call.undecided ? trace.text[sub.call.frames] : ""; !rest.empty();) {
    const std::string_view site = rest.substr(0, rest.find('\n'));
    finding.sites.push_back(plain_site(site));
    rest.remove_prefix(std::min(rest.size(), site.size() + 1));
  }
}

const Subscription& first_of_cause(const Trace& trace, const Group& group) {
  return trace.subs[trace.causes[group.cause].first_sub];
}

}  // namespace

bool may_have_moved(const Trace& trace, const Subscription& sub) {
  if (sub.call.moved) return *sub.call.moved;
  if (sub.call.built != Text::empty) return false;
  // Nothing runs these as they were written.
  constexpr std::array<std::string_view, 7> compiled{".ts",  ".tsx", ".mts",   ".cts",
                                                     ".jsx", ".vue", ".svelte"};
  const std::string_view file = parse_site(trace.text[sub.site]).file;
  return std::ranges::any_of(compiled, [&](std::string_view ending) { return file.ends_with(ending); });
}

Verdict verdict_at(const Group& group, Cursor at) {
  const auto after = std::ranges::lower_bound(group.verdicts, at, {}, &Verdict::record);
  return after == group.verdicts.begin() ? Verdict{} : *(after - 1);
}

std::vector<Index> groups_at(const Trace& trace, Cursor at) {
  std::array<std::vector<Index>, 4> ranks;
  Index index = 0;
  for (const Group& group : trace.groups) {
    const Verdict verdict = verdict_at(group, at);
    const std::size_t rank = (verdict.confirmed ? 0 : 2) + (first_of_cause(trace, group).library ? 1 : 0);
    if (verdict.members > 0) ranks[rank].push_back(index);
    ++index;
  }
  std::vector<Index> groups;
  for (const auto& rank : ranks) groups.insert(groups.end(), rank.begin(), rank.end());
  return groups;
}

Finding describe_group(const Trace& trace, Index group, Cursor at, std::size_t most_members) {
  const Group& history = trace.groups[group];
  const Verdict verdict = verdict_at(history, at);
  const Subscription& first = first_of_cause(trace, history);
  const auto harms =
      static_cast<std::size_t>(std::ranges::lower_bound(history.harms, at) - history.harms.begin());
  Finding finding{.id = history.id,
                  .kind = kind_of(history.rule),
                  .confirmed = verdict.confirmed,
                  .library = first.library,
                  .owner_class = std::string(trace.text[trace.causes[history.cause].type]),
                  .subscriptions = verdict.members,
                  .deliveries = kind_of(history.rule) == FindingKind::lost_listener ? 0 : harms,
                  .group = group,
                  .first_harm = harms == 0 ? none : history.harms.front()};
  finding.earlier_run = at > 0 && verdict.record < trace.run_of(at - 1).began;
  list_members(trace, history, at, most_members, finding);
  if (finding.members.empty()) return finding;
  locate_finding(trace, trace.subs[finding.members.front()], finding);
  put_into_words(trace, finding, at);
  return finding;
}

std::vector<Finding> findings(const Trace& trace, Cursor at) {
  std::vector<Finding> found;
  for (const Index group : groups_at(trace, at)) found.push_back(describe_group(trace, group, at));
  return found;
}

std::string first_few(const std::vector<std::string>& names, std::size_t most) {
  std::string list;
  for (std::size_t i = 0; i < std::min(most, names.size()); ++i) list += (i == 0 ? "" : ", ") + names[i];
  return names.size() > most ? list + " and more" : list;
}

std::string card_text(const Finding& finding, std::string_view source, std::string_view code) {
  std::string card =
      fmt::format("{} {}{}: {}\n", finding.confirmed ? "confirmed" : "suspect", name_of(finding.kind),
                  finding.library ? " (engine code)" : "", printable(finding.message));
  const auto row = [&](std::string_view label, std::string_view text) {
    if (!text.empty()) card += fmt::format("  {:<12}{}\n", label, printable(text));
  };
  row("subscribed", !finding.sites.empty() ? "at one of " + first_few(finding.sites, SIZE_MAX)
                    : finding.site.empty() ? "at a place that the trace does not name"
                                           : finding.site);
  card += source;
  if (finding.moved) row("", moved_lines_note);
  row(finding.library ? "engine" : "through", finding.through);
  row("topics", first_few(finding.topics, 6));
  row(finding.kind == FindingKind::ghost ? "should end" : "scopes",
      (finding.kind == FindingKind::ghost && !finding.scopes.empty() ? "with " : "") +
          first_few(finding.scope_names, 6));
  row("harm", finding.harm);
  if (finding.earlier_run) row("when", "Only before the latest run of the game.");
  row("why", finding.reason);
  row("fix", finding.fix);
  while (!code.empty()) {
    const std::string_view line = code.substr(0, code.find('\n'));
    row("", "  " + std::string(line));
    code.remove_prefix(std::min(code.size(), line.size() + 1));
  }
  row("warning", finding.warning);
  row("accepted", finding.accepted);
  row("id", finding.id);
  return card;
}

}  // namespace waydown::trace
