#include "core/trace/trace.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace waydown::trace {
namespace {

const Mark* last_mark_before(const std::vector<Mark>& marks, Cursor at) {
  const auto after = std::ranges::lower_bound(marks, at, {}, &Mark::record);
  return after == marks.begin() ? nullptr : &*(after - 1);
}

}  // namespace

std::string Trace::gap_text() const {
  std::string gaps = damaged_lines == 0 ? "" : count_of(damaged_lines, "line") + " could not be read";
  if (dropped_records > 0 || gaps.empty()) {
    gaps += gaps.empty() ? "the recorder dropped " : " and the recorder dropped ";
    gaps += dropped_records == 0 ? "records" : count_of(dropped_records, "record");
  }
  return "The findings are partial: " + gaps + ".";
}

std::string Trace::id_text(Id id) const {
  if (id.code == none) return {};
  if ((id.code & Id::text_bit) == 0) return std::to_string(id.code);
  return std::string(text[Text{id.code & ~Id::text_bit}]);
}

std::string Trace::scope_label(Index scope) const {
  if (scope == none) return {};
  const Scope& it = scopes[scope];
  std::string name(text[it.name]);
  if ((it.id.code & Id::text_bit) == 0) {
    if (name.empty()) return "scope " + id_text(it.id);
  } else if (std::string id = id_text(it.id); id.starts_with(name)) {
    return id;
  }
  return it.visit > 1 ? name + " #" + std::to_string(it.visit) : name;
}

std::string Trace::object_label(Index object) const {
  if (object == none) return {};
  const Object& thing = objects[object];
  if (thing.name != Text::empty) return std::string(text[thing.name]);
  if (thing.ref != Text::empty) return std::string(text[thing.ref]);
  return std::string(thing.type == Text::empty ? "object" : text[thing.type]) + " " + id_text(thing.id);
}

std::string Trace::bus_label(Index bus) const {
  if (bus == none) return {};
  if (buses[bus].id.code == none) return "the unnamed bus";
  return std::string(buses[bus].name == Text::empty ? "bus" : text[buses[bus].name]) + " " +
         id_text(buses[bus].id);
}

std::string Trace::subscriber_label(Index sub) const {
  if (sub == none) return {};
  if (subs[sub].owner != none) return object_label(subs[sub].owner);
  if (subs[sub].handler != Text::empty) return std::string(text[subs[sub].handler]);
  return "listener " + id_text(subs[sub].id);
}

Index Trace::gone(Index object) const {
  if (object == none) return none;
  const Object& thing = objects[object];
  return std::min(thing.destroyed, thing.scope == none ? none : scopes[thing.scope].closed);
}

Index Trace::due(const Subscription& sub) const {
  return std::min(gone(sub.owner), sub.scope == none ? none : scopes[sub.scope].closed);
}

const Run& Trace::run_of(Index record) const {
  return *(std::ranges::upper_bound(runs, record, {}, &Run::began) - 1);
}

std::int64_t Trace::line_of(Index record) const {
  const Mark* mark = last_mark_before(line_offsets, record + 1);
  return record + (mark == nullptr ? 1 : mark->value);
}

std::optional<std::int64_t> Trace::turn_at(Cursor at) const {
  const Mark* mark = last_mark_before(turns, at);
  return mark == nullptr ? std::nullopt : std::optional(mark->value);
}

std::size_t Trace::changes_before(Cursor at) const {
  return std::ranges::lower_bound(changes, at, {}, &Change::record) - changes.begin();
}

Change Trace::totals_at(Cursor at) const {
  const std::size_t count = changes_before(at);
  return count == 0 ? Change{} : changes[count - 1];
}

std::size_t Trace::calls_before(Index sub, Cursor at) const {
  return std::ranges::lower_bound(calls[sub], at) - calls[sub].begin();
}

std::vector<Index> Trace::deliveries_of(Index event, Cursor at) const {
  std::vector<Index> found;
  for (Index i = events[event].last_delivery; i != none; i = deliveries[i].previous_of_event) {
    if (deliveries[i].record < at) found.push_back(i);
  }
  std::ranges::reverse(found);
  return found;
}

std::vector<Index> Trace::effects_of(Index event, Cursor at) const {
  std::vector<Index> found;
  for (Index i = events[event].last_effect; i != none; i = events[i].previous_effect) {
    if (events[i].record < at) found.push_back(i);
  }
  std::ranges::reverse(found);
  return found;
}

const Miss* Trace::failed_removal(const Subscription& sub, Cursor at) const {
  const auto alike = [&](Index i) {
    return misses[i].bus == sub.bus && misses[i].topic == sub.topic && misses[i].by == sub.scope;
  };
  Index i = latest_misses.find(hash_of({sub.bus, static_cast<Index>(sub.topic), sub.scope}), alike);
  while (i != none && misses[i].record >= at) i = misses[i].previous_alike;
  // A removal before the subscription was a precaution, and cannot have been meant to end it.
  return i == none || misses[i].record < sub.began ? nullptr : &misses[i];
}

}  // namespace waydown::trace
