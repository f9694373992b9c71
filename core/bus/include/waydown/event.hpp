#pragma once

#include <cstdint>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "waydown/payload.hpp"

namespace waydown {

class Bus;

namespace detail {
class BusCore;
class BusFront;
struct Entry;
struct TopicFront;

/// Something on the heap, of any type.
struct Held {
  void* object;
  void (*destroy)(void*);
};

/// A number that means something to one bus. The default, and one that has ended, names nothing.
template <class Kind>
class Handle {
 public:
  Handle() = default;
  explicit operator bool() const { return bits_ != 0; }
  friend bool operator==(Handle, Handle) = default;
  friend bool operator<(Handle a, Handle b) { return a.bits_ < b.bits_; }

 private:
  friend class BusCore;
  std::uint64_t bits_ = 0;
};
}  // namespace detail

/// A topic's name, looked up once.
class Topic {
 public:
  Topic() = default;
  explicit operator bool() const { return front_ != nullptr; }
  friend bool operator==(Topic, Topic) = default;

 private:
  friend class detail::BusCore;
  friend class detail::BusFront;
  detail::TopicFront* front_ = nullptr;
  std::uint64_t bus_ = 0;
};

/// One run of a level or scene.
using Scope = detail::Handle<struct ScopeKind>;
/// A thing that owns subscriptions and sends events.
using Owner = detail::Handle<struct OwnerKind>;
/// Dropping one ends nothing; see ScopedSubscription.
using Subscription = detail::Handle<struct SubscriptionKind>;

struct PublishOptions {
  Owner sender{};
  std::optional<Spot> at{};
};

/// What a handler gets. It and its text are valid until the handler returns.
class Event {
 public:
  std::string_view topic;
  Owner sender;
  Payload payload;
  std::optional<Spot> at;

  bool is_question() const { return asked_of_ != nullptr; }
  /// Answers the question; the text is copied. A handler's last answer counts. Does nothing for a plain
  /// event.
  void answer(const Value& value) const;

 private:
  friend class detail::BusCore;
  friend class detail::BusFront;
  struct Reply;

  Event(std::string_view name, Payload fields, Owner from, const Spot* spot, void* object)
      : topic(name), sender(from), payload(fields), object_(object) {
    if (spot) at = *spot;
  }
  Event(std::string_view name, Payload fields, const PublishOptions& options, void* object)
      : Event(name, fields, options.sender, options.at ? &*options.at : nullptr, object) {}

  /// What its handlers are called with.
  const void* argument() const { return object_ ? object_ : this; }

  Reply* asked_of_ = nullptr;
  void* object_;  ///< The struct of a typed event, or null.
};

/// One subscriber's answer to a question. It owns its text.
class Answer {
 public:
  Answer(Owner from, const Value& value) : owner_(from), value_(value), text_(value.text()) {}
  Owner owner() const { return owner_; }
  Value value() const { return std::holds_alternative<std::string_view>(value_.variant()) ? text_ : value_; }

 private:
  Owner owner_;
  Value value_;
  std::string text_;
};

/// Thrown when handlers publish or ask without end. The message names the topics.
class EventLoop : public std::runtime_error {
 public:
  explicit EventLoop(std::vector<std::string> topics);
  /// Each topic's handlers publish the next, and the last one's publish the first.
  const std::vector<std::string>& topics() const { return topics_; }

 private:
  std::vector<std::string> topics_;
};

/// Any function of `const Event&`, or of nothing. It need not be copyable.
class Handler {
 public:
  template <class F>
    requires(std::is_invocable_v<F&, const Event&> || std::is_invocable_v<F&>)
  Handler(F function) : Handler(std::move(function), std::type_identity<Event>()) {}
  Handler(Handler&& other) noexcept
      : call_(other.call_), state_(other.state_), owns_(std::exchange(other.owns_, false)) {}
  Handler& operator=(Handler&&) = delete;
  ~Handler() {
    if (owns_) state_.heap.destroy(state_.heap.object);
  }

 private:
  friend class detail::BusCore;
  friend class Bus;
  friend struct detail::Entry;
  union State {
    unsigned char bytes[sizeof(detail::Held)];
    detail::Held heap;
  };
  /// The argument is an Event or, on a typed topic, the struct itself.
  using Call = void (*)(const State&, const void* argument);

  template <class F, class Argument>
  Handler(F function, std::type_identity<Argument>) {
    if constexpr (fits_inside<F, Argument>()) {
      new (state_.bytes) F(function);
      call_ = [](const State& state, const void* argument) {
        // It runs from a copy, since subscribing from a handler may move the original.
        F copy(*std::launder(reinterpret_cast<const F*>(state.bytes)));
        run(copy, *static_cast<const Argument*>(argument));
      };
    } else {
      state_.heap = {new F(std::move(function)), [](void* held) { delete static_cast<F*>(held); }};
      call_ = [](const State& state, const void* argument) {
        run(*static_cast<F*>(state.heap.object), *static_cast<const Argument*>(argument));
      };
      owns_ = true;
    }
  }

  template <class F, class Argument>
  static constexpr bool fits_inside() {
    if (sizeof(F) > sizeof(State)) return false;
    if (alignof(F) > alignof(State)) return false;
    return std::is_trivially_copyable_v<F> && std::is_copy_constructible_v<F> &&
           (std::is_invocable_v<const F&, const Argument&> || std::is_invocable_v<const F&>);
  }
  template <class F, class Argument>
  static void run(F& function, const Argument& argument) {
    if constexpr (std::is_invocable_v<F&, const Argument&>) {
      static_cast<void>(function(argument));
    } else {
      static_cast<void>(function());
    }
  }

  Call call_;
  State state_{};
  bool owns_ = false;
};

}  // namespace waydown
