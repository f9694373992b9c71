#include "core/proof/diagram/saturation.hpp"

#include <utility>

namespace waydown::proof {

Saturation::Saturation(Diagram& diagram, const std::vector<Event>& events, Direction direction)
    : diagram_(diagram),
      events_(events),
      backward_(direction == Direction::backward),
      by_top_(diagram.top() + 1),
      fired_(events.size()) {
  for (std::uint32_t event = 0; event < events.size(); ++event) {
    by_top_[events[event].front().layer].push_back(event);
  }
}

Set Saturation::closure(Set set, Set bound) {
  if (set <= Diagram::leaf || set == bound) return set;
  if (const Set known = closed_.find(set, bound); known != Memo::absent) return known;
  const std::uint32_t layer = diagram_.layer_of(set);
  const std::size_t at = diagram_.open(layer);
  for (Value value = 0; value < diagram_.size_of(layer); ++value) {
    const Set closed = closure(diagram_.child(set, value), below(bound, value));
    diagram_.draft(at, value) = closed;
  }
  return closed_.keep(set, bound, finish(layer, at, bound));
}

/// The closure of where the event's changes from `next` on lead from `set`.
Set Saturation::fire(std::uint32_t event, std::size_t next, Set set, Set bound) {
  const Event& changes = events_[event];
  if (next == changes.size()) return bound == anywhere ? set : closure(diagram_.intersect(set, bound), bound);
  if (const Set known = fired_[event].find(set, bound); known != Memo::absent) return known;
  const std::uint32_t layer = diagram_.layer_of(set);
  const std::size_t at = diagram_.open(layer);
  bool any = false;
  if (changes[next].layer == layer) {
    for (const Transition transition : changes[next].transitions) {
      const auto [from, to] = directed(transition);
      any |= add_firing(at, to, event, next + 1, diagram_.child(set, from), bound);
    }
  } else {
    for (Value value = 0; value < diagram_.size_of(layer); ++value) {
      any |= add_firing(at, value, event, next, diagram_.child(set, value), bound);
    }
  }
  return fired_[event].keep(set, bound, any ? finish(layer, at, bound) : diagram_.close(layer, at));
}

/// True if the draft grew.
bool Saturation::add_firing(std::size_t at, Value to, std::uint32_t event, std::size_t next, Set from,
                            Set bound) {
  const Set room = below(bound, to);
  const Set before = diagram_.draft(at, to);
  if (from == empty_set || room == before) return false;
  const Set after = diagram_.unite(before, fire(event, next, from, room));
  diagram_.draft(at, to) = after;
  return after != before;
}

/// Closes a draft whose children are closed, under the events that begin in its layer.
Set Saturation::finish(std::uint32_t layer, std::size_t at, Set bound) {
  // An event is fired again only from a child that has grown. Values that share a bit cost a needless try.
  const auto bit_of = [](Value value) { return std::uint64_t{1} << value % 64; };
  for (std::uint64_t grown = by_top_[layer].empty() ? 0 : UINT64_MAX; grown != 0;) {
    const std::uint64_t grown_before = std::exchange(grown, 0);
    std::size_t tried = 0;
    for (const std::uint32_t event : by_top_[layer]) {
      for (const Transition transition : events_[event].front().transitions) {
        const auto [from, to] = directed(transition);
        ++tried;
        if (((grown_before | grown) & bit_of(from)) == 0) continue;
        if (add_firing(at, to, event, 1, diagram_.draft(at, from), bound)) grown |= bit_of(to);
      }
    }
    diagram_.allowance().spend(tried / 32);
  }
  return diagram_.close(layer, at);
}

}  // namespace waydown::proof
