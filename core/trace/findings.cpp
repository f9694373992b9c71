#include "core/trace/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "core/base/text.hpp"

namespace waydown::trace {
namespace {

const Run& run_of(const Trace& trace, Index record) {
  return *(std::ranges::upper_bound(trace.runs, record, {}, &Run::began) - 1);
}

/// Puts one finding into words, with its first member as the example.
class Wording {
 public:
  Wording(const Trace& trace, Finding& finding, Cursor at)
      : trace_(trace), finding_(finding), at_(at), example_(trace.subs[finding.members.front()]) {}

  void ghost(const Verdict& verdict) {
    const bool destroyed =
        example_.owner != none && trace_.objects[example_.owner].destroyed <= example_.haunted;
    const std::string moment = destroyed ? "it was destroyed" : trace_.scope_label(due_scope()) + " closed";
    finding_.message = fmt::format("{} kept listening to {} after {}{}.", who(), topic(), moment, others());
    finding_.reason =
        verdict.orphans > 0 ? "The object that subscribed is gone: it was destroyed, or its scope has closed."
        : finding_.confirmed ? "More than one scope has left this subscription behind, so they pile up."
                             : "Only one scope left it behind, and no owner is known to be gone. Code that "
                               "subscribes only once, on purpose, looks the same.";
    finding_.harm =
        finding_.deliveries == 0
            ? "Not called since, but it keeps its handler alive."
            : fmt::format("Called {} since.",
                          finding_.deliveries == 1 ? "once" : count_of(finding_.deliveries, "time"));
    finding_.fix =
        fmt::format("Unsubscribe {}, or subscribe in a scope that ends with it.",
                    destroyed ? "when the object is destroyed" : "when " + scope_name() + " closes");
    if (finding_.library)
      finding_.fix = "This is engine code: look for a fix in a newer version, or accept it.";
    if (!finding_.confirmed && !finding_.library)
      finding_.fix += " If it is meant to stay, accept this finding.";
    blame_failed_removal();
  }

  void duplicate() {
    finding_.message = fmt::format("{} subscribed to {} again while the same handler was still listening{}.",
                                   who(), topic(), others());
    finding_.reason =
        finding_.confirmed ? "One event has reached both copies." : "No event has reached both copies yet.";
    finding_.harm = fmt::format("{} so far.", count_of(finding_.deliveries, "doubled call"));
    finding_.fix =
        "Subscribe in code that runs once, or remove the old subscription before adding the new one.";
  }

  void lost_listener() {
    const bool swept = example_.why == Why::bulk;
    if (swept) finding_.removal_site = trace_.text[example_.end_site];
    const std::string how =
        swept ? fmt::format("{} removed all listeners{}", trace_.scope_label(example_.ended_by),
                            at_site(finding_.removal_site))
              : "its bus was destroyed or replaced";
    finding_.message = fmt::format("{} stopped hearing {} when {}{}.", who(), topic(), how, others());
    finding_.reason =
        "It was not due to end, the topic was published again, and nothing had taken its place.";
    finding_.harm = fmt::format("The first event that it missed is on line {} of the trace.",
                                trace_.line_of(finding_.first_harm));
    finding_.fix =
        swept ? fmt::format("Replace the remove-all{} with a removal of that scope's own listeners.",
                            at_site(finding_.removal_site))
              : "Keep one bus and end only the level's subscriptions, or subscribe again on the new bus.";
  }

 private:
  static std::string at_site(const std::string& site) { return site.empty() ? "" : " at " + site; }

  std::string topic() const { return fmt::format("\"{}\"", trace_.text[example_.topic]); }

  std::string who() const {
    if (example_.owner == none) {
      return example_.handler == Text::empty
                 ? "A listener"
                 : fmt::format("The handler \"{}\"", trace_.text[example_.handler]);
    }
    std::string label = trace_.object_label(example_.owner);
    if (lower_case(label) == lower_case(finding_.owner_class)) return "The " + finding_.owner_class;
    if (label.starts_with(finding_.owner_class)) return label;
    return fmt::format("The {} \"{}\"", finding_.owner_class, label);
  }

  std::string others() const {
    if (finding_.subscriptions == 1) return {};
    return fmt::format(", and so did {} more like it", with_commas(finding_.subscriptions - 1));
  }

  Index due_scope() const {
    const bool own = example_.scope != none && trace_.scopes[example_.scope].closed <= example_.haunted;
    return own ? example_.scope : trace_.objects[example_.owner].scope;
  }

  std::string scope_name() const {
    const Text name = trace_.scopes[due_scope()].name;
    return name == Text::empty ? "its scope" : std::string(trace_.text[name]);
  }

  void blame_failed_removal() {
    for (const Index member : finding_.members) {
      const Subscription& sub = trace_.subs[member];
      const Miss* miss = trace_.failed_removal(sub, std::min(at_, run_of(trace_, sub.began).judged));
      if (miss == nullptr) continue;
      finding_.removal_site = trace_.text[miss->site];
      finding_.message += fmt::format(" The likely cause is a removal{} that matched nothing.",
                                      at_site(finding_.removal_site));
      finding_.fix = fmt::format(
          "Give the removal{} the very function that subscribed. A fresh bind or lambda is another function, "
          "so keep the first in a variable.",
          at_site(finding_.removal_site));
      return;
    }
  }

  const Trace& trace_;
  Finding& finding_;
  Cursor at_;
  const Subscription& example_;
};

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

const Subscription& first_of_cause(const Trace& trace, const Group& group) {
  return trace.subs[trace.causes[group.cause].first_sub];
}

}  // namespace

std::string_view name_of(FindingKind kind) {
  constexpr std::array<std::string_view, 3> names{"ghost", "duplicate", "lost-listener"};
  return names[static_cast<std::size_t>(kind)];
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
                  .kind = history.kind,
                  .confirmed = verdict.confirmed,
                  .library = first.library,
                  .site = std::string(trace.text[first.site]),
                  .owner_class = std::string(trace.text[trace.causes[history.cause].type]),
                  .subscriptions = verdict.members,
                  .deliveries = history.kind == FindingKind::lost_listener ? 0 : harms,
                  .group = group,
                  .first_harm = harms == 0 ? none : history.harms.front()};
  finding.earlier_run = at > 0 && verdict.record < run_of(trace, at - 1).began;
  list_members(trace, history, at, most_members, finding);
  if (finding.members.empty()) return finding;
  Wording wording(trace, finding, at);
  switch (history.kind) {
    case FindingKind::ghost: wording.ghost(verdict); break;
    case FindingKind::duplicate: wording.duplicate(); break;
    case FindingKind::lost_listener: wording.lost_listener(); break;
  }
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

std::string card_text(const Finding& finding, std::string_view source) {
  std::string card =
      fmt::format("{} {}{}: {}\n", finding.confirmed ? "confirmed" : "suspect", name_of(finding.kind),
                  finding.library ? " (engine code)" : "", printable(finding.message));
  const auto row = [&](std::string_view label, std::string_view text) {
    if (!text.empty()) card += fmt::format("  {:<12}{}\n", label, printable(text));
  };
  row("subscribed", finding.site.empty() ? "at a place that the trace does not name" : finding.site);
  card += source;
  row("topics", first_few(finding.topics, 6));
  row(finding.kind == FindingKind::ghost ? "should end" : "scopes",
      (finding.kind == FindingKind::ghost && !finding.scopes.empty() ? "with " : "") +
          first_few(finding.scope_names, 6));
  row("harm", finding.harm);
  if (finding.earlier_run) row("when", "Only before the latest run of the game.");
  row("why", finding.reason);
  row("fix", finding.fix);
  row("accepted", finding.accepted);
  row("id", finding.id);
  return card;
}

}  // namespace waydown::trace
