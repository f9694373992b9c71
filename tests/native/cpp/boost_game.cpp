// A correct game. It must print the same with and without the adapter.
#include <boost/bind/bind.hpp>
#include <boost/signals2.hpp>
#include <cstdio>
#include <memory>
#include <thread>
#include <vector>
#include <waydown/boost_signals2.hpp>

namespace {

namespace signals = boost::signals2;
#ifdef ADAPTED
template <class... Arguments>
using Signal = waydown::BoostSignal<Arguments...>;
#else
template <class... Arguments>
using Signal = signals::signal<Arguments...>;
#endif
using Scored = Signal<void(int)>;

struct Ear : signals::trackable {
  void hear(int number) { std::printf("an ear heard %d\n", number); }
};
void free_ear(int number) { std::printf("a function heard %d\n", number); }

void connect_in_every_way(Scored& scored) {
  Ear ear;
  const auto bound = boost::bind(&Ear::hear, &ear, boost::placeholders::_1);  // NOLINT(modernize-avoid-bind)
  scored.connect(bound);
  scored.connect(&free_ear, signals::at_front);
  scored.connect(5, [](int) { std::puts("a group heard"); });
  scored.connect_extended([](const signals::connection& self, int) {
    std::puts("one heard once");
    self.disconnect();
  });
  const signals::scoped_connection scoped = scored.connect([](int) { std::puts("a scoped one heard"); });
  scored(1);
  scored.disconnect(&free_ear);
  scored.disconnect(5);
  const signals::shared_connection_block block(scoped);
  scored(2);
}

void move_and_answer() {
  Signal<int(int&), signals::optional_last_value<int>> first{signals::optional_last_value<int>()}, second;
  first.connect([](int& number) { return std::puts("a question was heard"), ++number; });
  swap(first, second);
  const auto moved = std::move(second);
  int number = 1;
  const int answer = *moved(number);
  std::printf("%d %d %zu\n", answer, number, first.num_slots());
}

void use_threads() {
  Signal<void()> tick;
  tick.connect([] { std::puts("a thread heard"); });
  std::vector<std::jthread> threads;
  for (int thread = 0; thread < 3; ++thread) {
    threads.emplace_back([&tick] {
      for (int time = 0; time < 50; ++time) {
        Signal<void()> own;
        own.connect([] {});
        tick();
      }
    });
  }
}

}  // namespace

int main() {
  Scored scored;
  // One for each level and never emitted, so Boost does not notice that their tracked objects expire.
  std::vector<Signal<void()>> quiet(2);
  for (Signal<void()>& signal : quiet) {
    waydown::probe::open("Cave");
    connect_in_every_way(scored);
    move_and_answer();
    use_threads();
    signal.connect(Signal<void()>::slot_type([] {}).track_foreign(std::make_shared<int>()));
    {
      Scored relay;
      relay.connect(&free_ear);
      scored.connect(relay);
      std::puts("the relay will have heard");
      scored(4);
    }
    waydown::probe::close("Cave");
  }
  waydown::probe::end();
}
