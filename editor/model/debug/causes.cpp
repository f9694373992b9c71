#include "editor/model/debug/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>

#include "core/base/text.hpp"
#include "editor/model/debug/wording.hpp"

namespace waydown::editor {
namespace {

constexpr std::size_t most_causes = 32;
constexpr int deepest_effect = 200;
constexpr std::size_t most_causal_rows = 100'000;

void add_effects(const trace::Trace& trace, trace::Index event, trace::Cursor cursor, int depth,
                 CausalTree& tree) {
  if (depth > deepest_effect || tree.rows.size() > most_causal_rows) {
    tree.cut = true;
    return;
  }
  tree.rows.push_back({depth, event});
  std::multimap<trace::Index, trace::Index> by_handler;
  for (const trace::Index effect : trace.effects_of(event, cursor)) {
    by_handler.emplace(trace.events[effect].cause_sub, effect);
  }
  for (const trace::Index delivery : trace.deliveries_of(event, cursor)) {
    const trace::Index sub = trace.deliveries[delivery].sub;
    tree.rows.push_back({depth + 1, event, sub, delivery});
    const auto [first, last] = by_handler.equal_range(sub);
    for (auto effect = first; effect != last; ++effect)
      add_effects(trace, effect->second, cursor, depth + 2, tree);
    by_handler.erase(first, last);
  }
  for (const auto& [handler, effect] : by_handler) add_effects(trace, effect, cursor, depth + 1, tree);
}

/// In the order of likelihood.
enum class Absence { passed_over, ended, other_bus, near_topic, late };

std::optional<Absence> absence_of(const trace::Subscription& sub, const trace::Event& event) {
  const trace::Phase phase = sub.phase(event.record);
  if (phase == trace::Phase::unborn)
    return sub.bus == event.bus ? std::optional(Absence::late) : std::nullopt;
  if (phase == trace::Phase::ended) {
    return sub.bus == event.bus || sub.why == trace::Why::bus_end ? std::optional(Absence::ended)
                                                                  : std::nullopt;
  }
  return sub.bus == event.bus ? Absence::passed_over : Absence::other_bus;
}

std::string absence_text(const trace::Trace& trace, const trace::Event& event, Absence absence,
                         trace::Index index) {
  const trace::Subscription& sub = trace.subs[index];
  const std::string who = listener_text(trace, index);
  switch (absence) {
    case Absence::passed_over:
      return fmt::format(
          "{} was listening but has not been called: the event was for another place, is still "
          "queued, or the listener ended first.",
          who);
    case Absence::ended:
      return fmt::format("{} {} (trace line {}).", who, ending_text(trace, sub), trace.line_of(sub.ended));
    case Absence::other_bus:
      return fmt::format("{} listens on {}, but this was published on {}.", who, trace.bus_label(sub.bus),
                         trace.bus_label(event.bus));
    case Absence::near_topic:
      return fmt::format("{} listens to \"{}\", which is nearly the same name.", who, trace.text[sub.topic]);
    case Absence::late: break;
  }
  return fmt::format("{} subscribed only later (trace line {}).", who, trace.line_of(sub.began));
}

}  // namespace

CausalTree causal_tree(const trace::Trace& trace, trace::Index event, trace::Cursor cursor) {
  CausalTree tree;
  std::vector<trace::Index> chain{event};
  while (!tree.cut && trace.events[chain.back()].cause != trace::none) {
    chain.push_back(trace.events[chain.back()].cause);
    tree.cut = chain.size() > most_causes;
  }
  int depth = 0;
  for (std::size_t i = chain.size() - 1; i > 0; --i) {
    tree.rows.push_back({depth++, chain[i]});
    const trace::Index handler = trace.events[chain[i - 1]].cause_sub;
    if (handler == trace::none) continue;
    trace::Index delivery = trace.events[chain[i]].last_delivery;
    while (delivery != trace::none && trace.deliveries[delivery].sub != handler) {
      delivery = trace.deliveries[delivery].previous_of_event;
    }
    tree.rows.push_back({depth++, chain[i], handler, delivery});
  }
  add_effects(trace, event, cursor, depth, tree);
  return tree;
}

std::vector<Silence> why_unheard(const trace::Trace& trace, trace::Index event) {
  const trace::Event& unheard = trace.events[event];
  const auto next_run = std::ranges::upper_bound(trace.runs, unheard.record, {}, &trace::Run::began);
  const trace::Index first = (next_run - 1)->began;
  const trace::Index last = next_run == trace.runs.end() ? trace.size() : next_run->began;

  struct Suspect {
    Absence absence;
    trace::Index distance;  ///< in records
    trace::Index sub;
    auto operator<=>(const Suspect&) const = default;
  };
  std::vector<Suspect> suspects;
  std::unordered_map<trace::Text, bool> near_topics;
  for (trace::Index i = 0; i < trace.subs.size(); ++i) {
    const trace::Subscription& sub = trace.subs[i];
    if (sub.began < first || sub.began >= last) continue;
    std::optional<Absence> absence = absence_of(sub, unheard);
    if (sub.topic != unheard.topic) {
      if (absence != Absence::passed_over) continue;
      const auto [known, is_new] = near_topics.try_emplace(sub.topic);
      if (is_new) known->second = is_near_miss(trace.text[unheard.topic], trace.text[sub.topic]);
      absence = known->second ? std::optional(Absence::near_topic) : std::nullopt;
    }
    const trace::Index moment = absence == Absence::ended ? sub.ended : sub.began;
    const trace::Index distance = std::max(moment, unheard.record) - std::min(moment, unheard.record);
    if (absence) suspects.push_back({*absence, distance, i});
  }
  std::sort(suspects.begin(), suspects.end());

  std::vector<Silence> reasons;
  if (std::ranges::all_of(suspects,
                          [](const Suspect& each) { return each.absence >= Absence::near_topic; })) {
    reasons.push_back({fmt::format("Nobody had ever subscribed to \"{}\".", trace.text[unheard.topic])});
  }
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    const std::size_t most_alike = suspects[i].absence == Absence::ended ? 3 : 1;
    if (i >= most_alike && suspects[i - most_alike].absence == suspects[i].absence) continue;
    reasons.push_back({absence_text(trace, unheard, suspects[i].absence, suspects[i].sub), suspects[i].sub});
  }
  return reasons;
}

}  // namespace waydown::editor
