#include "core/trace/ledger.hpp"

#include "core/trace/ids.hpp"

namespace waydown::trace {

Index Ledger::channel_for(Index bus, Text topic) {
  const auto same = [&](Index i) { return channels_[i].bus == bus && channels_[i].topic == topic; };
  Index& index = known_channels_.entry(hash_of({bus, code_of(topic)}), same);
  if (index == none) {
    index = static_cast<Index>(channels_.size());
    channels_.push_back({.bus = bus, .topic = topic});
  }
  return index;
}

void Ledger::subscribed(Index sub) {
  const Subscription& added = trace.subs[sub];
  subs_.grow_to(std::size_t{sub} + 1);
  Channel& heard = channels_[subs_[sub].channel = channel_for(added.bus, added.topic)];
  (added.library ? heard.engine_listens : heard.game_listens) = true;
}

Group& Ledger::group_of(Index sub, Rule rule) {
  const Index cause = trace.subs[sub].cause;
  Index& group = trace.causes[cause].groups[static_cast<std::size_t>(rule)];
  if (group == none) {
    group = static_cast<Index>(trace.groups.size());
    trace.groups.push_back({.rule = rule, .cause = cause, .id = lasting_id(rule, trace.causes[cause].key)});
  }
  return trace.groups[group];
}

Verdict& Ledger::amend(Group& group) {
  if (group.verdicts.empty() || group.verdicts.back().record != now()) {
    group.verdicts.push_back(group.verdicts.empty() ? Verdict{} : group.verdicts.back());
    group.verdicts.back().record = now();
  }
  return group.verdicts.back();
}

Index Ledger::join(Index sub, Rule rule) {
  Group& group = group_of(sub, rule);
  group.members.push_back({.sub = sub, .joined = now()});
  ++amend(group).members;
  return static_cast<Index>(group.members.size() - 1);
}

void Ledger::let_off(Group& group, Index member) {
  group.members[member].left = now();
  Verdict& verdict = amend(group);
  if (--verdict.members == 0) verdict.first_member = static_cast<std::uint32_t>(group.members.size());
}

void Ledger::withdraw(Index cause, Rule rule) {
  const Index index = trace.causes[cause].groups[static_cast<std::size_t>(rule)];
  if (index == none) return;
  Group& group = trace.groups[index];
  for (Index i = group.verdicts.back().first_member; i < group.members.size(); ++i) {
    if (group.members[i].left == none) let_off(group, i);
  }
}

}  // namespace waydown::trace
