#include <algorithm>
#include <utility>

#include "core/bus/bus_core.hpp"
#include "core/bus/failure.hpp"
#include "core/bus/tape.hpp"

namespace waydown {

struct Event::Reply {
  Owner owner;
  std::optional<Answer> answer;
};

void Event::answer(const Value& value) const {
  if (asked_of_) asked_of_->answer = Answer(asked_of_->owner, value);
}

namespace detail {

namespace {

/// Far beyond any real chain of questions, and far short of the end of the stack.
constexpr int deepest_question = 64;

}  // namespace

/// Those who are to hear one event, in order, as they were when it began.
class BusCore::Listeners {
 public:
  Listeners(BusCore& bus, TopicRecord& topic, const std::optional<Spot>& at)
      : bus_(bus), first_(bus.listeners_.size()) {
    std::vector<Subscription>& list = bus.listeners_;
    const bool by_area = at && topic.areas;
    if (by_area) {
      std::erase_if(topic.unplaced, [&](Subscription member) {
        return !bus.is_live(member) || bus.slots_[slot_of(member)].placed;
      });
      list.insert(list.end(), topic.unplaced.begin(), topic.unplaced.end());
      topic.areas->for_each_at(*at, [&](std::uint32_t slot) { list.push_back(bus.handle_of(slot)); });
    } else {
      if (topic.is_untidy()) bus.tidy(topic);
      for (const std::uint32_t slot : topic.slots) {
        if (slot != no_slot) list.push_back(bus.handle_of(slot));
      }
    }
    if (by_area || topic.unsorted) {
      std::sort(list.begin() + static_cast<std::ptrdiff_t>(first_), list.end(),
                [&](Subscription a, Subscription b) { return bus.hears_before(slot_of(a), slot_of(b)); });
    }
  }
  Listeners(const Listeners&) = delete;
  Listeners& operator=(const Listeners&) = delete;
  ~Listeners() { bus_.listeners_.resize(first_); }

  /// Visits the slot of each that is still live when its turn comes.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = first_, end = bus_.listeners_.size(); i < end; ++i) {
      if (const Subscription next = bus_.listeners_[i]; bus_.is_live(next)) visit(slot_of(next));
    }
  }

 private:
  BusCore& bus_;
  std::size_t first_;
};

void BusFront::keep_exception() { static_cast<BusCore*>(this)->keep_failure(std::current_exception()); }

void BusCore::keep_failure(std::exception_ptr failure) {
  if (!exception_) exception_ = std::move(failure);
  duties_ |= loose_ends;
}

TraceId BusCore::record_pub(const TopicRecord& topic, const Event& event, bool query) {
  if (!tape_) return 0;
  tape_->catch_up();
  return tape_->pub({.topic = topic.name,
                     .bus = trace_id_,
                     .sender = event.sender ? trace_id(event.sender) : 0,
                     .cause = cause_.event,
                     .cause_sub = cause_.sub,
                     .query = query},
                    event.payload, event.at);
}

[[gnu::always_inline]] inline void BusCore::walk_recorded(TopicRecord& topic, const Event& event) {
  Tape& tape = *tape_;  // It outlasts a handler that destroys the bus; tape_ does not.
  Tape::Walk progress{topic.entries, cause_.event, cause_.sub};
  tape.begin_walk(progress);
  walk(topic, event.argument(), [&](std::size_t position) { progress.reached = position + 1; });
  tape.end_walk(progress, topic.roster);
}

void BusCore::call(std::uint32_t slot, const Event& event) {
  const Entry entry = entry_of(slot);
  ++details_[slot].deliveries;
  if (slots_[slot].once) end(slot, {UnsubReason::once});
  entry.call(entry.state, event.argument());
}

void BusCore::deliver_to(std::uint32_t slot, const Event& event) {
  if (tape_) tape_->deliver(cause_.event, cause_.sub = entry_of(slot).trace_id);
  if (std::exception_ptr failure = failure_of([&] { call(slot, event); })) keep_failure(std::move(failure));
}

void BusCore::deliver(TopicRecord& topic, const Event& event, TraceId trace_id) {
  const bool by_area = event.at && topic.areas;
  if (!by_area && topic.is_untidy()) tidy(topic);
  cause_ = {&topic, trace_id};
  topic.event = &event;
  Tape* const careful_tape = tape_ && tape_->survives_crash() ? tape_ : nullptr;
  if (by_area) {
    Listeners(*this, topic, event.at).for_each([&](std::uint32_t slot) { deliver_to(slot, event); });
  } else if (topic.once_count || careful_tape) {
    for (std::size_t position = 0, end = topic.slots.size(); position < end; ++position) {
      if (const std::uint32_t slot = topic.slots[position]; slot != no_slot) deliver_to(slot, event);
    }
  } else {
    if (!std::exchange(topic.plain, !topic.areas)) topic.roster = {};
    topic.sole = topic.entries.size() == 1 ? topic.entries[0] : Entry{};
    tape_ ? walk_recorded(topic, event) : call_each(topic, event.argument());
  }
  if (careful_tape && cause_.sub) careful_tape->done(trace_id);
  cause_ = {};
}

void BusFront::publish_otherwise(TopicFront& topic, const Event& event) {
  BusCore& core = static_cast<BusCore&>(*this);
  event.payload.check_braces();
  if (duties_ == recording && topic.plain && !cause_.topic) {
    core.publish_recorded(static_cast<TopicRecord&>(topic), event);
  } else {
    core.publish_slowly(static_cast<TopicRecord&>(topic), event);
  }
}

void BusCore::publish_recorded(TopicRecord& topic, const Event& event) {
  cause_.event =
      tape_->pub({.topic = topic.name, .bus = trace_id_, .sender = event.sender ? trace_id(event.sender) : 0},
                 event.payload, event.at);
  cause_.topic = &topic;
  topic.event = &event;
  walk_recorded(topic, event);
  cause_ = {};
  if (duties_ != recording) [[unlikely]]
    drain();
}

void BusCore::publish_slowly(TopicRecord& topic, const Event& event) {
  if (cause_.topic || (duties_ & queued)) {
    push(topic, event);
  } else {
    deliver(topic, event, record_pub(topic, event));
  }
  if (duties_ & ~recording) drain();
}

void BusCore::push(TopicRecord& topic, const Event& event) {
  if (shut_down_) return;
  if (cause_.topic) {
    note_cause(topic);
    if (++events_caused_ > event_limit_ && !loop_) loop_ = loop_through(topic);
    if (loop_) return;
  }
  waiting_.push(topic, event.payload, {event.sender, event.at}, event.object_, {record_pub(topic, event)});
  duties_ |= queued;
}

void BusCore::enqueue(TopicRecord& topic, Payload payload, const PublishOptions& options, void* object) {
  payload.check_braces();
  push(topic, Event(topic.name, payload, options, object));
}

void BusCore::defer(TopicRecord& topic, Payload payload, const PublishOptions& options, void* object) {
  payload.check_braces();
  if (shut_down_) return;
  if (tape_) tape_->catch_up();
  deferred_.push(topic, payload, options, object, {cause_.event, cause_.sub});
}

void BusCore::publish_deferred() {
  if (tape_) tape_->catch_up();
  const Cause caller = cause_;
  for (const EventBatch::Item& item : deferred_.items()) {
    cause_ = {caller.topic, item.trace.event, item.trace.sub};
    push(*item.topic, Event(item.topic->name, deferred_.payload(item), item.options, item.object));
  }
  cause_ = caller;
  deferred_.clear(to_release_);
  drain();
}

void BusCore::record_waiting_events() {
  for (EventBatch::Item& item : waiting_.items()) {
    item.trace.event =
        record_pub(*item.topic, Event(item.topic->name, waiting_.payload(item), item.options, item.object));
  }
}

void BusFront::drain() {
  duties_ |= BusCore::must_drain;
  if (!cause_.topic) static_cast<BusCore*>(this)->finish();
}

void BusCore::deliver_queue() {
  while (!waiting_.items().empty() && !loop_) {
    std::swap(waiting_, delivering_);
    for (const EventBatch::Item& item : delivering_.items()) {
      if (loop_) break;
      const Event event(item.topic->name, delivering_.payload(item), item.options, item.object);
      deliver(*item.topic, event, item.trace.event);
    }
    delivering_.clear(to_release_);
  }
  waiting_.clear(to_release_);
  duties_ &= ~queued;
}

/// The end of the outermost call, once no handler is running.
void BusCore::finish() {
  if ((duties_ & must_drain) || loop_) deliver_queue();
  duties_ &= recording | queued;
  events_caused_ = 0;
  ++round_;
  const std::exception_ptr failure = std::exchange(exception_, nullptr);
  const std::optional<EventLoop> loop = std::exchange(loop_, std::nullopt);
  const std::shared_ptr<BusCore> last_hold = std::move(keep_alive_);
  release_ended();
  if (failure) std::rethrow_exception(failure);
  if (loop) throw_or_abort(*loop);
}

void BusCore::collect_answers(TopicRecord& topic, Event& question, std::vector<Answer>& answers) {
  Listeners(*this, topic, question.at).for_each([&](std::uint32_t slot) {
    const OwnerRecord* owner = owner_of(slots_[slot]);
    Event::Reply reply{owner ? owner->handle : Owner()};
    question.asked_of_ = &reply;
    Tape* const tape = tape_;  // It outlasts a handler that destroys the bus; tape_ does not.
    if (tape) tape->asked(cause_.event, cause_.sub = entry_of(slot).trace_id);
    const std::exception_ptr failure = failure_of([&] { call(slot, question); });
    if (tape) tape->answered(reply.answer && !failure ? reply.answer->value() : Value());
    if (failure) std::rethrow_exception(failure);
    if (reply.answer) answers.push_back(std::move(*reply.answer));
  });
}

std::vector<Answer> BusCore::ask(TopicRecord& topic, Payload payload, const PublishOptions& options,
                                 void* object) {
  payload.check_braces();
  Tape* const tape = tape_;
  if (tape) tape->catch_up();
  const Cause outer = cause_;
  if (outer.topic) note_cause(topic);
  if (question_depth_ == deepest_question) throw_or_abort(loop_through(topic));

  std::vector<Answer> answers;
  Event question(topic.name, payload, options, object);
  cause_ = {&topic, record_pub(topic, question, true)};
  const Event* const outer_event = std::exchange(topic.event, &question);
  if (question_depth_++ == 0) asking_topic_ = outer.topic;
  const std::exception_ptr failure = failure_of([&] { collect_answers(topic, question, answers); });
  if (tape && cause_.sub) tape->done(cause_.event);
  --question_depth_;
  topic.event = outer_event;
  cause_ = outer;
  if (outer.topic) {
    if (failure) std::rethrow_exception(failure);
  } else if (failure || (duties_ & (must_drain | loose_ends))) {
    exception_ = failure;
    finish();
  }
  return answers;
}

}  // namespace detail

void Bus::publish(std::string_view name, Payload payload, const PublishOptions& options) {
  publish(topic(name), payload, options);
}
void Bus::enqueue(Topic topic, Payload payload, const PublishOptions& options) {
  core_->enqueue(core_->find(topic), payload, options, nullptr);
}
void Bus::enqueue_object(detail::TopicFront& topic, Payload fields, const PublishOptions& options,
                         void* object) {
  core_->enqueue(static_cast<detail::TopicRecord&>(topic), fields, options, object);
}
void Bus::defer(Topic topic, Payload payload, const PublishOptions& options) {
  core_->defer(core_->find(topic), payload, options, nullptr);
}
void Bus::defer_object(detail::TopicFront& topic, Payload fields, const PublishOptions& options,
                       void* object) {
  core_->defer(static_cast<detail::TopicRecord&>(topic), fields, options, object);
}
void Bus::publish_deferred() { core_->publish_deferred(); }
void Bus::drain() { core_->drain(); }
std::vector<Answer> Bus::ask(Topic topic, Payload payload, const PublishOptions& options) {
  return core_->ask(core_->find(topic), payload, options, nullptr);
}
std::vector<Answer> Bus::ask_object(detail::TopicFront& topic, Payload fields, const PublishOptions& options,
                                    void* object) {
  return core_->ask(static_cast<detail::TopicRecord&>(topic), fields, options, object);
}

}  // namespace waydown
