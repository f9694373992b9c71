#include "tests/trace/verdicts.hpp"

namespace waydown::trace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string left_behind = "open scope=A; sub sub=1 topic=x scope=A site=g.js:5; close scope=A;";
const std::string hud = "bus bus=1 name=main; sub sub=1 topic=x bus=1 scope=Hud site=hud.js:2;";
const std::string doubled = "sub sub=1 topic=x owner=1 handler=h; sub sub=2 topic=x owner=1 handler=h;";

TEST(Ghost, OneScopeIsASuspectAndTwoConfirm) {
  EXPECT_EQ(verdicts(left_behind), "ghost suspect 1/0");
  const auto found = found_in(left_behind + "sub sub=2 topic=x scope=B site=g.js:5; close scope=B");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_TRUE(found[0].confirmed);
  EXPECT_THAT(found[0].topics, ElementsAre("x"));
  EXPECT_THAT(found[0].scopes, ElementsAre("A", "B"));
}

TEST(Ghost, PilesUpOnlyAsCopiesAliveTogetherOnOneBus) {
  EXPECT_EQ(verdicts(repeated(2, "sub sub=@ topic=x bus=@ scope=L@ site=g:5; close scope=L@;")),
            "ghost suspect 2/0");
  EXPECT_EQ(verdicts(repeated(2, "sub sub=@ topic=x@ scope=L@ site=g:5; close scope=L@;")),
            "ghost suspect 2/0");
  EXPECT_EQ(
      verdicts(repeated(
          3, "sub sub=@ topic=x scope=L@ site=g:5; close scope=L@; deliver event=@ sub=@; unsub sub=@;")),
      "ghost suspect 3/3");
  const std::string pile = repeated(2, "sub sub=@ topic=x scope=L@ site=g:5; close scope=L@;");
  EXPECT_EQ(verdicts(pile + "unsub sub=1; unsub sub=2"), "");
  EXPECT_EQ(verdicts(pile + "deliver event=1 sub=1; unsub sub=1; unsub sub=2"), "ghost confirmed 1/1");
}

TEST(Ghost, KeptLevelsMayEachSubscribeOnce) {
  const auto levels = [](const std::string& fields) {
    return found_in(repeated(2, "open scope=L@ " + fields +
                                    "; sub sub=@ topic=x scope=L@ site=g:5; close scope=L@;"))
        .at(0);
  };
  EXPECT_FALSE(levels("name=Level@ kept=true").confirmed);
  EXPECT_TRUE(levels("name=Level@").confirmed);
  EXPECT_TRUE(levels("name=Level kept=true").confirmed);
  EXPECT_THAT(found_in("open scope=A name=L kept=true;" + left_behind.substr(left_behind.find(';')) +
                       "open scope=B name=L")
                  .at(0)
                  .warning,
              HasSubstr("started it again"));
  EXPECT_EQ(levels("name=Level").warning, "");
}

TEST(Ghost, OwnersThatComeBackPileUpOnlyTheirOwnCopies) {
  const std::string rooms =
      repeated(3, "sub sub=@ topic=x owner=@ scope=L@ site=g:5; close scope=L@; deliver event=@ sub=1;");
  EXPECT_EQ(verdicts(rooms), "ghost confirmed 3/3");
  EXPECT_THAT(found_in(rooms).at(0).fix, HasSubstr("a room that the game keeps"));
  EXPECT_THAT(found_in(rooms + "destroy object=1").at(0).fix, testing::Not(HasSubstr("accept")));
  EXPECT_EQ(verdicts(rooms + "object object=4 same=1"), "ghost suspect 3/3");
  EXPECT_EQ(verdicts(rooms + "object object=4 same=1; object object=5 same=4; sub sub=4 topic=x owner=5 "
                             "scope=M site=g:5; close scope=M"),
            "ghost confirmed 4/3");
}

TEST(Ghost, AGuessedScopeConfirmsNothing) {
  const std::string guessed =
      repeated(2,
               "object object=@ scope=L@; sub sub=@ topic=x owner=@ guessed=true site=g:5;"
               "close scope=L@; deliver event=@ sub=@;");
  EXPECT_EQ(verdicts(guessed), "ghost suspect 2/2");
  EXPECT_EQ(verdicts(guessed + "unsub sub=1; unsub sub=2"), "");
  EXPECT_EQ(verdicts(guessed + "destroy object=1"), "ghost confirmed 2/2");
}

TEST(Ghost, ACleanUpMayOutliveItsOwner) {
  const std::string hero =
      "open scope=A; object object=1 scope=A; sub sub=1 topic=shutdown owner=1 once=true;";
  EXPECT_EQ(verdicts(hero + "destroy object=1"), "");
  EXPECT_EQ(
      verdicts(hero +
               "destroy object=1; pub event=1 topic=shutdown; unsub sub=1 why=once; deliver event=1 sub=1;"
               "close scope=A"),
      "");
  EXPECT_EQ(verdicts(hero + "destroy object=1; close scope=A"), "ghost confirmed 1/0");
}

TEST(Ghost, MayHearTheEventThatEndsItsOwnerIfItThenGoes) {
  const std::string dying = "sub sub=1 topic=x owner=1; pub event=1 topic=x; destroy object=1;";
  EXPECT_EQ(verdicts(dying + "unsub sub=1 why=once; deliver event=1 sub=1"), "");
  EXPECT_EQ(verdicts(dying + "deliver event=1 sub=1; unsub sub=1 why=explicit"), "");
  EXPECT_EQ(verdicts(dying + "deliver event=1 sub=1"), "ghost confirmed 1/1");
  EXPECT_EQ(verdicts(dying + "deliver event=1 sub=1; unsub sub=1 why=scope"), "ghost confirmed 1/1");
  EXPECT_EQ(verdicts(dying + "pub event=2 topic=x; unsub sub=1 why=once"), "ghost confirmed 1/1");
}

TEST(Ghost, AnUncalledOrphanWaitsForItsLevelsCleanUp) {
  const std::string dead = "open scope=A; sub sub=1 topic=x owner=1 scope=A; destroy object=1;";
  EXPECT_EQ(verdicts(dead), "ghost suspect 1/0");
  EXPECT_EQ(verdicts(dead + "deliver event=1 sub=1"), "ghost confirmed 1/1");
  EXPECT_EQ(verdicts(dead + "close scope=A"), "ghost confirmed 1/0");
}

TEST(Ghost, AnOwnerThatComesBackIsNotGone) {
  const Finding finding =
      found_in("object object=1 scope=A; sub sub=1 topic=x owner=1; close scope=A; object object=2 same=1")
          .at(0);
  EXPECT_FALSE(finding.confirmed);
  EXPECT_THAT(finding.warning, HasSubstr("still in use"));
  EXPECT_EQ(verdicts("sub sub=1 topic=x owner=1; object object=2 same=1; destroy object=1"),
            "ghost confirmed 1/0");
}

TEST(Ghost, ALevelThatTheMenuBuiltIsNotTheMenusGhost) {
  const std::string built =
      "open scope=M name=Menu; sub sub=1 topic=x bus=1 scope=M; close scope=M;"
      "open scope=L name=Level; deliver event=1 sub=1;";
  EXPECT_EQ(verdicts(built + "bus_end bus=1 why=collected"), "");
  EXPECT_EQ(verdicts(built + "unsub sub=1 by=L"), "");
  EXPECT_EQ(verdicts("open scope=G name=Game;" + built + "unsub sub=1 by=G"), "");
  EXPECT_EQ(verdicts(built + "close scope=L; open scope=N name=End; unsub sub=1 by=N"), "ghost suspect 1/1");
}

TEST(Ghost, AnOwnerThatIsGoneConfirms) {
  EXPECT_EQ(verdicts("sub sub=1 topic=x owner=7; destroy object=7"), "ghost confirmed 1/0");
  EXPECT_EQ(verdicts("object object=7 scope=A; sub sub=1 topic=x owner=7 scope=B; close scope=A"),
            "ghost confirmed 1/0");
  EXPECT_EQ(verdicts("sub sub=1 topic=x owner=7; object object=7 scope=A; close scope=A"),
            "ghost confirmed 1/0");
  EXPECT_EQ(verdicts("destroy object=7; sub sub=1 topic=x owner=7"), "ghost confirmed 1/0");
  EXPECT_EQ(verdicts("object object=7 scope=B; sub sub=1 topic=x owner=7 scope=A; close scope=A"),
            "ghost suspect 1/0");
}

TEST(Ghost, ALateRemovalIsHarmlessUnlessItWasCalled) {
  EXPECT_EQ(verdicts(left_behind + "unsub sub=1"), "");
  EXPECT_EQ(verdicts(left_behind + "deliver event=1 sub=1; deliver event=2 sub=1; unsub sub=1"),
            "ghost suspect 1/2");
  EXPECT_EQ(verdicts(left_behind + "sub sub=2 topic=x scope=B site=g.js:5; close scope=B; unsub sub=1"),
            "ghost suspect 1/0");
}

TEST(Ghost, ASpentOnceIsOneCallWhereverItsRemovalStands) {
  const std::string once = "sub sub=1 topic=x scope=A once=true; close scope=A;";
  EXPECT_EQ(verdicts(once + "unsub sub=1 why=once"), "ghost suspect 1/1");
  EXPECT_EQ(verdicts(once + "unsub sub=1 why=once; deliver event=1 sub=1"), "ghost suspect 1/1");
  EXPECT_EQ(verdicts(once + "deliver event=1 sub=1; unsub sub=1 why=once"), "ghost suspect 1/1");
  EXPECT_EQ(
      verdicts(
          "sub sub=1 topic=x scope=A once=true; deliver event=1 sub=1; close scope=A; unsub sub=1 why=once"),
      "");
}

TEST(Ghost, EndsWithItsBus) {
  EXPECT_EQ(verdicts("bus bus=1 scope=A; sub sub=1 topic=x bus=1 scope=A; close scope=A"), "");
  EXPECT_EQ(verdicts("sub sub=1 topic=x bus=1 scope=A; close scope=A; bus_end bus=1"), "");
  EXPECT_EQ(verdicts("bus_end bus=1; sub sub=1 topic=x bus=1 scope=A; close scope=A"), "");
}

TEST(Ghost, IsJudgedAtTheEndRecord) {
  EXPECT_EQ(verdicts(left_behind + "end; unsub sub=1"), "ghost suspect 1/0");
  EXPECT_EQ(verdicts("sub sub=1 topic=x scope=A; end; close scope=A"), "");
}

TEST(Ghost, RunsAddUpButDoNotConfirmEachOther) {
  EXPECT_EQ(verdicts(left_behind + "trace version=1;" + left_behind), "ghost suspect 2/0");
  EXPECT_EQ(verdicts("sub sub=1 topic=x scope=A; trace version=1; close scope=A"), "");
}

TEST(Findings, SayWhenTheLatestRunIsFreeOfThem) {
  EXPECT_TRUE(found_in(left_behind + "trace version=1").at(0).earlier_run);
  EXPECT_FALSE(found_in(left_behind + "trace version=1;" + left_behind).at(0).earlier_run);
}

TEST(Ghost, NamesTheRemovalThatMissed) {
  const auto with_miss = [](const std::string& miss) {
    return found_in("sub sub=1 topic=x scope=A; unsub_miss site=g.js:9 " + miss + "; close scope=A").at(0);
  };
  EXPECT_THAT(with_miss("topic=x by=A").message, HasSubstr("removal at g.js:9"));
  EXPECT_EQ(with_miss("topic=y by=A").removal_site, "");
  EXPECT_EQ(with_miss("topic=x by=B").removal_site, "");
  EXPECT_EQ(with_miss("topic=x by=A bus=2").removal_site, "");
}

TEST(Findings, AreGroupedByClassAndSiteOrElseTopicAndHandler) {
  EXPECT_EQ(
      found_in(
          "object object=1 class=Key; object object=2 class=Door; sub sub=1 topic=x owner=1 scope=A site=g:1;"
          "sub sub=2 topic=x owner=2 scope=A site=g:1; close scope=A")
          .size(),
      2U);
  EXPECT_EQ(
      verdicts(
          "sub sub=1 topic=x scope=A; sub sub=2 topic=x scope=A; sub sub=3 topic=y scope=A; close scope=A"),
      "ghost suspect 2/0, ghost suspect 1/0");
}

TEST(Findings, KeepTheirIdsWhenLinesMoveOrANeighbourIsFixed) {
  const auto before = found_in(
      "sub sub=1 topic=x scope=A site=/a/g.js:5; sub sub=2 topic=x scope=A site=/a/g.js:6; close scope=A");
  const auto after = found_in(
      "sub sub=1 topic=x scope=A site=/b/g.js:50; sub sub=2 topic=x scope=A site=/b/g.js:60;"
      "unsub sub=1; close scope=A");
  EXPECT_NE(before.at(0).id, before.at(1).id);
  EXPECT_EQ(before.at(1).id, after.at(0).id);
}

TEST(Duplicate, IsConfirmedWhenOneEventReachesBoth) {
  EXPECT_EQ(verdicts(doubled), "duplicate suspect 1/0");
  EXPECT_EQ(verdicts(doubled + "deliver event=1 sub=1; deliver event=2 sub=2"), "duplicate suspect 1/0");
  EXPECT_EQ(verdicts(doubled + "deliver event=1 sub=1; deliver event=1 sub=2"), "duplicate confirmed 1/1");
  EXPECT_EQ(verdicts(doubled + "deliver event=1 sub=1; deliver event=2 sub=1; deliver event=1 sub=2"),
            "duplicate confirmed 1/1");
}

TEST(Duplicate, NeedsALiveTwinWithOwnerAndHandler) {
  EXPECT_EQ(verdicts("sub sub=1 topic=x owner=1; sub sub=2 topic=x owner=1"), "");
  EXPECT_EQ(verdicts("sub sub=1 topic=x owner=1 handler=h; unsub sub=1; sub sub=2 topic=x owner=1 handler=h"),
            "");
  EXPECT_EQ(verdicts(doubled + "unsub sub=2; sub sub=3 topic=x owner=1 handler=h"), "duplicate suspect 2/0");
  EXPECT_EQ(verdicts(doubled + "sub sub=3 topic=x owner=1 handler=h bus=2"), "duplicate suspect 1/0");
}

TEST(LostListener, NeedsAnotherScopesSweepAndALaterPublish) {
  const std::string publish = "pub event=1 topic=x bus=1";
  EXPECT_EQ(verdicts(hud + "unsub sub=1 why=bulk by=A;" + publish), "lost-listener confirmed 1/0");
  EXPECT_EQ(verdicts(hud + "unsub sub=1 why=bulk by=A; pub event=1 topic=y bus=1"), "");
  EXPECT_EQ(verdicts(hud + "unsub sub=1 why=bulk by=Hud;" + publish), "");
  EXPECT_EQ(verdicts(hud + "unsub sub=1 why=explicit by=A;" + publish), "");
  EXPECT_EQ(verdicts(hud + "unsub sub=1 why=bulk by=A; close scope=Hud;" + publish), "");
  EXPECT_EQ(verdicts(hud + "unsub sub=1 why=bulk by=A; sub sub=2 topic=x bus=1 site=hud.js:2;" + publish),
            "");
}

TEST(LostListener, FollowsAReplacedBusByName) {
  const std::string publish = "pub event=1 topic=x bus=2";
  EXPECT_EQ(verdicts(hud + "bus_end bus=1; bus bus=2 name=main;" + publish), "lost-listener confirmed 1/0");
  EXPECT_EQ(verdicts(hud + "bus bus=2 name=main; bus_end bus=1;" + publish), "lost-listener confirmed 1/0");
  EXPECT_EQ(verdicts(hud + "bus_end bus=1; bus bus=2 name=other;" + publish), "");
  EXPECT_EQ(
      verdicts(hud + "bus bus=2 name=main; sub sub=2 topic=x bus=2 site=hud.js:2; bus_end bus=1;" + publish),
      "");
}

TEST(LostListener, IsOnlyASuspectWhenItsScopeOrItsBusIsInDoubt) {
  EXPECT_EQ(verdicts("open scope=A; sub sub=1 topic=x; unsub sub=1 why=bulk by=A; pub event=1 topic=x"),
            "lost-listener suspect 1/0");
  EXPECT_EQ(verdicts("sub sub=1 topic=x; open scope=A; unsub sub=1 why=bulk by=A; pub event=1 topic=x"),
            "lost-listener confirmed 1/0");
  EXPECT_EQ(verdicts(hud + "unsub sub=1 why=bulk by=A; bus bus=2 name=main; pub event=1 topic=x bus=2"),
            "lost-listener suspect 1/0");
  EXPECT_EQ(verdicts(hud + "bus_end bus=1 why=collected; bus bus=2 name=main; pub event=1 topic=x bus=2"),
            "");
}

TEST(LostListener, IsNotAnEngineThatSweepsItsOwn) {
  const auto swept = [](const std::string& by) {
    return verdicts("sub sub=1 topic=x library=true site=engine.js:5; unsub sub=1 why=bulk by=A " + by +
                    "; pub event=1 topic=x");
  };
  EXPECT_EQ(swept("library=true"), "");
  EXPECT_EQ(swept("site=engine.js:9"), "");
  EXPECT_EQ(swept("site=game.js:9"), "lost-listener confirmed 1/0");
}

TEST(Findings, AtAnyCursorEqualAFreshReadUpToThere) {
  std::size_t seen = 0;
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const auto lines = test::random_trace(seed, 300);
    Reader whole;
    for (const std::string& line : lines) whole.feed(line);
    Reader fresh({}, Detail::findings);
    for (const std::string& line : lines) {
      fresh.feed(line);
      const auto expected = findings(fresh.trace());
      ASSERT_TRUE(findings(whole.trace(), fresh.trace().size()) == expected)
          << "seed " << seed << " at " << line;
      seen += expected.size();
    }
  }
  EXPECT_GT(seen, 1000U);
}

}  // namespace
}  // namespace waydown::trace
