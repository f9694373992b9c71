#include "tests/bus/logged_bus.hpp"

namespace waydown {

using Lifetimes = LoggedBus;
INSTANTIATE_TEST_SUITE_P(Bus, Lifetimes, testing::Bool(), recorded_or_plain);

TEST_P(Lifetimes, AnEndedHandleNeverNamesALaterSubscription) {
  const Subscription old = listen("a", "old");
  EXPECT_TRUE(bus.unsubscribe(old));
  listen("a", "new");
  EXPECT_FALSE(bus.unsubscribe(old));
  bus.publish("a");
  EXPECT_EQ(heard(), "new");
}

TEST_P(Lifetimes, AnEndedHandleNeverNamesALaterOwner) {
  const Owner old = bus.add_owner({.name = "old"});
  bus.remove_owner(old);
  const Owner later = bus.add_owner({.name = "later"});
  listen("a", "later", {.owner = later});
  EXPECT_FALSE(listen("a", "old", {.owner = old}));
  bus.remove_owner(old);
  EXPECT_EQ(bus.name_of(old), "");
  bus.publish("a");
  EXPECT_EQ(heard(), "later");
  EXPECT_EQ(bus.name_of(Bus().add_owner({.name = "stranger"})), "");
}

TEST(Owners, KeepTheirNamesAndOrderWhileOthersComeAndGo) {
  Bus bus;
  const Owner first = bus.add_owner({.name = "first"});
  bus.add_owner({.name = "elder", .class_name = "Rat", .ref = "rat-1"});
  for (int i = 0; i < 1000; ++i) bus.remove_owner(bus.add_owner({.name = "passer-by", .ref = "somebody"}));
  bus.remove_owner(first);
  bus.add_owner({.name = "younger", .ref = "younger"});
  Recorder recorder = Recorder::in_memory({.clock = false});
  bus.record(recorder);
  EXPECT_THAT(recorder.take(),
              testing::EndsWith(R"({"t":"object","object":1,"name":"elder","class":"Rat","ref":"rat-1"}
{"t":"object","object":2,"name":"younger","ref":"younger"}
)"));
}

TEST_P(Lifetimes, AnAreaOutlastsTheWanderingOfAnother) {
  listen("a", "still", {.area = Area{3, 500}});
  const Subscription wanderer = listen("a", "wanderer", {.area = Area{}});
  for (int y = 0; y < 1000; ++y) {
    bus.move(wanderer, {3, y});
    bus.publish("a", {}, {.at = Spot{3, y}});
    ASSERT_EQ(heard(), y == 500 ? "still wanderer" : "wanderer");
  }
}

TEST_P(Lifetimes, AnOwnerTakesBackAllItsSubscriptions) {
  const Owner hud = bus.add_owner({});
  listen("a", "hud", {.owner = hud});
  listen("a", "other");
  listen("b", "hud", {.owner = hud});
  EXPECT_EQ(bus.unsubscribe(hud), 2U);
  listen("a", "again", {.owner = hud});
  bus.publish("a");
  EXPECT_EQ(heard(), "other again");
  bus.remove_owner(hud);
  EXPECT_EQ(bus.subscription_count(), 1U);
}

TEST_P(Lifetimes, ScopesOverlapAndEndOnlyTheirOwn) {
  const Scope level = bus.open_scope("Level");
  const Scope menu = bus.open_scope("Menu");
  const Owner rat = bus.add_owner({.name = "rat", .scope = level});
  listen("a", "level", {.scope = level});
  listen("a", "rat", {.owner = rat});
  listen("a", "stray", {.owner = rat, .scope = menu});
  listen("a", "menu", {.scope = menu});
  bus.close_scope(level);
  bus.publish("a");
  EXPECT_EQ(heard(), "stray menu");
  EXPECT_EQ(bus.subscriptions().at(0).owner, "rat");
  EXPECT_EQ(bus.unsubscribe(rat), 1U);
}

TEST_P(Lifetimes, OpeningAnOpenNameClosesItFirst) {
  const Scope first = bus.open_scope("Level");
  listen("a", "first", {.scope = first});
  listen("a", "second", {.scope = bus.open_scope("Level")});
  bus.close_scope(first);
  bus.publish("a");
  EXPECT_EQ(heard(), "second");
}

TEST_P(Lifetimes, NothingJoinsAnEndedScopeOrOwner) {
  const Scope level = bus.open_scope("Level");
  const Owner early = bus.add_owner({.scope = level});
  bus.close_scope(level);
  EXPECT_FALSE(listen("a", "late", {.scope = level}));
  EXPECT_FALSE(listen("a", "late", {.owner = early}));
  EXPECT_FALSE(listen("a", "late", {.owner = bus.add_owner({.scope = level})}));
  EXPECT_EQ(bus.subscription_count(), 0U);
}

TEST_P(Lifetimes, MarkingAsOverLeavesRealGhosts) {
  const Scope level = bus.open_scope("Level");
  const Owner rat = bus.add_owner({.scope = level});
  listen("a", "ghost", {.owner = rat});
  bus.mark_over(rat);
  bus.mark_over(level);
  listen("a", "next", {.scope = bus.open_scope("Level")});
  bus.publish("a");
  EXPECT_EQ(heard(), "ghost next");
  bus.close_scope(level);
  bus.open_scope("Level");
  EXPECT_EQ(bus.subscription_count(), 0U);
}

TEST_P(Lifetimes, AScopedSubscriptionEndsWithItsHandle) {
  ScopedSubscription outer = bus.scoped(listen("a", "replaced"));
  {
    const ScopedSubscription inner = bus.scoped(listen("a", "inner"));
    ScopedSubscription moved = bus.scoped(listen("a", "moved"));
    outer = std::move(moved);
    bus.scoped(listen("a", "released")).release();
  }
  bus.publish("a");
  EXPECT_EQ(heard(), "moved released");
  EXPECT_TRUE(outer.is_live());
  outer.reset();
  EXPECT_EQ(bus.subscription_count(), 1U);
}

TEST_P(Lifetimes, ABusMayBeDestroyedBeforeItsHandles) {
  const auto captured = std::make_shared<int>();
  ScopedSubscription handle = bus.scoped(bus.subscribe("a", [captured] {}));
  held.reset();
  EXPECT_EQ(captured.use_count(), 1);
  EXPECT_FALSE(handle.is_live());
  handle.reset();
}

TEST_P(Lifetimes, WhatAHandlerCapturedMayUseTheBusAsItDies) {
  const Scope level = bus.open_scope("Level");
  listen("gone", "gone");
  std::shared_ptr<void> farewell(nullptr, [this](void*) { bus.publish("gone"); });
  bus.subscribe("a", [farewell = std::move(farewell), inner = bus.scoped(listen("a", "inner"))] {},
                {.scope = level});
  bus.close_scope(level);
  EXPECT_EQ(heard(), "gone");
  EXPECT_EQ(bus.subscription_count(), 1U);
}

}  // namespace waydown
