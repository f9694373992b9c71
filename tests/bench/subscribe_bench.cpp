// Links: waydown_bus bus_peers
#include <memory>
#include <random>
#include <vector>

#if __has_include(<boost/signals2/signal.hpp>)
#include <boost/signals2/signal.hpp>
#define WAYDOWN_HAS_BOOST
#endif

#include "tests/bench/bus_peers.hpp"
#include "tests/bench/measure.hpp"

namespace waydown::bench {
namespace {

// Each library behind one interface. `end_all` is its quickest way to end one scope's subscriptions and
// spare the others on the same signal.

struct OurBus {
  static constexpr const char* name = "Waydown";
  using Handle = Subscription;
  Bus bus;
  Topic topic = bus.topic("scored");
  Scope scope;

  void open_scope() { scope = bus.open_scope("level"); }
  Handle subscribe(Listener& listener) { return bus.subscribe(topic, listener.handler(), {.scope = scope}); }
  void unsubscribe(Handle& handle) { bus.unsubscribe(handle); }
  void end_all(std::vector<Handle>&) { bus.close_scope(scope); }
  void publish() { bus.publish(topic, {{"points", 1}}); }
};

template <class Signal, class Connection>
struct SignalLibrary {
  using Handle = Connection;
  Signal signal;

  void open_scope() {}
  Handle subscribe(Listener& listener) { return signal.connect(listener.function()); }
  void unsubscribe(Handle& handle) { handle.disconnect(); }
  void end_all(std::vector<Handle>& handles) {
    for (Handle& handle : handles) handle.disconnect();
  }
  void publish() { signal(Scored{1}); }
};

#ifdef WAYDOWN_HAS_SIGC
struct Sigc : SignalLibrary<sigc::signal<void(const Scored&)>, sigc::connection> {
  static constexpr const char* name = "libsigc++";
};
#endif

#ifdef WAYDOWN_HAS_BOOST
struct Boost : SignalLibrary<boost::signals2::signal<void(const Scored&)>, boost::signals2::connection> {
  static constexpr const char* name = "Boost.Signals2";
};
#endif

#ifdef WAYDOWN_HAS_ENTT
struct Entt {
  static constexpr const char* name = "EnTT";
  using Handle = entt::connection;
  entt::dispatcher dispatcher;

  void open_scope() {}
  Handle subscribe(Listener& listener) {
    return dispatcher.sink<Scored>().connect<&Listener::hear>(listener);
  }
  void unsubscribe(Handle& handle) { handle.release(); }
  void end_all(std::vector<Handle>& handles) {
    for (Handle& handle : handles) handle.release();
  }
  void publish() { dispatcher.trigger(Scored{1}); }
};
#endif

/// Replaces random subscriptions among 10,000, and gives the time of one removal with one addition.
struct Churn {
  template <class Library>
  static Sampler sampler(bool slow) {
    struct State {
      std::vector<Listener> listeners{10'000};
      Library library;
      std::vector<typename Library::Handle> handles;
      std::minstd_rand random;
    };
    const auto state = std::make_shared<State>();
    for (Listener& listener : state->listeners) state->handles.push_back(state->library.subscribe(listener));
    return [state, slow] {
      std::vector<std::size_t> picks(slow ? 2000 : 100'000);
      for (std::size_t& pick : picks) pick = state->random() % state->handles.size();
      const double all = nanoseconds([&] {
        for (const std::size_t pick : picks) {
          state->library.unsubscribe(state->handles[pick]);
          state->handles[pick] = state->library.subscribe(state->listeners[pick]);
        }
      });
      const std::int64_t before = state->listeners[picks[0]].total;
      state->library.publish();
      require(state->listeners[picks[0]].total == before + 1, "a listener is subscribed once");
      return all / static_cast<double>(picks.size());
    };
  }
};

/// Ends 100,000 subscriptions, and publishes once, so that work which a library puts off is counted.
struct ScopeEnd {
  template <class Library>
  static Sampler sampler(bool slow) {
    // EnTT scans its whole list for each removal and would take seconds, so it gets one sample.
    return [slow, known = 0.0]() mutable {
      if (slow && known > 0) return known;
      std::vector<Listener> listeners(100'000);
      Listener survivor;
      Library library;
      library.subscribe(survivor);
      library.open_scope();
      std::vector<typename Library::Handle> handles;
      for (Listener& listener : listeners) handles.push_back(library.subscribe(listener));
      known = nanoseconds([&] {
        library.end_all(handles);
        library.publish();
      });
      require(survivor.total == 1 && listeners.back().total == 0, "the scope ends, and nothing else");
      return known;
    };
  }
};

template <class Work>
void compare_with_the_best(const Row& row) {
  std::vector<Peer> peers;
#ifdef WAYDOWN_HAS_ENTT
  peers.push_back({Entt::name, Work::template sampler<Entt>(true)});
#endif
#ifdef WAYDOWN_HAS_SIGC
  peers.push_back({Sigc::name, Work::template sampler<Sigc>(false)});
#endif
#ifdef WAYDOWN_HAS_BOOST
  peers.push_back({Boost::name, Work::template sampler<Boost>(false)});
#endif
  if (peers.empty()) return skip(row.name, "no peer is installed");
  for (Peer& peer : peers) peer.name += ", the best of " + std::to_string(peers.size());
  compare(row, Work::template sampler<OurBus>(false), peers);
}

/// One question at a spot, on a square map with a subscriber on every tile and one around every 8 by 8.
Sampler question_on_map(int side) {
  const auto bus = std::make_shared<Bus>();
  const Topic topic = bus->topic("enter");
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      bus->subscribe(topic, [](const Event& event) { event.answer(true); }, {.area = Area{x, y}});
      if (x % 8 == 0 && y % 8 == 0) bus->subscribe(topic, [] {}, {.area = Area{x, y, 8, 8}});
    }
  }
  return [bus, topic, side, step = 0]() mutable {
    const auto ask = [&] {
      ++step;
      if (bus->ask(topic, {}, {.at = Spot{step % side, step / side % side}}).size() != 1)
        require(false, "one answer");
    };
    return nanoseconds(ask, 20'000);
  };
}

}  // namespace
}  // namespace waydown::bench

int main() {
  using namespace waydown::bench;
  compare_with_the_best<Churn>({"Unsubscribe and subscribe at random, 10,000 live", 0.4});
  compare_with_the_best<ScopeEnd>({"End a scope of 100,000", 0.2});
  compare({"Ask at one tile among 20,736"}, question_on_map(144),
          {{"the same among 64", question_on_map(8)}});
}
