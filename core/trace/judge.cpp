#include "core/trace/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/trace/findings.hpp"
#include "core/trace/site.hpp"

namespace waydown::trace {
namespace {

Index code_of(Text text) { return static_cast<Index>(text); }
std::uint64_t pair_key(Index high, Index low) { return std::uint64_t{high} << 32 | low; }

// FNV-1a. Users keep these ids in files, so neither this nor what goes into it may change.
std::string lasting_id(FindingKind kind, std::string_view key) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : key) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return fmt::format("{}-{:010x}", name_of(kind), (hash ^ hash >> 40) & 0xFFFFFFFFFFU);
}

}  // namespace

void Judge::begin_run() {
  latest_twin_ = {};
  tallies_ = {};
  losses_ = {};
  returns_ = {};
}

Index Judge::cause_of(Index sub) {
  const Subscription& added = trace_.subs[sub];
  const Text type = added.owner == none ? Text::empty : trace_.objects[added.owner].type;
  const bool sited = added.site != Text::empty;
  const auto same = [&](Index cause) {
    const Subscription& first = trace_.subs[trace_.causes[cause].first_sub];
    return trace_.causes[cause].type == type && first.site == added.site &&
           (sited || (first.topic == added.topic && first.handler == added.handler));
  };
  const std::uint32_t hash = sited ? hash_of({code_of(type), code_of(added.site)})
                                   : hash_of({code_of(type), code_of(added.topic), code_of(added.handler)});
  Index& cause = causes_.entry(hash, same);
  if (cause != none) return cause;

  cause = static_cast<Index>(trace_.causes.size());
  trace_.causes.push_back({.type = type, .first_sub = sub});
  // Lines move, and a handler may be named by its address or line. So places that are otherwise alike are
  // told apart by the order in which they first ran.
  const Site site = parse_site(trace_.text[added.site]);
  const std::string key = fmt::format("{}\n{}\n{}\n{}", trace_.text[type], site.file_name(),
                                      trace_.text[added.topic], sited ? "" : trace_.text[added.handler]);
  cause_keys_.push_back(fmt::format("{}\n{}", key, key_uses_[key]++));
  return cause;
}

Group& Judge::group_of(Index sub, FindingKind kind) {
  const Index cause = trace_.subs[sub].cause;
  Index& group = trace_.causes[cause].groups[static_cast<std::size_t>(kind)];
  if (group == none) {
    group = static_cast<Index>(trace_.groups.size());
    trace_.groups.push_back({.kind = kind, .cause = cause, .id = lasting_id(kind, cause_keys_[cause])});
  }
  return trace_.groups[group];
}

Verdict& Judge::amend(Group& group) {
  if (group.verdicts.empty() || group.verdicts.back().record != now()) {
    group.verdicts.push_back(group.verdicts.empty() ? Verdict{} : group.verdicts.back());
    group.verdicts.back().record = now();
  }
  return group.verdicts.back();
}

Index Judge::join(Index sub, FindingKind kind) {
  Group& group = group_of(sub, kind);
  group.members.push_back({.sub = sub, .joined = now()});
  ++amend(group).members;
  return static_cast<Index>(group.members.size() - 1);
}

void Judge::subscribed(Index sub) {
  notes_.grow_to(std::size_t{sub} + 1);
  Subscription& added = trace_.subs[sub];
  added.cause = cause_of(sub);
  if (added.owner != none && added.handler != Text::empty) look_for_twin(sub);
  if (returns_.empty()) return;
  const auto awaited = returns_.find(pair_key(added.cause, code_of(added.topic)));
  if (awaited != returns_.end()) awaited->second = now();
}

void Judge::ended(Index sub) {
  const Subscription& over = trace_.subs[sub];
  if (notes_[sub].twins != none) --twins_[notes_[sub].twins].live;
  if (over.haunted != none) return ghost_ended(sub);
  const bool swept = over.why == Why::bulk && over.ended_by != none && over.ended_by != over.scope;
  if (!swept && over.why != Why::bus_end) return;
  losses_[channel(over.topic, over.bus)].emplace(over.bus, sub);
  returns_.try_emplace(pair_key(over.cause, code_of(over.topic)), 0);
}

void Judge::delivered(const Delivery& delivery, const Subscription& hearer) {
  Notes& notes = notes_[delivery.sub];
  notes.called = true;
  if (hearer.haunted != none && hearer.ended == none) {
    notes.called_as_ghost = true;
    group_of(delivery.sub, FindingKind::ghost).harms.push_back(now());
  }
  if (notes.twins != none) check_double_call(delivery);
}

// Ghosts

void Judge::became_ghost(Index sub) {
  notes_[sub].member = join(sub, FindingKind::ghost);
  count_ghost(sub, true);
}

void Judge::count_ghost(Index sub, bool joins) {
  const Subscription& ghost = trace_.subs[sub];
  Verdict& verdict = amend(group_of(sub, FindingKind::ghost));
  Tally& tally =
      tallies_.try_emplace(ghost.cause, Tally{.confirmed_before = verdict.confirmed}).first->second;
  if (ghost.scope != none) {
    std::uint32_t& count = tally.by_scope[ghost.scope];
    count = joins ? count + 1 : count - 1;
    if (count == 0) tally.by_scope.erase(ghost.scope);
  }
  verdict.confirmed = tally.confirmed_before || verdict.orphans > 0 || tally.by_scope.size() > 1;
}

void Judge::lost_owner(Index sub) {
  Notes& notes = notes_[sub];
  if (notes.member == none || std::exchange(notes.orphan, true)) return;
  Verdict& verdict = amend(group_of(sub, FindingKind::ghost));
  ++verdict.orphans;
  verdict.confirmed = true;
}

void Judge::ghost_ended(Index sub) {
  const Subscription& ghost = trace_.subs[sub];
  Notes& notes = notes_[sub];
  Group& group = group_of(sub, FindingKind::ghost);
  // A spent once was called, or is just about to be. That one call must not count twice.
  if (ghost.why == Why::once && !(ghost.once ? notes.called : notes.called_as_ghost)) {
    notes.called_as_ghost = true;
    group.harms.push_back(now());
  }
  if (notes.called_as_ghost) return;

  group.members[std::exchange(notes.member, none)].left = now();
  Verdict& verdict = amend(group);
  if (notes.orphan) --verdict.orphans;
  if (--verdict.members == 0) verdict.first_member = static_cast<std::uint32_t>(group.members.size());
  count_ghost(sub, false);
}

// Duplicates

void Judge::look_for_twin(Index sub) {
  const Subscription& added = trace_.subs[sub];
  const auto same = [&](Index i) {
    const Subscription& other = trace_.subs[i];
    return other.owner == added.owner && other.topic == added.topic && other.handler == added.handler &&
           other.bus == added.bus;
  };
  const std::uint32_t hash = hash_of({added.owner, code_of(added.topic), code_of(added.handler), added.bus});
  const Index previous = std::exchange(latest_twin_.entry(hash, same), sub);
  if (previous == none) return;
  Index& twins = notes_[previous].twins;
  if (twins == none ? trace_.subs[previous].ended != none : twins_[twins].live == 0) return;
  if (twins == none) {
    twins = static_cast<Index>(twins_.size());
    twins_.push_back({.live = 1});
  }
  notes_[sub].twins = twins;
  const Index first = trace_.subs[previous].repeats;
  trace_.subs[sub].repeats = first != none && trace_.subs[first].ended == none ? first : previous;
  ++twins_[twins].live;
  join(sub, FindingKind::duplicate);
}

void Judge::check_double_call(const Delivery& delivery) {
  const Index set = notes_[delivery.sub].twins;
  Index& newest = twins_[set].newest_event;
  if (newest == none || delivery.event > newest) {
    newest = delivery.event;
    return;
  }
  for (Index i = delivery.previous_of_event; i != none; i = trace_.deliveries[i].previous_of_event) {
    const Index other = trace_.deliveries[i].sub;
    if (other == delivery.sub || other >= notes_.size() || notes_[other].twins != set) continue;
    Group& group = group_of(std::max(other, delivery.sub), FindingKind::duplicate);
    group.harms.push_back(now());
    if (!group.verdicts.back().confirmed) amend(group).confirmed = true;
    return;
  }
}

// Lost listeners

std::uint64_t Judge::channel(Text topic, Index bus) const {
  const Text name = trace_.buses[bus].name;
  return pair_key(code_of(topic), name == Text::empty ? bus | Id::text_bit : code_of(name));
}

void Judge::published(const Event& event) {
  if (losses_.empty()) return;
  const auto found = losses_.find(channel(event.topic, event.bus));
  if (found == losses_.end()) return;
  check_losses(event, found->second);
  if (found->second.empty()) losses_.erase(found);
}

bool Judge::has_returned(const Subscription& lost) const {
  return returns_.at(pair_key(lost.cause, code_of(lost.topic))) > lost.ended;
}

std::set<Index> Judge::causes_listening(const Event& event) const {
  std::set<Index> causes;
  for (Index i = trace_.buses[event.bus].last_sub; i != none; i = trace_.subs[i].previous_on_bus) {
    if (trace_.subs[i].topic == event.topic && trace_.subs[i].ended == none)
      causes.insert(trace_.subs[i].cause);
  }
  return causes;
}

void Judge::check_losses(const Event& event, std::set<std::pair<Index, Index>>& losses) {
  std::optional<std::set<Index>> listening;
  for (auto loss = losses.begin(); loss != losses.end() && loss->first <= event.bus;) {
    const auto [bus, sub] = *loss;
    const Subscription& lost = trace_.subs[sub];
    bool missed = trace_.due(lost) == none && !has_returned(lost);
    if (missed && bus != event.bus) {
      // Engines give many emitters one name. One that lives beside the old bus has not replaced it.
      if (trace_.buses[bus].ended == none && trace_.buses[event.bus].declared < lost.ended) {
        ++loss;
        continue;
      }
      // A game may subscribe on the new bus before it lets go of the old one.
      if (!listening) listening = causes_listening(event);
      missed = !listening->contains(lost.cause);
    }
    if (missed) {
      join(sub, FindingKind::lost_listener);
      Group& group = group_of(sub, FindingKind::lost_listener);
      group.harms.push_back(now());
      amend(group).confirmed = true;
    }
    loss = losses.erase(loss);
  }
}

}  // namespace waydown::trace
