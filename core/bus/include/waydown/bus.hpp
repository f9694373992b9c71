#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "waydown/detail/bus_front.hpp"
#include "waydown/event.hpp"
#include "waydown/payload.hpp"
#include "waydown/recorder.hpp"

namespace waydown {

/// A rectangle of spots.
struct Area {
  int x = 0;
  int y = 0;
  int w = 1;
  int h = 1;
};

// Every option has an initialiser, so that -Wextra lets a caller leave it out.

struct OwnerOptions {
  std::string_view name{};
  std::string_view class_name{};  ///< Findings are grouped by it.
  Scope scope{};                  ///< The scope that it ends with.
  std::string_view ref{};         ///< Its id in the level.
  std::optional<Spot> at{};
};

struct SubscribeOptions {
  Owner owner{};
  Scope scope{};               ///< The scope that it ends with; by default its owner's.
  std::string_view handler{};  ///< A name that tells one owner's handlers apart.
  /// Of the events that have a spot, it hears only those inside this area. The others cost it no time.
  std::optional<Area> area{};
  /// Lower ranks hear first, and equal ranks in the order they subscribed. A subscription that is made again
  /// with a rank of its own takes its old place.
  std::int64_t rank = 0;
  bool once = false;
};

/// A row of Bus::subscriptions().
struct SubscriptionInfo {
  Subscription subscription;
  std::string topic;
  std::string owner;
  std::string scope;
  std::string handler;
  std::string site;  ///< `file:line`
  std::uint64_t deliveries = 0;
  bool once = false;
};

/// Ends its subscription when it is destroyed or assigned to. It may outlive the bus.
class [[nodiscard]] ScopedSubscription {
 public:
  ScopedSubscription() = default;
  ScopedSubscription(ScopedSubscription&& other) noexcept = default;
  ScopedSubscription& operator=(ScopedSubscription&& other) noexcept;
  ~ScopedSubscription() { reset(); }

  bool is_live() const;
  /// Ends the subscription now.
  void reset();
  /// Lets the subscription go on without this handle.
  Subscription release();

 private:
  friend class Bus;
  std::weak_ptr<detail::BusCore> bus_;
  Subscription subscription_;
};

class Bus;
namespace detail {
/// Makes room for about this many more subscriptions, so that a large level's table is not copied as it
/// grows.
void expect_subscriptions(Bus& bus, std::size_t more);
}  // namespace detail

/// A publish-subscribe bus for one thread. Events go through one first-in-first-out queue, and each reaches
/// all its subscribers before the next starts. A handler may call anything here, and may destroy the bus.
class Bus {
 public:
  using Here = std::source_location;

  Bus();
  /// A bus that records from the start; see record().
  explicit Bus(const Recorder& recorder, std::string_view name = "main");
  Bus(const Bus&) = delete;
  Bus& operator=(const Bus&) = delete;
  ~Bus();

  /// Saves later calls the look-up by name. With another bus's topic they throw std::invalid_argument.
  Topic topic(std::string_view name);

  // Subscribing. For an owner or scope that has ended, nothing is subscribed and the result is empty.
  // The trace shows the attempt.

  Subscription subscribe(Topic topic, Handler handler, const SubscribeOptions& options = {},
                         const Site& site = Here::current());
  Subscription subscribe(std::string_view name, Handler handler, const SubscribeOptions& options = {},
                         const Site& site = Here::current()) {
    return subscribe(topic(name), std::move(handler), options, site);
  }
  /// Ends just before its first delivery.
  template <class TopicOrName>
  Subscription subscribe_once(const TopicOrName& topic, Handler handler, SubscribeOptions options = {},
                              const Site& site = Here::current()) {
    options.once = true;
    return subscribe(topic, std::move(handler), options, site);
  }
  /// Ties a subscription to the life of the result.
  ScopedSubscription scoped(Subscription subscription);
  /// Gives a subscription another area. It keeps its place in the delivery order.
  void move(Subscription subscription, const Area& area);

  /// Whether it was live. An ended subscription is not called again, even for the event under way.
  bool unsubscribe(Subscription subscription, const Site& site = Here::current());
  /// Ends the owner's subscriptions, and counts them.
  std::size_t unsubscribe(Owner owner, const Site& site = Here::current());
  /// Ends every subscription, and counts them. `by` tells the trace which scope's code did it.
  std::size_t unsubscribe_all(Scope by = {}, const Site& site = Here::current());

  // Publishing.

  /// Queues the event and drains the queue. From a handler it only queues. If handlers throw, every event is
  /// still delivered, and then the first exception comes out here. Endless republishing throws EventLoop.
  void publish(Topic topic, Payload payload = {}) { front_.publish(topic, payload, {}, nullptr); }
  void publish(Topic topic, Payload payload, const PublishOptions& options) {
    front_.publish(topic, payload, options.sender, options.at ? &*options.at : nullptr);
  }
  void publish(std::string_view name, Payload payload = {}, const PublishOptions& options = {});
  /// Queues the event for the next drain() or publish().
  void enqueue(Topic topic, Payload payload = {}, const PublishOptions& options = {});
  void enqueue(std::string_view name, Payload payload = {}, const PublishOptions& options = {}) {
    enqueue(topic(name), payload, options);
  }
  void drain();
  /// Keeps the event until publish_deferred(), whatever is published meanwhile.
  void defer(Topic topic, Payload payload = {}, const PublishOptions& options = {});
  void defer(std::string_view name, Payload payload = {}, const PublishOptions& options = {}) {
    defer(topic(name), payload, options);
  }
  /// Publishes the deferred events, in order: call it once a frame. What their handlers defer waits for the
  /// next call.
  void publish_deferred();
  /// Calls the subscribers at once, even from a handler, and returns what they gave Event::answer(), in
  /// order. An exception from a handler ends the question and comes out here.
  std::vector<Answer> ask(Topic topic, Payload payload = {}, const PublishOptions& options = {});
  std::vector<Answer> ask(std::string_view name, Payload payload = {}, const PublishOptions& options = {}) {
    return ask(topic(name), payload, options);
  }

  // Typed events. Any movable struct or enum is a topic of its own, in the same queue as the named ones.
  // A handler takes `const E&`, or `const E&` and `const Event&`, or nothing.

  template <detail::TypedEvent E, detail::HandlerOf<E> F>
  Subscription subscribe(F handler, const SubscribeOptions& options = {},
                         const Site& site = Here::current()) {
    detail::TopicFront& topic = front_.topic_of<E>();
    if constexpr (std::is_invocable_v<F&, const E&> || !std::is_invocable_v<F&, const E&, const Event&>) {
      return subscribe_to(topic, Handler(std::move(handler), std::type_identity<E>()), options, site);
    } else {
      auto with_event = [&topic, function = std::move(handler)](const E& event) mutable {
        static_cast<void>(function(event, detail::BusFront::event_under_way(topic)));
      };
      return subscribe_to(topic, Handler(std::move(with_event), std::type_identity<E>()), options, site);
    }
  }
  template <detail::TypedEvent E, detail::HandlerOf<E> F>
  Subscription subscribe_once(F handler, SubscribeOptions options = {}, const Site& site = Here::current()) {
    options.once = true;
    return subscribe<E>(std::move(handler), options, site);
  }
  template <detail::TypedEvent E>
  void publish(E event) {
    front_.publish_typed(event, nullptr);
  }
  template <detail::TypedEvent E>
  void publish(E event, const PublishOptions& options) {
    front_.publish_typed(event, &options);
  }
  template <detail::TypedEvent E>
  void enqueue(E event, const PublishOptions& options = {}) {
    front_.with_trace_fields(event, [&](Payload fields) {
      enqueue_object(front_.topic_of<E>(), fields, options, std::addressof(event));
    });
  }
  template <detail::TypedEvent E>
  void defer(E event, const PublishOptions& options = {}) {
    front_.with_trace_fields(event, [&](Payload fields) {
      defer_object(front_.topic_of<E>(), fields, options, std::addressof(event));
    });
  }
  template <detail::TypedEvent E>
  std::vector<Answer> ask(E question, const PublishOptions& options = {}) {
    return front_.with_trace_fields(question, [&](Payload fields) {
      return ask_object(front_.topic_of<E>(), fields, options, std::addressof(question));
    });
  }

  /// How many events handlers may publish in one drain before it counts as a loop. At first, a million.
  void set_event_limit(std::size_t events);
  /// For a handler that has found a loop by its own rule: after the event under way, the queue is dropped and
  /// EventLoop is thrown as if the limit were reached.
  void break_loop();

  // Scopes and owners.

  /// Scopes may overlap. If one of this name is open, it is closed first.
  Scope open_scope(std::string_view name);
  /// Ends the scope, its subscriptions and its owners.
  void close_scope(Scope scope);
  Owner add_owner(const OwnerOptions& options);
  /// Ends the owner and its subscriptions.
  void remove_owner(Owner owner);
  /// For a game that does its own teardown: tell the trace that the scope or owner is over, and end nothing.
  /// Whatever is still subscribed is then a ghost.
  void mark_over(Scope scope);
  void mark_over(Owner owner);

  // Looking inside.

  bool is_live(Subscription subscription) const;
  std::size_t subscription_count() const;
  /// The live subscriptions, oldest first.
  std::vector<SubscriptionInfo> subscriptions() const;
  /// Empty for an owner that has ended.
  std::string name_of(Owner owner) const;
  /// Its id in the trace; 0 when nothing is recording.
  TraceId trace_id(Owner owner) const;

  /// Records from now on, beginning with the scopes, owners and subscriptions that exist. A bus that
  /// replaces another should take its name. Neither may be called from a handler (std::logic_error).
  void record(const Recorder& recorder, std::string_view name = "main");
  void stop_recording();

 private:
  friend void detail::expect_subscriptions(Bus& bus, std::size_t more);

  Subscription subscribe_to(detail::TopicFront& topic, Handler handler, const SubscribeOptions& options,
                            const Site& site);
  void enqueue_object(detail::TopicFront& topic, Payload fields, const PublishOptions& options, void* object);
  void defer_object(detail::TopicFront& topic, Payload fields, const PublishOptions& options, void* object);
  std::vector<Answer> ask_object(detail::TopicFront& topic, Payload fields, const PublishOptions& options,
                                 void* object);

  std::shared_ptr<detail::BusCore> core_;
  detail::BusFront& front_;
};

}  // namespace waydown
