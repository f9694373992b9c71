// A correct game. It must print the same with and without the adapter.
#include <array>
#include <cstdio>
#include <entt/entity/registry.hpp>
#include <entt/signal/dispatcher.hpp>
#include <random>
#include <waydown/probe.hpp>

namespace {

struct Hit {
  int damage;
};
template <int>
struct Part {
  int size;
};

struct Ear {
  int id = 0;
  void hit(const Hit& event) const { std::printf("%d heard %d\n", id, event.damage); }
  int answer(int question) const { return std::printf("%d heard a question\n", id), id + question; }
  void built(entt::registry&, entt::entity) const { std::printf("%d heard of a part\n", id); }
};
void free_ear(Hit& event) { std::printf("a function heard %d\n", event.damage++); }

void shuffle_listeners(entt::dispatcher& dispatcher, std::mt19937& random) {
  std::array<Ear, 5> ears = {{{1}, {2}, {3}, {4}, {5}}};
  for (int step = 0; step < 300; ++step) {
    Ear& ear = ears.at(random() % ears.size());
    auto sink = dispatcher.sink<Hit>();
    switch (random() % 11) {
      case 0: sink.connect<&Ear::hit>(ear); break;
      case 1: sink.connect<&Ear::hit>(&ear); break;
      case 2: sink.connect<&free_ear>(); break;
      case 3: sink.disconnect<&Ear::hit>(ear); break;
      case 4: sink.disconnect<&Ear::hit>(&ear); break;
      case 5: sink.disconnect<&free_ear>(); break;
      case 6: dispatcher.disconnect(ear); break;
      case 7: sink.connect<&Ear::hit>(ear).release(); break;
      case 8: dispatcher.enqueue<Hit>(step); break;
      case 9: dispatcher.update(); break;
      default: dispatcher.trigger(Hit{step});
    }
  }
  dispatcher.sink<Hit>().disconnect();
}

void collect_answers() {
  const Ear one{1}, two{2};
  entt::sigh<int(int)> question;
  entt::sink sink{question};
  sink.connect<&Ear::answer>(one);
  sink.connect<&Ear::answer>(two);
  question.collect([](int answer) { std::printf("answer %d\n", answer); }, 10);
  const entt::sigh<int(int)> copy = question;
  const entt::sigh<int(int)> moved = std::move(question);
  copy.collect([](int answer) { return answer == 22; }, 20);
  moved.publish(30);
}

struct Quitter {
  entt::scoped_connection connection;
  void hit() {
    std::puts("a quitter heard");
    connection.release();
  }
};

template <int Number>
void use_a_group(entt::registry& registry) {
  const Ear ear{Number};
  const entt::scoped_connection built =
      registry.on_construct<Part<Number>>().template connect<&Ear::built>(ear);
  const auto group = registry.group<Part<Number>>(entt::get<Part<0>>);
  const entt::entity entity = registry.create();
  registry.emplace<Part<0>>(entity, 1);
  registry.emplace<Part<Number>>(entity, 1);
  std::printf("%zu in the group\n", group.size());
}

}  // namespace

int main() {
  entt::dispatcher dispatcher;
  entt::registry registry;
  std::mt19937 random(1);
  for (int level = 0; level < 2; ++level) {
    waydown::probe::open("Cave");
    shuffle_listeners(dispatcher, random);
    collect_answers();
    Quitter quitter;
    quitter.connection = dispatcher.sink<Hit>().connect<&Quitter::hit>(quitter);
    dispatcher.trigger(Hit{1});
    dispatcher.trigger(Hit{2});
    level ? use_a_group<1>(registry) : use_a_group<2>(registry);
    waydown::probe::close("Cave");
  }
  waydown::probe::end();
}
