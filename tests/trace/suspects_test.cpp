// The faults that a trace hints at but cannot prove. Each has a correct twin.
#include "tests/trace/verdicts.hpp"

namespace waydown::trace {
namespace {

using testing::HasSubstr;

const std::string fresh_closure = "sub sub=@ topic=x owner=1 scope=A handler=f#@ site=g:7";

TEST(PileUp, IsTenCopiesAddedAtDifferentTimes) {
  EXPECT_EQ(verdicts(repeated(12, fresh_closure + "; pub event=@ topic=x;")), "pile-up suspect 12/0");
  EXPECT_EQ(verdicts(repeated(9, fresh_closure + "; pub event=@ topic=x;")), "");
  EXPECT_EQ(verdicts(repeated(10, fresh_closure + " ms=@6;")), "pile-up suspect 10/0");
  EXPECT_EQ(
      verdicts("sub sub=99 topic=wake;" + repeated(10, "deliver event=@ sub=99;" + fresh_closure + ";")),
      "pile-up suspect 10/0");
}

TEST(PileUp, StandsWhenOnlyItsLevelsEndClearsIt) {
  EXPECT_EQ(verdicts(repeated(10, fresh_closure + " ms=@6;") + repeated(10, "unsub sub=@ why=bulk;") +
                     "close scope=A"),
            "pile-up suspect 10/0");
}

TEST(PileUp, SparesALoopManyOwnersTheEngineAndALineThatCleansUp) {
  EXPECT_EQ(verdicts(repeated(40, fresh_closure + " ms=@; pub event=@ topic=added;")), "");
  EXPECT_EQ(verdicts(repeated(40, "sub sub=@ topic=x owner=@ scope=A site=g:7; pub event=@ topic=x;")), "");
  EXPECT_EQ(verdicts(repeated(40, fresh_closure + " library=true ms=@6;")), "");
  EXPECT_EQ(verdicts(repeated(40, fresh_closure + " ms=@6;") + "unsub sub=7 why=explicit"), "");
  EXPECT_EQ(verdicts(repeated(40, fresh_closure + " ms=@6; unsub sub=@ why=bulk;")), "");
}

TEST(PileUp, IsALineWithNoScopeThatGrowsWithEachLevel) {
  EXPECT_EQ(verdicts(repeated(3, "open scope=L@; sub sub=@ topic=x site=g:2; close scope=L@;")),
            "pile-up suspect 3/0");
  EXPECT_EQ(verdicts(repeated(3, "open scope=L@; sub sub=@ topic=x site=g:2; unsub sub=@; close scope=L@;")),
            "");
  EXPECT_EQ(verdicts(repeated(3, "open scope=L@; sub sub=@ topic=x bus=@ site=g:2; close scope=L@;")), "");
  EXPECT_EQ(
      verdicts(repeated(3, "sub sub=@ topic=x site=g:2;") + repeated(3, "open scope=L@; close scope=L@;")),
      "");
}

TEST(Neighbour, IsLostToARemoveAllOfItsOwnScope) {
  const std::string both =
      "sub sub=1 topic=x owner=1 scope=A site=g:3; sub sub=2 topic=x owner=2 scope=A site=g:9;";
  const auto after = [&](const std::string& removal, const std::string& then) {
    std::string sites;
    for (const Finding& finding :
         found_in(both + repeated(2, "unsub sub=@ by=A site=g:10 " + removal + ";") + then)) {
      sites += finding.site + (finding.confirmed ? "!" : "");
    }
    return sites;
  };
  EXPECT_EQ(after("why=bulk", "pub event=1 topic=x"), "g:3");
  EXPECT_EQ(after("why=bulk owner=1", "pub event=1 topic=x"), "g:9");
  EXPECT_EQ(after("why=explicit", "pub event=1 topic=x"), "");
  EXPECT_EQ(after("why=bulk library=true", "pub event=1 topic=x"), "");
  EXPECT_EQ(after("why=bulk", "close scope=A; pub event=1 topic=x"), "");
  EXPECT_EQ(after("why=bulk", "sub sub=3 topic=x owner=1 scope=A site=g:3; pub event=1 topic=x"), "");
  EXPECT_EQ(verdicts(repeated(2, "sub sub=@ topic=x owner=1 scope=A site=g:@;") +
                     repeated(2, "unsub sub=@ why=bulk by=A;") + "pub event=1 topic=x"),
            "");
}

TEST(NotPutBack, IsABootListenerThatALevelsEndRemoved) {
  const std::string removed =
      "sub sub=1 topic=x site=g:3; open scope=A name=Level; unsub sub=1 why=explicit by=A;";
  const std::string again = "close scope=A; open scope=B name=Level;";
  EXPECT_EQ(verdicts(removed + again + "pub event=1 topic=x"), "lost-listener suspect 1/0");
  EXPECT_EQ(verdicts(removed + again + "sub sub=2 topic=x site=g:3; pub event=1 topic=x"), "");
  EXPECT_EQ(verdicts(removed + "close scope=A; open scope=B name=Menu; pub event=1 topic=x"), "");
  EXPECT_EQ(verdicts(removed + "pub event=2 topic=tick;" + again + "pub event=1 topic=x"), "");
}

TEST(Collected, IsAWeakHandlerThatNeverGotACall) {
  const std::string weak = "sub sub=1 topic=x scope=A site=g:8;";
  const std::string gone = "unsub sub=1 why=collected;";
  EXPECT_THAT(found_in(weak + gone + "pub event=1 topic=x").at(0).message, HasSubstr("garbage"));
  EXPECT_EQ(verdicts(weak + "deliver event=2 sub=1;" + gone + "pub event=1 topic=x"), "");
  EXPECT_EQ(verdicts(weak + gone + "close scope=A; pub event=1 topic=x"), "");
  EXPECT_EQ(verdicts(weak + gone + "pub event=1 topic=x; sub sub=2 topic=x site=g:8; deliver event=2 sub=2"),
            "");
  EXPECT_EQ(verdicts(repeated(3, "sub sub=@ topic=x scope=A site=g:8;") + "pub event=2 topic=tick;" +
                     repeated(3, "unsub sub=@ why=collected;") + "pub event=1 topic=x"),
            "");
}

TEST(TooLate, IsAfterTheOnlyEventInEveryRun) {
  const auto runs = [](int count, const std::string& before, const std::string& after = "") {
    return repeated(count, "open scope=L@;" + before + "sub sub=@ topic=x scope=L@ site=g:5;" + after +
                               "unsub sub=@; close scope=L@;");
  };
  const std::string ready = "pub event=@ topic=x;";
  EXPECT_EQ(verdicts(runs(3, ready)), "lost-listener suspect 3/0");
  EXPECT_EQ(verdicts(runs(1, ready)), "");
  EXPECT_EQ(verdicts(runs(3, "")), "");
  EXPECT_EQ(verdicts(runs(3, ready + "pub event=1@ topic=x;")), "");
  EXPECT_EQ(verdicts(runs(3, ready, "pub event=1@ topic=x;")), "");
  EXPECT_EQ(verdicts(runs(3, ready) + "sub sub=9 topic=x site=g:5; deliver event=9 sub=9"), "");
}

TEST(Refused, IsASuspectAndNoGhost) {
  EXPECT_EQ(verdicts("close scope=A; sub sub=1 topic=x scope=A; unsub sub=1 why=refused"),
            "lost-listener suspect 1/0");
}

}  // namespace
}  // namespace waydown::trace
