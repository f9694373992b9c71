#include "core/trace/coverage.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/trace/finding_words.hpp"

namespace waydown::trace {
namespace {

constexpr std::size_t most_sources_named = 20;

std::string handler_text(const Trace& trace, const Delivery& delivery) {
  const Subscription& sub = trace.subs[delivery.sub];
  const std::string site =
      sub.site == Text::empty ? "" : ", subscribed at " + site_for_people(trace, sub, sub.site);
  return fmt::format("{}{} on \"{}\"{}", delivery.to_ghost ? "a ghost, " : "",
                     trace.subscriber_label(delivery.sub), trace.text[sub.topic], site);
}

}  // namespace

std::vector<std::string> coverage_text(const Trace& trace) {
  std::vector<std::string> watched;
  std::vector<std::string> notes;
  for (const Source& source : trace.sources) {
    const std::string_view name = trace.text[source.name];
    const std::string_view note = trace.text[source.note];
    if (source.watched) watched.emplace_back(name);
    if (notes.size() == most_sources_named || (source.watched && note.empty())) continue;
    notes.push_back(source.watched
                        ? fmt::format("On {}: {}", name, note)
                        : fmt::format("Not watched: {}.{}{}", name, note.empty() ? "" : " ", note));
  }
  const std::size_t engine = trace.engine_subs;
  const std::string seen =
      fmt::format("{}{} and {}", count_of(trace.made_subs, "subscription"),
                  engine == 0 ? "" : fmt::format(" ({} the engine's)", with_commas(engine)),
                  count_of(trace.closed_scopes.size(), "level change"));
  notes.insert(
      notes.begin(),
      watched.empty()
          ? fmt::format("Watched: {}. Listeners on a bus or a timer that is not in the trace were not.", seen)
          : fmt::format("Watched: {}, with {}. Nothing else was.", first_few(watched, most_sources_named),
                        seen));
  return notes;
}

Index running_delivery(const Trace& trace) {
  if (trace.runs.empty() || trace.runs.back().judged != none || !trace.runs.back().marks_done) return none;
  for (auto i = static_cast<Index>(trace.deliveries.size()); i-- > 0;) {
    if (trace.deliveries[i].record < trace.runs.back().began) break;
    const Event& event = trace.events[trace.deliveries[i].event];
    if (!event.done) return i;
    if (event.cause == none) break;
  }
  return none;
}

std::string no_end_text(const Trace& trace) {
  if (trace.runs.empty() || trace.runs.back().judged != none) return {};
  std::string text = "The trace has no \"end\" record: the game may have died, or may still be running.";
  if (const Index running = running_delivery(trace); running != none) {
    return fmt::format("{} The handler that was running is {}.", text,
                       handler_text(trace, trace.deliveries[running]));
  }
  // Without `done` records, nothing says whether the last handler returned.
  const Run& run = trace.runs.back();
  if (run.marks_done || trace.deliveries.empty() || trace.deliveries.back().record < run.began) return text;
  return fmt::format("{} The last handler that it shows being called is {}.", text,
                     handler_text(trace, trace.deliveries.back()));
}

}  // namespace waydown::trace
