#pragma once

#include <sigc++/sigc++.h>

#include <memory>
#include <source_location>
#include <utility>

#include "waydown/detail/tap.hpp"

static_assert(SIGCXX_MAJOR_VERSION == 3, "<waydown/sigc.hpp> needs libsigc++ 3");

namespace waydown::detail {

template <class Result, class... Arguments>
struct SigcListener {
  sigc::slot<Result(Arguments...)> slot;
  std::shared_ptr<ListenerTap> tap;

  Result operator()(sigc::type_trait_take_t<Arguments>... arguments) const {
    const Delivery delivery(*tap);
    return slot(std::forward<sigc::type_trait_take_t<Arguments>>(arguments)...);
  }
};

/// Apart from the signal's class, since where `Signal` is itself an `accumulated` that name is its
/// constructor.
template <class Signal, class Accumulator>
struct SigcAccumulated {
  using Type = typename Signal::template accumulated<Accumulator>;
};

}  // namespace waydown::detail

/// Shows libsigc++ the slot inside, so that a sigc::trackable still disconnects it.
template <class Result, class... Arguments>
struct sigc::visitor<waydown::detail::SigcListener<Result, Arguments...>> {
  template <class Action>
  static void do_visit_each(const Action& action,
                            const waydown::detail::SigcListener<Result, Arguments...>& listener) {
    sigc::visit_each(action, listener.slot);
  }
};

namespace waydown {

template <class Signature, class Base = sigc::signal<Signature>>
class SigcSignal;

/// A sigc::signal that records; see <waydown/probe.hpp>. `Base` may also be a sigc::trackable_signal.
template <class Result, class... Arguments, class Base>
class SigcSignal<Result(Arguments...), Base> : public Base {
  using Signature = Result(Arguments...);

 public:
  template <class Accumulator>
  using accumulated = SigcSignal<Signature, typename detail::SigcAccumulated<Base, Accumulator>::Type>;

  sigc::connection connect(sigc::slot<Signature> slot,
                           const std::source_location& site = std::source_location::current()) {
    if (slot.empty()) return Base::connect(std::move(slot));
    if (!tap_) tap_ = new_tap();  // It was moved from.
    const bool blocked = slot.unblock();
    sigc::connection connection = Base::connect(
        detail::SigcListener<Result, Arguments...>{std::move(slot), detail::tap_listener(tap_, site)});
    connection.block(blocked);
    return connection;
  }

  decltype(auto) emit(sigc::type_trait_take_t<Arguments>... arguments) const {
    const detail::Emission emission(tap_.get());
    return Base::emit(std::forward<sigc::type_trait_take_t<Arguments>>(arguments)...);
  }
  decltype(auto) operator()(sigc::type_trait_take_t<Arguments>... arguments) const {
    return emit(std::forward<sigc::type_trait_take_t<Arguments>>(arguments)...);
  }

 private:
  static std::shared_ptr<detail::SignalTap> new_tap() {
    return detail::tap_signal("sigc", detail::name_of_type<Signature>());
  }

  /// Copies of a signal share their slots, and so this too.
  std::shared_ptr<detail::SignalTap> tap_ = new_tap();
};

}  // namespace waydown
