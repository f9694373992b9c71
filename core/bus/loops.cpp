#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/bus/bus_core.hpp"

namespace waydown {
namespace {

std::string event_loop_message(const std::vector<std::string>& topics) {
  std::string message = "event loop: ";
  for (const std::string& topic : topics) message.append(topic).append(" -> ");
  return message + (topics.empty() ? "" : topics.front());
}

}  // namespace

EventLoop::EventLoop(std::vector<std::string> topics)
    : std::runtime_error(event_loop_message(topics)), topics_(std::move(topics)) {}

namespace detail {

void BusCore::note_cause(TopicRecord& topic) {
  topic.cause = static_cast<TopicRecord*>(cause_.topic);
  topic.cause_round = round_;
  duties_ |= loose_ends;
}

/// Walks back from cause to cause until a topic comes again. A flood with no cycle gives its whole chain.
EventLoop BusCore::loop_through(const TopicRecord& last) const {
  std::vector<std::string> names;
  std::unordered_set<const TopicRecord*> seen;
  const TopicRecord* topic = &last;
  for (; topic && seen.insert(topic).second; topic = topic->cause_round == round_ ? topic->cause : nullptr) {
    names.emplace_back(topic->name);
  }
  if (topic) names.erase(names.begin(), std::ranges::find(names, topic->name));
  std::ranges::reverse(names);
  // The same cycle reads the same wherever the limit happened to strike.
  if (topic) std::ranges::rotate(names, std::ranges::min_element(names));
  return EventLoop(std::move(names));
}

void BusCore::break_loop() {
  if (!cause_.topic || loop_) return;
  loop_ = loop_through(static_cast<TopicRecord&>(*cause_.topic));
  duties_ |= loose_ends;
}

}  // namespace detail

void Bus::set_event_limit(std::size_t events) { core_->set_event_limit(events); }
void Bus::break_loop() { core_->break_loop(); }

}  // namespace waydown
