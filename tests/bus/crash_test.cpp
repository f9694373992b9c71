#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "waydown/bus.hpp"

namespace waydown {

TEST(SurviveCrash, TheFileIsUpToDateInsideEveryHandlerAndAfterIt) {
  const test::TempFolder folder;
  const std::string path = (folder / "trace.jsonl").string();
  std::size_t seen = 0;
  const auto news = [&] {
    const std::string text = test::contents(path);
    return text.substr(std::exchange(seen, text.size()));
  };
  Bus bus;
  std::string in_handler, in_question;
  bus.subscribe("holds", [&](const Event& asked) {
    in_question = news();
    asked.answer(true);
  });
  bus.subscribe("step", [] {});
  bus.subscribe("step", [&] {
    if (!seen) return;
    in_handler = news();
    EXPECT_EQ(bus.ask("holds").size(), 1U);
  });
  bus.publish("step");  // The quick way of delivery is now open, and must be closed again.
  bus.record(Recorder::to_file(path, {.clock = false, .survive_crash = true}));
  EXPECT_THAT(news(), testing::StartsWith(R"({"t":"trace","version":1,"done":true})"));
  for (const auto& [event, question] : {std::pair{"1", "2"}, std::pair{"3", "4"}}) {
    bus.publish("step");
    EXPECT_THAT(in_handler,
                testing::EndsWith(std::string(R"("deliver","event":)") + event + ",\"sub\":3}\n"));
    EXPECT_THAT(in_question, testing::EndsWith(",\"sub\":1}\n"));
    const std::string done = R"({"t":"done","event":)";
    EXPECT_EQ(news(), done + question + "}\n" + done + event + "}\n");
  }
}

TEST(RefusedSubscription, TheTraceNamesItsLineAndWhatHadEnded) {
  Recorder recorder = Recorder::in_memory({.clock = false});
  Bus bus(recorder);
  const Scope old = bus.open_scope("Cave");
  const Owner rat = bus.add_owner({.scope = old});
  const Owner bat = bus.add_owner({});
  bus.open_scope("Cave");
  bus.remove_owner(bat);
  recorder.take();
  for (const SubscribeOptions& options : {SubscribeOptions{.scope = old},
                                          {.owner = rat},
                                          {.owner = bat},
                                          {.owner = bus.add_owner({.scope = old})}})
    EXPECT_FALSE(bus.subscribe("a", [] {}, options, {"a.cpp", 5}));
  EXPECT_EQ(recorder.take(), R"({"t":"sub","sub":1,"topic":"a","bus":1,"scope":1,"site":"a.cpp:5"}
{"t":"unsub","sub":1,"why":"refused"}
{"t":"sub","sub":2,"topic":"a","bus":1,"owner":1,"scope":1,"site":"a.cpp:5"}
{"t":"unsub","sub":2,"why":"refused"}
{"t":"sub","sub":3,"topic":"a","bus":1,"owner":2,"site":"a.cpp:5"}
{"t":"unsub","sub":3,"why":"refused"}
{"t":"sub","sub":4,"topic":"a","bus":1,"scope":1,"site":"a.cpp:5"}
{"t":"unsub","sub":4,"why":"refused"}
)");
}

}  // namespace waydown
