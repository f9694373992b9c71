#include "core/trace/loss_rules.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/trace/site.hpp"

namespace waydown::trace {

void LossRules::begin_run() {
  losses_ = {};
  returns_ = {};
  partings_ = {};
  open_levels_ = {};
  sweep_.clear();
  in_clean_up_ = false;
}

void LossRules::subscribed(Index sub) {
  const Subscription& added = trace_.subs[sub];
  finish_sweep();
  lines_.grow_to(trace_.causes.size());
  Line& line = lines_[added.cause];
  if (const Index last = std::exchange(line.last_sub, sub); last != none && !line.many) {
    line.many = trace_.subs[last].scope == added.scope && trace_.subs[last].topic == added.topic;
  }
  if (returns_.empty()) return;
  const auto awaited = returns_.find(pair_key(added.cause, code_of(added.topic)));
  if (awaited != returns_.end()) awaited->second = ledger_.now();
}

void LossRules::delivered(const Subscription& hearer) {
  if (!hearer.library) in_clean_up_ = hearer.clean_up;
  if (!std::exchange(lines_[hearer.cause].called, true)) ledger_.withdraw(hearer.cause, Rule::collected);
}

void LossRules::ended(Index sub, Remover remover) {
  const Subscription& over = trace_.subs[sub];
  if (over.why == Why::refused) ledger_.join(sub, Rule::refused);
  if (over.haunted != none) return;
  if (over.why == Why::bus_end) return await(sub, Rule::cut_off);
  if (over.why == Why::bulk) return swept(sub, remover);
  if (over.library) return;
  if (over.why == Why::collected && !lines_[over.cause].may_die_unheard()) return await(sub, Rule::collected);
  if (over.why == Why::by_hand && over.scope == none && over.ended_by != none) {
    const Scope& level = trace_.scopes[over.ended_by];
    if (level.opened == none || level.opened < over.began || level.closed != none) return;
    partings_[over.ended_by].push_back({sub, in_clean_up_});
    returns_.try_emplace(pair_key(over.cause, code_of(over.topic)), 0);
  }
}

void LossRules::closed(Index scope) {
  if (trace_.scopes[scope].opened != none) --open_levels_[trace_.scopes[scope].name];
  in_clean_up_ = false;
  const auto removed = partings_.extract(scope);
  if (!removed) return;
  // One that was removed while the level went on had done its work.
  for (const auto& [sub, in_clean_up] : removed.mapped()) {
    if (in_clean_up || last_event_ < trace_.subs[sub].ended) await(sub, Rule::not_put_back);
  }
}

std::uint64_t LossRules::named_channel(Text topic, Index bus) const {
  const Text name = trace_.buses[bus].name;
  return pair_key(code_of(topic), name == Text::empty ? bus | Id::text_bit : code_of(name));
}

void LossRules::await(Index sub, Rule rule) {
  const Subscription& lost = trace_.subs[sub];
  // Only a listener that was cut off is looked for on another bus of the same name.
  const std::uint64_t key = rule == Rule::cut_off ? named_channel(lost.topic, lost.bus)
                                                  : pair_key(code_of(lost.topic), lost.bus | Id::text_bit);
  losses_[key].insert({lost.bus, sub, rule});
  returns_.try_emplace(pair_key(lost.cause, code_of(lost.topic)), 0);
}

// Remove-alls

Text LossRules::file_of(Text site) {
  const auto [file, is_new] = files_.try_emplace(site);
  if (is_new) file->second = trace_.text.add(parse_site(trace_.text[site]).file);
  return file->second;
}

void LossRules::swept(Index sub, Remover remover) {
  const Subscription& over = trace_.subs[sub];
  if (over.library && (remover.library ||
                       (over.call.site != Text::empty && file_of(over.call.site) == file_of(over.end_site))))
    return;
  if (over.ended_by != none && over.ended_by != over.scope) return await(sub, Rule::cut_off);
  if (over.library || remover.library) return;
  if (!sweep_.empty()) {
    const Subscription& last = trace_.subs[sweep_.back()];
    if (last.bus != over.bus || last.end_site != over.end_site) finish_sweep();
  }
  sweep_.push_back(sub);
  sweeper_ = remover;
}

void LossRules::finish_sweep() {
  if (sweep_.size() > 1) {
    std::map<Text, std::vector<Index>> by_topic;
    for (const Index sub : sweep_) by_topic[trace_.subs[sub].topic].push_back(sub);
    for (const auto& [topic, subs] : by_topic) find_neighbours(subs);
  }
  sweep_.clear();
}

// The remover's own listeners are known by their owner, or else by their file, or else taken to be the
// newest. The others are its neighbours'.
void LossRules::find_neighbours(const std::vector<Index>& subs) {
  const auto any = [&](auto test) { return std::ranges::any_of(subs, test); };
  const Subscription& newest = trace_.subs[std::ranges::max(subs)];
  const auto owned = [&](Index sub) {
    return sweeper_.owner != none && trace_.subs[sub].owner == sweeper_.owner;
  };
  const auto nearby = [&](Index sub) { return file_of(trace_.subs[sub].site) == file_of(newest.end_site); };
  const auto like_newest = [&](Index sub) {
    const Subscription& other = trace_.subs[sub];
    return other.cause == newest.cause ||
           (other.owner == newest.owner && file_of(other.site) == file_of(newest.site));
  };
  const bool by_owner = any(owned);
  const bool by_file = any(nearby) && !std::ranges::all_of(subs, nearby);
  for (const Index sub : subs) {
    if (!(by_owner ? owned(sub) : by_file ? nearby(sub) : like_newest(sub))) await(sub, Rule::neighbour);
  }
}

// Missed events

void LossRules::published(const Event& event) {
  last_event_ = event.record;
  if (event.cause == none) in_clean_up_ = false;
  if (!sweep_.empty()) finish_sweep();
  if (losses_.empty()) return;
  for (const std::uint64_t key :
       {named_channel(event.topic, event.bus), pair_key(code_of(event.topic), event.bus | Id::text_bit)}) {
    const auto found = losses_.find(key);
    if (found == losses_.end()) continue;
    check_losses(event, found->second);
    if (found->second.empty()) losses_.erase(found);
  }
}

bool LossRules::has_returned(const Subscription& lost) const {
  return returns_.at(pair_key(lost.cause, code_of(lost.topic))) > lost.ended;
}

std::set<Index> LossRules::causes_listening(const Event& event) const {
  std::set<Index> causes;
  for (Index i = trace_.buses[event.bus].last_sub; i != none; i = trace_.subs[i].previous_on_bus) {
    if (trace_.subs[i].topic == event.topic && trace_.subs[i].ended == none)
      causes.insert(trace_.subs[i].cause);
  }
  return causes;
}

bool LossRules::is_sure(const Subscription& lost, const Event& event) const {
  if (lost.guessed) return false;
  if (lost.why == Why::bus_end) return true;
  // Engines name emitters by their class, so a namesake may be a stranger. And a listener with no scope that
  // came while the sweeping level was open may well be that level's own.
  const Index opened = trace_.scopes[lost.ended_by].opened;
  return lost.bus == event.bus && (lost.scope != none || opened == none || lost.began < opened);
}

void LossRules::check_losses(const Event& event, std::set<Loss>& losses) {
  std::optional<std::set<Index>> listening;
  for (auto loss = losses.begin(); loss != losses.end() && loss->bus <= event.bus;) {
    const auto [bus, sub, rule] = *loss;
    const Subscription& lost = trace_.subs[sub];
    bool missed = trace_.due(lost) == none && !has_returned(lost);
    if (rule == Rule::collected && lines_[lost.cause].may_die_unheard()) missed = false;
    // Engines give many emitters one name. One that lives beside the old bus has not replaced it.
    const bool beside =
        bus != event.bus && trace_.buses[bus].ended == none && trace_.buses[event.bus].declared < lost.ended;
    const bool level_away =
        rule == Rule::not_put_back && open_levels_[trace_.scopes[lost.ended_by].name] == 0;
    if (missed && (beside || level_away)) {
      ++loss;
      continue;
    }
    // A game may subscribe anew before it lets go of the old bus or the old handler.
    if (missed && (bus != event.bus || rule == Rule::collected)) {
      if (!listening) listening = causes_listening(event);
      missed = !listening->contains(lost.cause);
    }
    if (missed) {
      ledger_.join(sub, rule);
      Group& group = ledger_.group_of(sub, rule);
      group.harms.push_back(ledger_.now());
      if (rule == Rule::cut_off && is_sure(lost, event)) ledger_.amend(group).confirmed = true;
    }
    loss = losses.erase(loss);
  }
}

}  // namespace waydown::trace
