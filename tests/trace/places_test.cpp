// Which line a finding names, what it is called, and what its card says.
#include "core/trace/coverage.hpp"
#include "core/trace/fix_code.hpp"
#include "core/trace/site.hpp"
#include "tests/trace/verdicts.hpp"

namespace waydown::trace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// One subscription with each of these sets of fields, all left behind.
std::string leaking(const std::vector<std::string>& subs) {
  std::string text;
  for (std::size_t i = 0; i < subs.size(); ++i) text += fmt::format("sub sub={} scope=A {};", i, subs[i]);
  return text + "close scope=A;";
}

std::vector<std::string> sites_of(const std::vector<std::string>& subs) {
  std::vector<std::string> sites;
  for (const Finding& finding : found_in(leaking(subs))) sites.push_back(finding.site);
  return sites;
}

TEST(Wrapper, IsSkippedWhenTheProbeKnowsItOrItsCallersChooseTheTopic) {
  EXPECT_THAT(sites_of({R"(topic=a site=bus:3 frames=["g:6","m:1"] skip=1)"}), ElementsAre("g:6"));
  EXPECT_THAT(sites_of({R"(topic=a site=bus:3 frames=["g:6"])", R"(topic=b site=bus:3 frames=["g:7"])",
                        R"(topic=a site=bus:3 frames=["g:6"])"}),
              ElementsAre("g:6", "g:7"));
  EXPECT_THAT(sites_of({R"(topic=a handler=f site=bus:3 frames=["g:6"])",
                        R"(topic=a handler=h site=bus:3 frames=["g:7"])"}),
              ElementsAre("g:6", "g:7"));
  EXPECT_THAT(
      sites_of({R"(topic=a site=bus:3 frames=["base:2","g:6"])",
                R"(topic=b site=bus:3 frames=["base:2","g:7"])", R"(topic=c site=bus:3 frames=["h:1"])"}),
      ElementsAre("g:6", "g:7", "h:1"));
}

TEST(Wrapper, IsNotAConstructorThatSeveralLinesCall) {
  EXPECT_THAT(
      sites_of({R"(topic=a handler=f#1 site=foe:3 frames=["g:6"])", R"(topic=b site=foe:3 frames=["g:6"])",
                R"(topic=a handler=f#2 site=foe:3 frames=["g:7"])", R"(topic=b site=foe:3 frames=["g:7"])"}),
      ElementsAre("foe:3"));
}

TEST(Place, OfAnEnginesLeakIsTheGamesLine) {
  const Finding finding =
      found_in(
          leaking(
              {R"(topic=a library=true site=http://h/phaser.js:9:1 frames=["http://h/src/g.js?t=1:6:2"])"}))
          .at(0);
  EXPECT_EQ(finding.site, "src/g.js:6");
  EXPECT_EQ(finding.through, "phaser.js:9");
  EXPECT_THAT(finding.fix, HasSubstr("the engine's leak"));
}

TEST(Place, StaysAsAnOldProbeWroteIt) {
  EXPECT_THAT(sites_of({"topic=a site=http://h/g.js:6:2"}), ElementsAre("http://h/g.js:6:2"));
}

TEST(Place, IsNeverGuessedFromSeveral) {
  const Finding finding = found_in(leaking({R"(topic=a sites=["a.cs:1","b.cs:2"])"})).at(0);
  EXPECT_EQ(finding.site, "");
  EXPECT_THAT(card_text(finding), HasSubstr("at one of a.cs:1, b.cs:2"));
}

TEST(Place, MayHaveMovedUnlessItWasMappedOrRunAsWritten) {
  const auto moved = [](const std::string& fields) {
    return found_in(leaking({"topic=a " + fields})).at(0).moved;
  };
  EXPECT_FALSE(moved("site=g.js:1"));
  EXPECT_TRUE(moved("site=g.js:1 moved=true"));
  EXPECT_TRUE(moved("site=g.ts:1"));
  EXPECT_FALSE(moved("site=g.ts:1 moved=false"));
  EXPECT_FALSE(moved("site=g.ts:1 built=g.js:9"));
}

TEST(Place, FieldsOfAGamesOwnUnderTheNewerNamesAreSkipped) {
  EXPECT_EQ(verdicts("source kind=x; done level=1; open scope=A kept=[1];" +
                     leaking({"topic=a frames=3 moved=far guessed=[] skip=x built=[] sites=7"})),
            "ghost suspect 1/0");
}

TEST(Id, SurvivesABundlesNewHash) {
  const auto id = [](const std::string& site) {
    return found_in(leaking({"topic=a site=" + site})).at(0).id;
  };
  EXPECT_EQ(id("assets/index-Bx3-9aZ_.js:1:500"), id("assets/index-qwertyui.js:1:900"));
  EXPECT_EQ(id("main.3f2a1b9c77.bundle.js:4"), id("main.00aa11bb22.bundle.js:5"));
  EXPECT_EQ(id("g.ts:4 built=index-Bx3k9aZ_.js:1"), id("g.ts:9 built=g.ts:2"));
  EXPECT_NE(id("game-renderer.js:4"), id("game-controls.js:4"));
}

TEST(Id, OfVersionOneIsKnownForAMappedOrWrappedLine) {
  const Trace first = trace_of(leaking({"topic=a site=bus.js:3"}));
  const Trace wrapped = trace_of(leaking(
      {R"(topic=a site=bus.js:3:9 frames=["g.js:6"])", R"(topic=b site=bus.js:3:9 frames=["g.js:7"])"}));
  ASSERT_EQ(wrapped.groups.size(), 2U);
  EXPECT_NE(wrapped.groups[0].id, wrapped.groups[1].id);
  for (const Group& group : wrapped.groups) {
    EXPECT_EQ(first_release_id(wrapped, group), first.groups[0].id);
    EXPECT_NE(group.id, first.groups[0].id);
  }
}

std::string fix_for(const std::string& header, std::string_view source) {
  const Trace trace = trace_of(header + ";" + leaking({"topic=coin bus=1 owner=1 site=g:1"}));
  return fix_code(trace, findings(trace).at(0), source);
}

TEST(FixCode, UsesTheGamesOwnNames) {
  const std::string phaser =
      "trace engine=phaser; bus bus=1 api=emitter ref=this.game.events; object object=1 class=Scene";
  EXPECT_EQ(fix_for(phaser, "  bus.on(Events.COIN, this.pay, this);"),
            "this.events.once('shutdown', () => bus.off(Events.COIN, this.pay, this));");
  EXPECT_EQ(fix_for(phaser + " scope=A", "get().on('a,)', this.pay, this);"),
            "this.once('destroy', () => this.game.events.off('a,)', this.pay, this));");
  EXPECT_THAT(fix_for(phaser, "bus.on('coin', this.pay.bind(this));"), HasSubstr("bus.off('coin', handler)"));
  EXPECT_THAT(fix_for(phaser, "a.on('x', f); b.on('coin', g);"),
              HasSubstr("this.game.events.off(\"coin\", handler)"));
}

TEST(FixCode, ReachesAnotherScenesBusThroughThatScene) {
  const auto on_bus_of = [](const std::string& scene) {
    const Trace trace =
        trace_of("trace engine=phaser; bus bus=1 api=emitter ref=this.events name=" + scene +
                 ".events; open scope=A name=Hud; sub sub=1 topic=x bus=1 scope=A; close scope=A");
    return fix_code(trace, findings(trace).at(0), "");
  };
  EXPECT_THAT(on_bus_of("Cave"), HasSubstr("=> this.scene.get(\"Cave\").events.off("));
  EXPECT_THAT(on_bus_of("Hud"), HasSubstr("=> this.events.off("));
}

TEST(FixCode, IsInEachEnginesIdiom) {
  EXPECT_THAT(fix_for("bus bus=1 api=dom", "window.addEventListener('resize', fit, true)"),
              HasSubstr("window.removeEventListener('resize', fit, true);"));
  EXPECT_THAT(fix_for("bus bus=1 api=interval", ""), HasSubstr("clearInterval(timer);"));
  EXPECT_THAT(fix_for("bus bus=1 api=pyglet", "window.push_handlers(self, on_x=f)"),
              HasSubstr("window.remove_handlers(self, on_x=f)"));
  EXPECT_THAT(fix_for("bus bus=1 api=pyglet", "bus.on_score = lambda: 1"), HasSubstr("del bus.on_score"));
  EXPECT_THAT(fix_for("bus bus=1 api=clock", "clock.schedule_interval(view.update, 1)"),
              HasSubstr("clock.unschedule(view.update)"));
  EXPECT_THAT(fix_for("bus bus=1 api=blinker", "hit.connect(on_hit, weak=False)"),
              HasSubstr("hit.disconnect(on_hit)"));
  EXPECT_THAT(fix_for("bus bus=1 api=hump", "signal.register('hurt', function()"),
              HasSubstr("signal.remove('hurt', self.handler)"));
  EXPECT_THAT(fix_for("bus bus=1 api=hump", "self.bus:register('hurt', f)"),
              HasSubstr("self.bus:remove('hurt', f)"));
  EXPECT_EQ(fix_for("trace engine=unity; bus bus=1 api=csharp", "Game.Won += OnWon;"),
            "void OnDestroy() { Game.Won -= OnWon; }");
  EXPECT_EQ(fix_for("bus bus=1", "bus.on('coin', f)"), "");
}

TEST(FixCode, ForOurOwnBusEndsWhatWasOnlyMarkedAsOver) {
  EXPECT_THAT(fix_for("bus bus=1 api=waydown", ""), testing::EndsWith("\nbus.close_scope(level);"));
  const Trace trace = trace_of(
      "bus bus=1 api=waydown; object object=1; sub sub=1 topic=coin bus=1 owner=1; destroy object=1;"
      "pub event=1 topic=coin bus=1; deliver event=1 sub=1");
  EXPECT_THAT(fix_code(trace, findings(trace).at(0)), testing::EndsWith("\nbus.remove_owner(owner);"));
}

TEST(Coverage, SaysWhatWasWatchedAndWhatWasNot) {
  EXPECT_THAT(coverage_text(trace_of("source name=emitters; source name=timers watched=false note=Patched.;" +
                                     leaking({"topic=a"}))),
              ElementsAre("Watched: emitters, with 1 subscription and 1 level change. Nothing else was.",
                          "Not watched: timers. Patched."));
}

TEST(Coverage, NamesTheHandlerThatWasRunningWhenTheTraceStops) {
  const std::string game =
      "sub sub=1 topic=x handler=pay site=g:1; sub sub=2 topic=y handler=log site=g:2;"
      "pub event=1 topic=x; deliver event=1 sub=1; pub event=2 topic=y cause=1; deliver event=2 sub=2;";
  EXPECT_THAT(no_end_text(trace_of(game + "done event=2")),
              HasSubstr("was running is pay on \"x\", subscribed at g:1."));
  EXPECT_THAT(no_end_text(trace_of(game)), HasSubstr("being called is log"));
  EXPECT_THAT(no_end_text(trace_of(game + "done event=2; done event=1")),
              testing::EndsWith("may still be running."));
  EXPECT_THAT(no_end_text(trace_of("trace done=true;" + game)), HasSubstr("was running is log"));
  EXPECT_EQ(no_end_text(trace_of(game + "end")), "");
}

}  // namespace
}  // namespace waydown::trace
