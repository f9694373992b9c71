#include <stdexcept>

#include "tests/bus/logged_bus.hpp"

namespace waydown {

using InAHandler = LoggedBus;
INSTANTIATE_TEST_SUITE_P(Bus, InAHandler, testing::Bool(), recorded_or_plain);

TEST_P(InAHandler, UnsubscribingItselfKeepsItsCapturesUntilItReturns) {
  const auto name = std::make_shared<std::string>("self");
  Subscription self;
  self = bus.subscribe("a", [&, name] {
    bus.unsubscribe(self);
    EXPECT_EQ(name.use_count(), 2);
    note(*name);
  });
  listen("a", "next");
  bus.publish("a");
  EXPECT_EQ(name.use_count(), 1);
  bus.publish("a");
  EXPECT_EQ(heard(), "self next next");
}

TEST_P(InAHandler, UnsubscribingAnEarlierOneSkipsNobody) {
  const Subscription earlier = listen("a", "earlier");
  bus.subscribe("a", [&] { bus.unsubscribe(earlier); });
  listen("a", "later");
  bus.publish("a");
  bus.publish("a");
  EXPECT_EQ(heard(), "earlier later later");
}

TEST_P(InAHandler, UnsubscribingALaterOneStopsItsCall) {
  Subscription later;
  bus.subscribe("a", [&] { bus.unsubscribe(later); });
  later = listen("a", "later");
  listen("a", "last");
  bus.publish("a");
  EXPECT_EQ(heard(), "last");
}

TEST_P(InAHandler, UnsubscribingAllStopsEveryCall) {
  listen("a", "first");
  listen("b", "b");
  bus.subscribe("a", [&] {
    bus.publish("b");
    EXPECT_EQ(bus.unsubscribe_all(), 4U);
  });
  listen("a", "last");
  bus.publish("a");
  EXPECT_EQ(heard(), "first");
}

TEST_P(InAHandler, ANewSubscriptionHearsFromTheNextEventOn) {
  int added = 0;
  bus.subscribe("a", [this, &added] {
    if (added) return;
    bus.publish("a");
    // Enough to move the list that is being walked, and this function's own captures with it.
    while (++added < 1000) bus.subscribe("a", [] {});
    listen("a", "new", {.rank = -1});
  });
  listen("a", "old");
  bus.publish("a");
  EXPECT_EQ(heard(), "old new old");
}

TEST_P(InAHandler, PublishingQueuesInOrderAcrossTopics) {
  bus.subscribe("a", [&] {
    bus.publish("b");
    bus.publish("c");
    bus.drain();
    note("a1");
  });
  listen("a", "a2");
  bus.subscribe("b", [&] { bus.publish("d"); });
  for (const char* topic : {"d", "c", "b"}) listen(topic, topic);
  bus.publish("a");
  EXPECT_EQ(heard(), "a1 a2 b c d");
}

TEST_P(InAHandler, WhatAQuestionPublishesFollowsTheLastAnswer) {
  bus.subscribe("ask", [&] { bus.publish("a"); });
  listen("ask", "asked");
  listen("a", "a");
  bus.ask("ask");
  EXPECT_EQ(heard(), "asked a");
}

TEST_P(InAHandler, ClosingItsOwnScopeEndsTheRestOfTheScope) {
  const Scope level = bus.open_scope("Level");
  bus.subscribe("a",
                [&, name = std::string("a closer with a long name")] {
                  bus.publish("b");
                  bus.close_scope(level);
                  note(name);
                },
                {.scope = level});
  listen("a", "sibling", {.scope = level});
  listen("a", "outsider");
  listen("b", "b");
  bus.publish("a");
  EXPECT_EQ(heard(), "a closer with a long name outsider b");
}

TEST_P(InAHandler, ThrowingLosesNoEventAndReachesThePublisher) {
  bus.subscribe("a", [&] {
    bus.publish("b");
    throw std::runtime_error("first");
  });
  bus.subscribe("a", [] { throw std::runtime_error("second"); });
  listen("a", "a");
  listen("b", "b");
  EXPECT_THAT([&] { bus.publish("a"); }, testing::ThrowsMessage<std::runtime_error>(testing::StrEq("first")));
  bus.publish("b");
  EXPECT_EQ(heard(), "a b b");
}

TEST_P(InAHandler, ThrowingEndsAQuestionAndReachesTheAsker) {
  bus.subscribe("ask", [] { throw std::runtime_error("no idea"); });
  listen("ask", "unasked");
  bus.subscribe("a", [&] { EXPECT_THROW(bus.ask("ask"), std::runtime_error); });
  listen("a", "a");
  EXPECT_THROW(bus.ask("ask"), std::runtime_error);
  bus.publish("a");
  EXPECT_EQ(heard(), "a");
}

TEST_P(InAHandler, AOnceHandlerThatRepublishesRunsOnce) {
  bus.subscribe_once("a", [&] {
    note("once");
    bus.publish("a");
    bus.ask("a");
  });
  listen("a", "always");
  bus.publish("a");
  EXPECT_EQ(heard(), "once always always always");
}

TEST_P(InAHandler, DestroyingTheBusEndsAllDeliveries) {
  bus.subscribe("ask", [&, name = std::string("a destroyer with a long name")](const Event& event) {
    bus.publish("a");
    held.reset();
    note(name);
    note(event.topic);
    event.answer(1);
  });
  bus.subscribe("a", [&] { EXPECT_EQ(bus.ask("ask").size(), 1U); });
  listen("ask", "later");
  listen("a", "later");
  bus.publish("a");
  EXPECT_EQ(heard(), "a destroyer with a long name ask");
}

TEST_P(InAHandler, EndlessRepublishingStopsAndNamesTheCycle) {
  bus.set_event_limit(1000);
  bus.subscribe("start", [&] { bus.publish("tock"); });
  bus.subscribe("tock", [&] { bus.publish("tick"); });
  bus.subscribe("tick", [&] {
    bus.publish("noise");
    bus.publish("tock");
  });
  EXPECT_THAT([&] { bus.publish("start"); },
              testing::ThrowsMessage<EventLoop>(testing::StrEq("event loop: tick -> tock -> tick")));
  listen("after", "after");
  bus.publish("after");
  EXPECT_EQ(heard(), "after");
}

TEST_P(InAHandler, TheLimitCountsEachDrainAlone) {
  bus.set_event_limit(5);
  int left = 0;
  bus.subscribe("a", [&] {
    if (left-- > 0) bus.publish("a");
  });
  for (int round = 0; round < 3; ++round) {
    left = 5;
    EXPECT_NO_THROW(bus.publish("a"));
  }
  left = 6;
  EXPECT_THROW(bus.publish("a"), EventLoop);
}

TEST_P(InAHandler, BreakingALoopDropsTheQueue) {
  int calls = 0;
  bus.subscribe("echo", [&] {
    bus.publish("echo");
    bus.publish("echo");
    if (++calls == 10) bus.break_loop();
  });
  EXPECT_THAT([&] { bus.publish("echo"); }, testing::Throws<EventLoop>(testing::Property(
                                                &EventLoop::topics, testing::ElementsAre("echo"))));
  bus.drain();
  EXPECT_EQ(calls, 10);
}

TEST_P(InAHandler, EndlessQuestionsStopBeforeTheStackDoes) {
  bus.subscribe("hen", [&] { bus.ask("egg"); });
  bus.subscribe("egg", [&] { bus.ask("hen"); });
  EXPECT_THAT([&] { bus.ask("hen"); },
              testing::ThrowsMessage<EventLoop>(testing::StrEq("event loop: egg -> hen -> egg")));
}

TEST_P(InAHandler, RecordingCannotStart) {
  bus.subscribe("a", [&] { bus.record(Recorder::in_memory()); });
  EXPECT_THROW(bus.publish("a"), std::logic_error);
}

}  // namespace waydown
