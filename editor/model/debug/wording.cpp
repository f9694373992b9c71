#include "editor/model/debug/wording.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/trace/site.hpp"

namespace waydown::editor {
namespace {

std::string quoted_topic(const trace::Trace& trace, trace::Text topic) {
  return topic == trace::Text::empty ? "an unknown topic" : fmt::format("\"{}\"", trace.text[topic]);
}

std::string remover_text(const trace::Trace& trace, trace::Index scope, trace::Text site) {
  return (scope == trace::none ? "" : " by " + trace.scope_label(scope)) +
         (site == trace::Text::empty ? "" : " at " + trace::short_site(trace.text[site]));
}

std::string publishing_text(const trace::Trace& trace, const trace::Event& event) {
  const std::string who = event.sender != trace::none ? trace.object_label(event.sender)
                                                      : trace.subscriber_label(event.cause_sub);
  const char* verb = event.query ? "asked" : "published";
  const std::string topic = quoted_topic(trace, event.topic);
  return who.empty() ? fmt::format("{} was {}", topic, verb) : fmt::format("{} {} {}", who, verb, topic);
}

}  // namespace

bool is_double(const trace::Trace& trace, const trace::Subscription& sub, trace::Cursor cursor) {
  return sub.repeats != trace::none && sub.phase(cursor) == trace::Phase::live &&
         trace.subs[sub.repeats].ended >= cursor;
}

std::string_view state_word(const trace::Trace& trace, const trace::Subscription& sub, trace::Cursor cursor) {
  const trace::Phase phase = sub.phase(cursor);
  if (phase == trace::Phase::live) return is_double(trace, sub, cursor) ? "double" : "live";
  return phase == trace::Phase::ghost ? "ghost" : "ended";
}

std::string listener_text(const trace::Trace& trace, trace::Index sub) {
  const trace::Subscription& it = trace.subs[sub];
  std::string text = it.handler == trace::Text::empty
                         ? "A listener"
                         : fmt::format("The listener \"{}\"", trace.text[it.handler]);
  if (it.owner != trace::none) text += " of " + trace.object_label(it.owner);
  if (it.site != trace::Text::empty) text += " (" + trace::short_site(trace.text[it.site]) + ")";
  return text;
}

std::string ending_text(const trace::Trace& trace, const trace::Subscription& sub) {
  const std::string remover = remover_text(trace, sub.ended_by, sub.end_site);
  switch (sub.why) {
    case trace::Why::once: return "was a once, and is spent";
    case trace::Why::scope:
      return fmt::format("ended when {} closed",
                         sub.scope == trace::none ? "its scope" : trace.scope_label(sub.scope));
    case trace::Why::bulk: return "was swept away in a remove-all" + remover;
    case trace::Why::bus_end:
      return sub.began == sub.ended ? "subscribed on a bus that had already ended"
                                    : "ended when its bus was destroyed or replaced";
    case trace::Why::bus_scope: return "ended with its bus, whose scope closed";
    case trace::Why::bus_collected: return "ended with its bus, which nothing used any more";
    case trace::Why::collected: return "was held weakly, and was collected as garbage";
    case trace::Why::refused: return "was refused by the bus";
    case trace::Why::restart: return "ended when the game was started again";
    case trace::Why::by_hand:
    case trace::Why::unknown: break;
  }
  return "was removed" + remover;
}

std::string standing_text(const trace::Trace& trace, trace::Index sub, trace::Cursor cursor) {
  const trace::Subscription& it = trace.subs[sub];
  const std::string who = listener_text(trace, sub);
  const std::string topic = quoted_topic(trace, it.topic);
  switch (it.phase(cursor)) {
    case trace::Phase::unborn: return fmt::format("{} has not subscribed to {} at this moment.", who, topic);
    case trace::Phase::ended: return fmt::format("{} on {} {}.", who, topic, ending_text(trace, it));
    case trace::Phase::ghost:
      return fmt::format("{} is a ghost: it still listens to {}, though {}.", who, topic,
                         record_text(trace, trace.due(it)));
    case trace::Phase::live: break;
  }
  if (is_double(trace, it, cursor)) {
    const trace::Subscription& first = trace.subs[it.repeats];
    return fmt::format("{} is a double: it had already subscribed to {}{}, on trace line {}.", who, topic,
                       remover_text(trace, trace::none, first.site), trace.line_of(first.began));
  }
  return fmt::format("{} listens to {}{} on {}{}.", who, topic, it.once ? " once" : "",
                     trace.bus_label(it.bus),
                     it.scope == trace::none ? "" : ", and should end with " + trace.scope_label(it.scope));
}

std::string record_text(const trace::Trace& trace, trace::Index record) {
  const trace::Index it = trace.records[record].subject;
  switch (trace.records[record].kind) {
    case trace::Kind::trace: {
      const std::string_view app = trace.text[trace.runs[it].app];
      return fmt::format("run {} of {} began", it + 1, app.empty() ? "the game" : app);
    }
    case trace::Kind::end: return "the game is shutting down";
    case trace::Kind::dropped: return "the recorder dropped " + count_of(it, "record");
    case trace::Kind::open: return trace.scope_label(it) + " opened";
    case trace::Kind::close: return trace.scope_label(it) + " closed";
    case trace::Kind::bus: return trace.bus_label(it) + " was made";
    case trace::Kind::bus_end: return trace.bus_label(it) + " ended";
    case trace::Kind::object: return trace.object_label(it) + " was made";
    case trace::Kind::destroy: return trace.object_label(it) + " was destroyed";
    case trace::Kind::sub:
      return trace.subscriber_label(it) + " subscribed to " + quoted_topic(trace, trace.subs[it].topic);
    case trace::Kind::unsub:
      return fmt::format("the subscription of {} to {} {}", trace.subscriber_label(it),
                         quoted_topic(trace, trace.subs[it].topic), ending_text(trace, trace.subs[it]));
    case trace::Kind::unsub_miss:
      return fmt::format("a removal from {}{} matched nothing", quoted_topic(trace, trace.misses[it].topic),
                         remover_text(trace, trace.misses[it].by, trace.misses[it].site));
    case trace::Kind::pub: return publishing_text(trace, trace.events[it]);
    case trace::Kind::deliver: {
      const trace::Delivery& delivery = trace.deliveries[it];
      return fmt::format("{}{} heard {}", delivery.to_ghost ? "ghost " : "",
                         trace.subscriber_label(delivery.sub),
                         quoted_topic(trace, trace.events[delivery.event].topic));
    }
    case trace::Kind::done:
      return fmt::format("the handlers of {} returned", quoted_topic(trace, trace.events[it].topic));
    case trace::Kind::source:
      return fmt::format("the probe {} {}", trace.sources[it].watched ? "watches" : "cannot see",
                         trace.text[trace.sources[it].name]);
    case trace::Kind::other: break;
  }
  return "a record of an unknown type";
}

}  // namespace waydown::editor
