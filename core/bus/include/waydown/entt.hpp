#pragma once

// Makes entt::sigh record, and so entt::dispatcher and a registry's signals; see <waydown/probe.hpp>.
// Every file of a program must agree on what a sigh is: give this header to the compiler's `-include`.
#ifdef __cplusplus

#if __has_include(<entt/signal/sigh.hpp>)
#include <entt/config/version.h>

#include <entt/signal/sigh.hpp>
#else
#include <entt/entt.hpp>
#endif

#if ENTT_VERSION_MAJOR != 3 || ENTT_VERSION_MINOR != 16
static_assert(false,
              "<waydown/entt.hpp> stands in for internals of EnTT 3.16, and this is EnTT " ENTT_VERSION);
#else

#include <algorithm>
#include <cstddef>
#include <memory>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "waydown/detail/tap.hpp"

namespace waydown::detail {

/// EnTT connects for groups and the like, which last as long as their registry whichever level made them.
inline bool is_inside_entt(const std::source_location& site) {
  const std::string_view file = site.file_name();
  const auto has = [file](std::string_view part) { return file.find(part) != std::string_view::npos; };
  return has("entt/entity/") || has("entt/signal/") || file.ends_with("entt.hpp");
}

/// A dispatcher's signals are `void(Event&)`, and are best known by that event.
template <class Signature>
inline constexpr std::string_view entt_topic = name_of_type<Signature>();
template <class E>
inline constexpr std::string_view entt_topic<void(E&)> = name_of_type<E>();

}  // namespace waydown::detail

/// Calls in EnTT's order: from the back, with the last listener filling the place of one that is removed.
template <class Result, class... Arguments, class Allocated>
class entt::sigh<Result(Arguments...), std::allocator<Allocated> > {
 public:
  using allocator_type = std::allocator<Allocated>;
  using size_type = std::size_t;
  using sink_type = sink<sigh>;

  sigh() noexcept = default;
  explicit sigh(const allocator_type&) noexcept {}
  sigh(const sigh&) = default;
  sigh(sigh&&) noexcept = default;
  sigh(sigh other, const allocator_type&) : sigh(std::move(other)) {}
  sigh& operator=(const sigh&) = default;
  sigh& operator=(sigh&& other) noexcept {
    swap(other);
    return *this;
  }
  ~sigh() = default;

  void swap(sigh& other) noexcept {
    tap_.swap(other.tap_);
    listeners_.swap(other.listeners_);
  }
  constexpr allocator_type get_allocator() const noexcept { return {}; }
  size_type size() const noexcept { return listeners_.size(); }
  bool empty() const noexcept { return listeners_.empty(); }

  void publish(Arguments... arguments) const {
    collect([] {}, std::forward<Arguments>(arguments)...);
  }

  template <class Collector>
  void collect(Collector collector, Arguments... arguments) const {
    const waydown::detail::Emission emission(tap_.get());
    for (size_type left = size(); left != 0; left = std::min(left - 1, size())) {
      if constexpr (!std::is_void_v<Result> && std::is_invocable_v<Collector, Result>) {
        if (says_stop(collector, listeners_[left - 1].call(arguments...))) return;
      } else {
        static_cast<void>(listeners_[left - 1].call(arguments...));
        if (says_stop(collector)) return;
      }
    }
  }

 private:
  friend sink_type;
  using Function = delegate<Result(Arguments...)>;

  struct Listener {
    Function function;
    std::shared_ptr<waydown::detail::ListenerTap> tap;  ///< Null for EnTT's own.

    Result call(Arguments&... arguments) const {
      if (!tap) return function(arguments...);
      const waydown::detail::Delivery delivery(*tap);
      return function(arguments...);
    }
  };

  template <class Collector, class... Answer>
  static bool says_stop(Collector& collector, Answer&&... answer) {
    if constexpr (std::is_invocable_r_v<bool, Collector, Answer...>) {
      return collector(std::forward<Answer>(answer)...);
    } else {
      collector(std::forward<Answer>(answer)...);
      return false;
    }
  }

  std::shared_ptr<waydown::detail::SignalTap> tap_;
  std::vector<Listener> listeners_;
};

template <class Result, class... Arguments, class Allocated>
class entt::sink<entt::sigh<Result(Arguments...), std::allocator<Allocated> > > {
  using Signal = sigh<Result(Arguments...), std::allocator<Allocated> >;
  using Function = typename Signal::Function;
  using Listener = typename Signal::Listener;
  using Here = std::source_location;

 public:
  sink() noexcept = default;
  sink(Signal& signal) noexcept : signal_(&signal) {}

  bool empty() const noexcept { return signal_->empty(); }
  explicit operator bool() const noexcept { return signal_ != nullptr; }

  template <auto Candidate>
  connection connect(const Here& site = Here::current()) {
    return add<Candidate, void>(site);
  }
  template <auto Candidate, class Owner>
  connection connect(Owner& owner, const Here& site = Here::current()) {
    return add<Candidate, Owner, Owner&>(site, owner);
  }
  template <auto Candidate, class Owner>
  connection connect(Owner* owner, const Here& site = Here::current()) {
    return add<Candidate, Owner, Owner*>(site, owner);
  }

  template <auto Candidate>
  void disconnect(const Here& site = Here::current()) {
    note(remove(function_of<Candidate>()), site);
  }
  template <auto Candidate, class Owner>
  void disconnect(Owner& owner, const Here& site = Here::current()) {
    note(remove(function_of<Candidate, Owner&>(owner)), site);
  }
  template <auto Candidate, class Owner>
  void disconnect(Owner* owner, const Here& site = Here::current()) {
    note(remove(function_of<Candidate, Owner*>(owner)), site);
  }
  void disconnect(const void* owner, const Here& site = Here::current()) {
    ENTT_ASSERT(owner != nullptr, "the owner is null");
    note(remove_if([owner](const Function& function) { return function.data() == owner; }), site);
  }
  void disconnect() { signal_->listeners_.clear(); }

 private:
  template <auto Candidate, class... Bound>
  static Function function_of(Bound... owner) {
    Function function;
    function.template connect<Candidate>(owner...);
    return function;
  }

  template <auto Candidate, class... Bound>
  static void release(Bound... owner, void* signal) {
    sink(*static_cast<Signal*>(signal)).remove(function_of<Candidate, Bound...>(owner...));
  }

  template <auto Candidate, class Owner, class... Bound>
  connection add(const Here& site, Bound... owner) {
    namespace detail = waydown::detail;
    Listener listener{function_of<Candidate, Bound...>(owner...), nullptr};
    // A signal is a set: connecting again only moves a listener to the back, and is no new subscription.
    const auto same = std::ranges::find(signal_->listeners_, listener.function, &Listener::function);
    if (same != signal_->listeners_.end()) {
      listener.tap = same->tap;
      remove(listener.function);
    } else if (!detail::is_inside_entt(site)) {
      if (!signal_->tap_)
        signal_->tap_ = detail::tap_signal("entt", detail::entt_topic<Result(Arguments...)>);
      listener.tap = detail::tap_listener(
          signal_->tap_, site,
          {.handler = detail::name_of_constant<Candidate>(),
           .owner_class = std::is_class_v<Owner> ? detail::name_of_type<std::remove_cv_t<Owner> >() : ""});
    }
    signal_->listeners_.push_back(std::move(listener));
    constexpr void (*undo)(Bound..., void*) = &release<Candidate, Bound...>;
    delegate<void(void*)> disconnection;
    disconnection.template connect<undo>(owner...);
    return {disconnection, signal_};
  }

  bool remove(const Function& unwanted) {
    return remove_if([&](const Function& function) { return function == unwanted; });
  }
  template <class Matches>
  bool remove_if(Matches matches) {
    std::vector<Listener>& listeners = signal_->listeners_;
    const std::size_t before = listeners.size();
    for (std::size_t place = before; place-- != 0;) {
      if (!matches(listeners[place].function)) continue;
      std::swap(listeners[place], listeners.back());
      listeners.pop_back();
    }
    return listeners.size() != before;
  }
  void note(bool removed, const Here& site) const {
    if (!removed && signal_->tap_ && !waydown::detail::is_inside_entt(site))
      waydown::detail::tap_miss(*signal_->tap_, site);
  }

  Signal* signal_ = nullptr;
};

#endif
#endif
