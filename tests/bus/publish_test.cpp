#include <climits>
#include <stdexcept>

#include "tests/bus/logged_bus.hpp"

namespace waydown {

using Publishing = LoggedBus;
INSTANTIATE_TEST_SUITE_P(Bus, Publishing, testing::Bool(), recorded_or_plain);

TEST_P(Publishing, HandlersGetTopicSenderAndPayload) {
  const Owner hero = bus.add_owner({.name = "hero"});
  bus.subscribe("score", [&](const Event& event) {
    note(event.topic);
    note(bus.name_of(event.sender));
    EXPECT_EQ(event.payload["points"].integer(), 10);
    EXPECT_EQ(event.payload["points"].number(), 10.0);
    EXPECT_EQ(event.payload["points"].text("none"), "none");
    EXPECT_EQ(event.payload["for"].text(), "rat");
    EXPECT_TRUE(event.payload["best"].flag());
    EXPECT_FALSE(event.payload["other"].has_value());
    EXPECT_FALSE(event.is_question());
  });
  bus.publish("score", {{"points", 10}, {"for", "rat"}, {"best", true}}, {.sender = hero});
  EXPECT_EQ(heard(), "score hero");
}

TEST_P(Publishing, AQueuedPayloadIsACopy) {
  std::vector<std::string> sent, got;
  bus.subscribe("say", [&](const Event& event) { got.emplace_back(event.payload["text"].text()); });
  for (const std::size_t size : {0, 3, 4000, 200, 50'000, 7}) {
    std::string name = "text";
    std::string text = sent.emplace_back(size, static_cast<char>('a' + sent.size()));
    bus.enqueue("say", {{name, text}});
    text.assign(size, '?');
    name = "gone";
  }
  EXPECT_TRUE(got.empty());
  bus.drain();
  EXPECT_EQ(got, sent);
}

TEST_P(Publishing, PublishWaitsBehindWhatIsQueued) {
  listen("a", "a");
  listen("b", "b");
  bus.enqueue("a");
  bus.ask("other");
  EXPECT_EQ(heard(), "");
  bus.publish("b");
  EXPECT_EQ(heard(), "a b");
}

TEST_P(Publishing, ARankRestoresASubscriptionToItsPlace) {
  listen("a", "first", {.rank = 1});
  const Subscription second = listen("a", "second", {.rank = 2});
  listen("a", "third", {.rank = 3});
  bus.unsubscribe(second);
  listen("a", "second", {.rank = 2});
  listen("a", "unranked");
  bus.publish("a");
  EXPECT_EQ(heard(), "unranked first second third");
}

TEST_P(Publishing, AnEventAtASpotReachesTheAreasThatCoverIt) {
  listen("step", "anywhere");
  const Subscription rat = listen("step", "rat", {.area = Area{9, 9}});
  listen("step", "room", {.area = Area{-2, -2, 7, 5}});
  listen("step", "nowhere", {.area = Area{0, 0, 0, 3}});
  bus.publish("step", {}, {.at = Spot{4, 2}});
  EXPECT_EQ(heard(), "anywhere room");
  bus.publish("step", {}, {.at = Spot{5, 2}});
  EXPECT_EQ(heard(), "anywhere");
  bus.move(rat, {-2, -2});
  bus.publish("step", {}, {.at = Spot{-2, -2}});
  bus.publish("step", {}, {.at = Spot{9, 9}});
  EXPECT_EQ(heard(), "anywhere rat room anywhere");
  bus.publish("step");
  EXPECT_EQ(heard(), "anywhere rat room nowhere");
}

TEST_P(Publishing, AreasMayReachTheEndsOfInt) {
  listen("step", "high", {.area = Area{INT_MAX - 1, INT_MAX - 1, INT_MAX, INT_MAX}});
  listen("step", "low", {.area = Area{INT_MIN, INT_MIN, INT_MAX, INT_MAX}});
  bus.publish("step", {}, {.at = Spot{INT_MAX, INT_MAX}});
  bus.publish("step", {}, {.at = Spot{INT_MIN, -2}});
  bus.publish("step", {}, {.at = Spot{-1, -1}});
  EXPECT_EQ(heard(), "high low");
}

TEST_P(Publishing, AnswersComeBackAtOnceAndMayNest) {
  const Owner door = bus.add_owner({.name = "door"});
  bus.subscribe("holds", [](const Event& event) { event.answer(event.payload["color"].text() == "red"); });
  bus.subscribe("enter", [] {});
  bus.subscribe("enter",
                [&](const Event& event) {
                  const Value color = event.payload["color"];
                  if (!bus.ask("holds", {{"color", color}}).at(0).value().flag()) {
                    event.answer("This door is locked with a key that is " + std::string(color.text()));
                  }
                },
                {.owner = door});
  EXPECT_TRUE(bus.ask("enter", {{"color", "red"}}).empty());
  const std::vector<Answer> answers = bus.ask("enter", {{"color", "blue"}});
  ASSERT_EQ(answers.size(), 1U);
  EXPECT_EQ(answers[0].owner(), door);
  EXPECT_EQ(answers[0].value().text(), "This door is locked with a key that is blue");
}

TEST_P(Publishing, SubscriptionsAreListedWithTheirSiteAndCount) {
  const Owner hud = bus.add_owner({.name = "hud", .scope = bus.open_scope("Level")});
  const int line = __LINE__ + 1;
  const Subscription score = bus.subscribe("score", [] {}, {.owner = hud, .handler = "redraw"});
  bus.subscribe_once("win", [] {}, {}, {std::string("levels/a rather long name.json"), 7});
  bus.publish("score");
  bus.ask("score");
  const std::string site = __FILE__ ":" + std::to_string(line);
  EXPECT_THAT(
      bus.subscriptions(),
      testing::ElementsAre(
          testing::FieldsAre(score, "score", "hud", "Level", "redraw", site, 2, false),
          testing::FieldsAre(testing::_, "win", "", "", "", "levels/a rather long name.json:7", 0, true)));
}

TEST_P(Publishing, HandlersMayBeMutableOrMoveOnly) {
  int last = 0;
  bus.subscribe("a", [&last, calls = 0]() mutable { last = ++calls; });
  bus.subscribe("a", [this, name = std::make_unique<std::string>("unique")] { note(*name); });
  bus.publish("a");
  bus.publish("a");
  EXPECT_EQ(last, 2);
  EXPECT_EQ(heard(), "unique unique");
}

TEST_P(Publishing, AnotherBusesHandlesTouchNothing) {
  Bus other;
  listen("a", "mine", {.owner = bus.add_owner({.scope = bus.open_scope("Level")})});
  const Scope scope = other.open_scope("Level");
  const Owner owner = other.add_owner({});
  EXPECT_FALSE(bus.unsubscribe(other.subscribe("a", [] {})));
  EXPECT_FALSE(bus.unsubscribe(Subscription()));
  bus.remove_owner(owner);
  bus.close_scope(scope);
  EXPECT_THROW(bus.publish(other.topic("a")), std::invalid_argument);
  EXPECT_THROW(bus.publish(Topic()), std::invalid_argument);
  bus.publish("a");
  EXPECT_EQ(heard(), "mine");
}

}  // namespace waydown
