#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "tests/bus/logged_bus.hpp"

namespace waydown {
namespace {

struct Hit {
  int damage = 0;
  std::array<Field, 1> trace_fields() const { return {{{"damage", damage}}}; }
};
struct Said {
  std::string words;
  std::array<Field, 1> trace_fields() const { return {{{"words", words}}}; }
};
struct Gift {
  std::unique_ptr<int> coins;
};
struct alignas(128) Wide {
  int number = 0;
};
enum class Weather { rain, sun };

template <int Number>
struct Numbered {};

class Typed : public LoggedBus {};
INSTANTIATE_TEST_SUITE_P(Bus, Typed, testing::Bool(), recorded_or_plain);

}  // namespace

TEST_P(Typed, EachFormOfHandlerHearsInOrderOfRank) {
  const Owner rat = bus.add_owner({.name = "rat"});
  bus.subscribe<Hit>([&](const Hit& hit) { note(std::to_string(hit.damage)); });
  bus.subscribe<Hit>([&](const Hit&, const Event& event) { note(bus.name_of(event.sender)); });
  bus.subscribe_once<Hit>([&] { note("once"); }, {.rank = -1});
  bus.subscribe<Hit>(
      [this, sum = 0](const auto& hit) mutable { note("sum" + std::to_string(sum += hit.damage)); });
  bus.subscribe<Weather>([&](Weather weather) { note(weather == Weather::sun ? "sun" : "rain"); });
  const Hit hit{4};
  bus.publish(Hit{3}, {.sender = rat});
  bus.publish(hit, {.sender = rat});
  bus.publish(Weather::sun);
  EXPECT_EQ(heard(), "once 3 rat sum3 4 rat sum7 sun");
}

TEST_P(Typed, TheyShareTheQueueWithNamedEvents) {
  bus.subscribe("start", [&] {
    bus.publish(Said{std::string(40, 'a')});
    bus.publish("named");
    bus.publish(Gift{std::make_unique<int>(7)});
    bus.publish(Wide{9});
    note("start");
  });
  listen("named", "named");
  bus.subscribe<Said>([&](const Said& said) { note(said.words.substr(38)); });
  bus.subscribe<Gift>([&](const Gift& gift) { note(std::to_string(*gift.coins)); });
  bus.subscribe<Wide>([&](const Wide& wide) {
    note(std::to_string(wide.number + reinterpret_cast<std::uintptr_t>(&wide) % alignof(Wide)));
  });
  bus.publish("start");
  EXPECT_EQ(heard(), "start aa named 7 9");
}

TEST_P(Typed, ScopesAreasAndQuestionsWork) {
  const Scope level = bus.open_scope("Cave");
  bus.subscribe<Hit>([](const Hit& hit, const Event& event) { event.answer(hit.damage * 2); },
                     {.scope = level, .area = Area{4, 2}});
  EXPECT_EQ(bus.ask(Hit{3}, {.at = Spot{4, 2}}).at(0).value().integer(), 6);
  EXPECT_TRUE(bus.ask(Hit{3}, {.at = Spot{5, 2}}).empty());
  bus.close_scope(level);
  EXPECT_TRUE(bus.ask(Hit{3}).empty());
}

TEST_P(Typed, EachHandlerSeesItsOwnEventAfterAQuestionOfTheSameType) {
  const Owner rat = bus.add_owner({.name = "rat"});
  bus.subscribe<Hit>([&](const Hit& hit) {
    if (hit.damage) bus.ask(Hit{0});
  });
  bus.subscribe<Hit>([&](const Hit&, const Event& event) {
    note(event.is_question() ? "asked" : event.sender ? "rat" : "nobody");
  });
  for (int time = 0; time < 2; ++time) {
    bus.publish(Hit{1}, {.sender = rat});
    bus.publish(Hit{1});
    EXPECT_EQ(heard(), "asked rat asked nobody");
  }
}

TEST_P(Typed, ANameIsNotAType) {
  struct OwnName {
    operator std::string_view() const { return "named"; }
  };
  bus.subscribe<Hit>([&] { note("typed"); });
  bus.publish(bus.subscriptions().at(0).topic);
  listen("named", "named");
  bus.publish(OwnName());
  bus.publish(bus.topic("named"));
  {
    struct Twin {};
    bus.subscribe<Twin>([&] { note("the other twin"); });
  }
  struct Twin {};
  bus.publish(Twin());
  EXPECT_EQ(heard(), "named named");
}

TEST_P(Typed, ManyTypesStayApart) {
  std::vector<int> order;
  [&]<int... Number>(std::integer_sequence<int, Number...>) {
    (bus.subscribe<Numbered<Number>>([&order] { order.push_back(Number); }), ...);
    (bus.publish(Numbered<Number>()), ...);
    EXPECT_THAT(order, testing::ElementsAre(Number...));
  }(std::make_integer_sequence<int, 48>());
}

TEST_P(Typed, AQueuedEventsDestructorMayUseTheBusAndAlwaysRuns) {
  struct Farewell {
    std::shared_ptr<void> on_end;
  };
  const auto farewell = [](std::function<void()> action) {
    return Farewell{{nullptr, [action = std::move(action)](void*) { action(); }}};
  };
  listen("gone", "gone");
  bus.enqueue(farewell([&] { bus.publish("gone"); }));
  bus.drain();
  EXPECT_EQ(heard(), "gone");
  bus.enqueue(farewell([&] { note("queued"); }));
  bus.defer(farewell([&] { note("deferred"); }));
  held.reset();
  EXPECT_EQ(heard(), "queued deferred");
}

TEST_P(Typed, DeferredEventsWaitForTheEndOfTheFrame) {
  listen("now", "now");
  bus.subscribe("later", [&](const Event& event) {
    note(event.payload["text"].text());
    bus.defer("later", {{"text", "again"}});
  });
  bus.subscribe<Said>([&](const Said& said) { note(said.words); });
  bus.defer("later", {{"text", std::string("first")}});
  bus.defer(Said{"second"});
  bus.publish("now");
  bus.drain();
  EXPECT_EQ(heard(), "now");
  bus.publish_deferred();
  EXPECT_EQ(heard(), "first second");
  bus.subscribe("frame", [&] {
    bus.publish_deferred();
    note("frame");
  });
  bus.publish("frame");
  EXPECT_EQ(heard(), "frame again");
}

TEST(TypedTrace, ItHasTheTypesNameItsFieldsAndWhoDeferredIt) {
  Recorder recorder = Recorder::in_memory({.clock = false});
  Bus bus(recorder);
  bus.subscribe<Hit>([&] { bus.defer(Said{"ouch"}); });
  recorder.take();
  bus.publish(Hit{3});
  bus.publish_deferred();
  EXPECT_THAT(recorder.take(), testing::MatchesRegex(R"(.*::Hit","bus":1,"data":."damage":3..
."t":"deliver","event":1,"sub":1.
.*::Said","bus":1,"cause":1,"cause_sub":1,"data":."words":"ouch"..
)"));
}

}  // namespace waydown
