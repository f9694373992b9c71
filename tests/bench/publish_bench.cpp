// Links: waydown_bus bus_peers
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <new>
#include <random>
#include <string>
#include <vector>

#include "tests/bench/bus_peers.hpp"
#include "tests/bench/measure.hpp"

namespace {
std::size_t allocations = 0;
}

// Not inline, or GCC takes the free() for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace waydown::bench {
namespace {

/// The same listeners, subscribed in every library.
class Audience {
 public:
  explicit Audience(int size) : listeners_(size), calls_(100'000 / (size + 2)) {
    for (Listener& listener : listeners_) {
      bus.subscribe(topic_, listener.handler());
      bus.subscribe<Scored>(listener.function());
      functions_.emplace_back(listener.function());
#ifdef WAYDOWN_HAS_ENTT
      dispatcher_.sink<Scored>().connect<&Listener::hear>(listener);
#endif
#ifdef WAYDOWN_HAS_SIGC
      signal_.connect(listener.function());
#endif
    }
  }

  double publish() {
    return time([&] { bus.publish(topic_, {{"points", 1}}); });
  }
  double publish_typed() {
    return time([&] { bus.publish(Scored{1}); });
  }
  double publish_by_name() {
    return time([&] { bus.publish("scored", {{"points", 1}}); });
  }
  Peer plain_loop() {
    return peer("a loop over `std::function`", [this] {
      const Scored event{1};
      for (const auto& function : functions_) function(event);
    });
  }
  std::vector<Peer> entt() {
#ifdef WAYDOWN_HAS_ENTT
    return {peer("EnTT", [this] { dispatcher_.trigger(Scored{1}); })};
#else
    return {};
#endif
  }
  std::vector<Peer> sigc() {
#ifdef WAYDOWN_HAS_SIGC
    return {peer("libsigc++, not recording", [this] { signal_.emit(Scored{1}); })};
#else
    return {};
#endif
  }

  int calls() const { return calls_; }

  Bus bus;

 private:
  template <class Publish>
  double time(Publish publish) {
    const std::int64_t before = listeners_.back().total;
    const double each = nanoseconds(publish, calls_);
    require(listeners_.back().total == before + calls_, "every event is heard");
    return each;
  }
  template <class Publish>
  Peer peer(const char* name, Publish publish) {
    return {name, [this, publish] { return time(publish); }};
  }

  Topic topic_ = bus.topic("scored");
  std::vector<Listener> listeners_;
  int calls_;
  std::vector<std::function<void(const Scored&)>> functions_;
#ifdef WAYDOWN_HAS_ENTT
  entt::dispatcher dispatcher_;
#endif
#ifdef WAYDOWN_HAS_SIGC
  sigc::signal<void(const Scored&)> signal_;
#endif
};

void compare_if_present(Row row, const Sampler& ours, const std::vector<Peer>& peers) {
  row.rounds = 101;
  peers.empty() ? skip(row.name, "its peer is not installed") : compare(row, ours, peers);
}

void compare_publishing(int size) {
  Audience audience(size);
  const std::string name = "Publish to " + std::to_string(size);
  const Sampler ours = [&] { return audience.publish(); };
  compare_if_present({name, size == 1 ? 0.9 : 1.1}, ours, audience.entt());
  if (size > 1) return compare_if_present({name, 1.25}, ours, {audience.plain_loop()});
  compare_if_present(
      {name + ", looking the topic up by name"}, [&] { return audience.publish_by_name(); }, audience.entt());
}

/// After the named topics: some processors slow down a call that has had two targets, and no peer's has.
void compare_typed_events(int size) {
  Audience audience(size);
  compare_if_present(
      {"Publish to " + std::to_string(size) + ", a typed event", 1}, [&] { return audience.publish_typed(); },
      audience.entt());
}

/// Between samples, and not timed, the records are taken as text.
void compare_recording() {
  Audience audience(10);
  Recorder recorder = Recorder::in_memory();
  audience.bus.record(recorder);
  const Sampler ours = [&] {
    const double each = audience.publish();
    require(!recorder.take().empty(), "it records");
    return each;
  };
  compare_if_present({"Publish to 10, recording in memory", 0.6}, ours, audience.sigc());
  const Sampler take = [&] {
    audience.publish();
    return nanoseconds([&] { recorder.take(); }) / audience.calls();
  };
  compare({"Later, turning those 11 records into JSON"}, take, {});
}

void time_surviving_a_crash() {
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() / ("waydown-bench-" + std::to_string(std::random_device()()));
  Audience audience(10);
  audience.bus.record(Recorder::to_file(file.string(), {.survive_crash = true}));
  compare({.name = "Publish to 10, recording so as to survive a crash", .rounds = 5},
          [&] { return audience.publish(); }, {});
  audience.bus.stop_recording();
  std::filesystem::remove(file);
}

/// Through both ways of delivery: at once, and from the queue with text that has to be copied.
void count_allocations() {
  Bus bus;
  const std::string text(200, 'x');
  std::size_t heard = 0;
  bus.subscribe("first", [&] { bus.publish("second", {{"text", text}, {"points", 1}}); });
  bus.subscribe("second", [&](const Event& event) { heard += event.payload["text"].text() == text; });
  constexpr int warm_up = 2, calls = 10'000;
  for (int call = 0; call < warm_up; ++call) bus.publish("first");
  const std::size_t before = allocations;
  for (int call = 0; call < calls; ++call) bus.publish("first", {{"text", text}});
  const auto made = static_cast<double>(allocations - before);
  require(before > 0 && heard == warm_up + calls, "allocations are counted and events are heard");
  report({"Heap allocations in 20,000 publishes, half of them queued, once warm", 0, ""}, made);
}

}  // namespace
}  // namespace waydown::bench

int main() {
  using namespace waydown::bench;
  for (const int size : {1, 10, 100, 1000}) compare_publishing(size);
  for (const int size : {1, 10, 100, 1000}) compare_typed_events(size);
  compare_recording();
  time_surviving_a_crash();
  count_allocations();
}
