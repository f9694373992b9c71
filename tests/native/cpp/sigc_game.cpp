// A correct game. It must print the same with and without the adapter.
#include <cstdio>
#include <memory>
#include <string>
#include <waydown/sigc.hpp>

namespace {

#ifdef ADAPTED
template <class Signature>
using Signal = waydown::SigcSignal<Signature>;
template <class Signature>
using TrackableSignal = waydown::SigcSignal<Signature, sigc::trackable_signal<Signature>>;
#else
template <class Signature>
using Signal = sigc::signal<Signature>;
template <class Signature>
using TrackableSignal = sigc::trackable_signal<Signature>;
#endif

struct Ear : sigc::trackable {
  void hear(int number) { std::printf("an ear heard %d\n", number); }
  void hear_two(int number, int bound) { std::printf("an ear heard %d and %d\n", number, bound); }
};

struct Sum {
  template <class Iterator>
  int operator()(Iterator first, Iterator last) const {
    int sum = 0;
    for (; first != last; ++first) sum += *first;
    return sum;
  }
};

void track_objects(Signal<void(int)>& scored) {
  Ear ear;
  scored.connect(sigc::mem_fun(ear, &Ear::hear));
  scored.connect(sigc::bind(sigc::mem_fun(ear, &Ear::hear_two), 7));
  const sigc::slot<void(int)> kept = sigc::mem_fun(ear, &Ear::hear);
  sigc::connection blocked = scored.connect(kept);
  blocked.block();
  auto doomed = std::make_unique<Ear>();
  scored.connect(sigc::track_object(
      [&doomed](int) {
        std::puts("the doomed heard");
        doomed.reset();
      },
      *doomed));
  scored(1);
  blocked.unblock();
  scored.emit(2);
}

void copy_and_answer() {
  Signal<void(std::string&, std::unique_ptr<int>&&)> original;
  auto copy = original;
  copy.connect(
      [](std::string& text, std::unique_ptr<int>&& gift) { text += "heard " + std::to_string(*gift); });
  const auto moved = std::move(original);
  std::string text;
  moved(text, std::make_unique<int>(4));
  Signal<int()>::accumulated<Sum> sum;
  for (const int part : {1, 2}) sum.connect([part] { return std::puts("a part heard"), part; });
  std::printf("%s, %d\n", text.c_str(), sum());
}

}  // namespace

int main() {
  Signal<void(int)> scored;
  scored.connect([](int number) { std::printf("the game heard %d\n", number); });
  for (int level = 0; level < 2; ++level) {
    waydown::probe::open("Cave");
    track_objects(scored);
    copy_and_answer();
    {
      Ear ear;
      TrackableSignal<void(int)> relay;
      relay.connect(sigc::mem_fun(ear, &Ear::hear));
      scored.connect(relay.make_slot());
      std::puts("the relay will have heard");
      scored(3);
    }
    waydown::probe::close("Cave");
    std::printf("%zu left\n", scored.size());
    scored(4);
  }
  waydown::probe::end();
}
