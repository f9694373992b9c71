#pragma once

#include <boost/signals2/signal.hpp>
#include <memory>
#include <mutex>
#include <source_location>
#include <type_traits>
#include <utility>
#include <vector>

#include "waydown/detail/tap.hpp"

namespace waydown {

template <class Signature, class... Options>
class BoostSignal;

/// A boost::signals2::signal, with the same template arguments, that records; see <waydown/probe.hpp>.
template <class Result, class... Arguments, class... Options>
class BoostSignal<Result(Arguments...), Options...>
    : public boost::signals2::signal<Result(Arguments...), Options...> {
  using Base = boost::signals2::signal<Result(Arguments...), Options...>;
  using Connection = boost::signals2::connection;
  using Position = boost::signals2::connect_position;
  using Here = std::source_location;

 public:
  using Base::Base;
  using typename Base::extended_slot_type;
  using typename Base::group_type;
  using typename Base::result_type;
  using typename Base::slot_type;

  Connection connect(const slot_type& slot, Position position = boost::signals2::at_back,
                     const Here& site = Here::current()) {
    return add(slot, site, [&](const slot_type& tapped) { return Base::connect(tapped, position); });
  }
  Connection connect(const group_type& group, const slot_type& slot,
                     Position position = boost::signals2::at_back, const Here& site = Here::current()) {
    return add(slot, site, [&](const slot_type& tapped) { return Base::connect(group, tapped, position); });
  }
  Connection connect_extended(const extended_slot_type& slot, Position position = boost::signals2::at_back,
                              const Here& site = Here::current()) {
    return add(slot, site,
               [&](const extended_slot_type& tapped) { return Base::connect_extended(tapped, position); });
  }
  Connection connect_extended(const group_type& group, const extended_slot_type& slot,
                              Position position = boost::signals2::at_back,
                              const Here& site = Here::current()) {
    return add(slot, site, [&](const extended_slot_type& tapped) {
      return Base::connect_extended(group, tapped, position);
    });
  }

  /// A group, or every slot whose function is equal to `target`.
  template <class Target>
  void disconnect(const Target& target) {
    Base::disconnect(target);
    if constexpr (!std::is_convertible_v<Target, group_type>) {
      // Boost has compared `target` with the taps, not with the functions inside them.
      for (const auto& [connection, held] : connected()) {
        const std::shared_ptr<Listener> listener = held.lock();
        if (listener && (listener->plain == target || listener->extended == target)) connection.disconnect();
      }
    }
  }

  result_type operator()(Arguments... arguments) {
    const detail::Emission emission(state_ ? state_->tap.get() : nullptr);
    return Base::operator()(std::forward<Arguments>(arguments)...);
  }
  result_type operator()(Arguments... arguments) const {
    const detail::Emission emission(state_ ? state_->tap.get() : nullptr);
    return Base::operator()(std::forward<Arguments>(arguments)...);
  }

  void swap(BoostSignal& other) {
    Base::swap(other);
    state_.swap(other.state_);
  }
  friend void swap(BoostSignal& a, BoostSignal& b) { a.swap(b); }

 private:
  /// Boost's slot holds it, and lets go when that is disconnected. Only one of the functions is set.
  struct Listener {
    typename slot_type::slot_function_type plain;
    typename extended_slot_type::slot_function_type extended;
    std::shared_ptr<detail::ListenerTap> tap;
  };
  using Listeners = std::vector<std::pair<Connection, std::weak_ptr<Listener>>>;
  struct State {
    std::shared_ptr<detail::SignalTap> tap =
        detail::tap_signal("boost", detail::name_of_type<Result(Arguments...)>());
    std::mutex mutex;
    Listeners listeners;
  };

  /// Connects a copy of the slot that tracks the same objects, with a tap round its function.
  template <class Slot, class Connect>
  Connection add(Slot slot, const Here& site, Connect connect_tapped) {
    const auto listener = std::make_shared<Listener>();
    detail::ListenerFacts facts;
    // Boost notices an expired object only at some later call. Asking the connection would make it notice
    // now.
    if (!slot.tracked_objects().empty())
      facts.expired = [tracked = boost::signals2::slot_base(slot)] { return tracked.expired(); };
    listener->tap = detail::tap_listener(state_->tap, site, std::move(facts));
    if constexpr (std::is_same_v<Slot, slot_type>) {
      listener->plain = slot.slot_function();
      slot.slot_function() = [listener](Arguments... arguments) -> Result {
        const detail::Delivery delivery(*listener->tap);
        return listener->plain(std::forward<Arguments>(arguments)...);
      };
    } else {
      listener->extended = slot.slot_function();
      slot.slot_function() = [listener](const Connection& self, Arguments... arguments) -> Result {
        const detail::Delivery delivery(*listener->tap);
        return listener->extended(self, std::forward<Arguments>(arguments)...);
      };
    }
    Connection connection = connect_tapped(slot);
    const std::lock_guard lock(state_->mutex);
    Listeners& listeners = state_->listeners;
    if (listeners.size() == listeners.capacity()) {
      std::erase_if(listeners, [](const auto& entry) { return entry.second.expired(); });
      listeners.reserve(2 * listeners.size());
    }
    listeners.emplace_back(connection, listener);
    return connection;
  }

  Listeners connected() const {
    const std::lock_guard lock(state_->mutex);
    return state_->listeners;
  }

  std::unique_ptr<State> state_ = std::make_unique<State>();
};

}  // namespace waydown
