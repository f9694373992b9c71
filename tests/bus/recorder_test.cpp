#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/base/files.hpp"
#include "tests/support/files.hpp"
#include "waydown/bus.hpp"

namespace waydown {
namespace {

std::vector<nlohmann::json> parsed_records(const std::string& text) {
  std::vector<nlohmann::json> records;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) records.push_back(nlohmann::json::parse(line));
  return records;
}

std::string record_types(const std::string& text) {
  std::string types;
  for (const nlohmann::json& record : parsed_records(text)) types += record.at("t").get<std::string>() + " ";
  return types;
}

class Recording : public testing::Test {
 protected:
  Recording() { recorder.take(); }
  Recorder recorder = Recorder::in_memory({.clock = false});
  Bus bus{recorder};
};

}  // namespace

TEST_F(Recording, ALevelIsRecordedInTheOrderItHappened) {
  const Scope level = bus.open_scope("Level");
  const Owner door = bus.add_owner({"Red door", "Door", level, "d1", Spot{3, -4}});
  bus.subscribe_once("opened", [] {}, {.owner = door, .handler = "creak"}, {"door.cpp", 5});
  bus.subscribe("push", [&] { bus.publish("opened", {}, {.sender = door}); }, {.scope = level},
                {"door.cpp", 9});
  recorder.set_turn(7);
  bus.publish("push", {{"force", -2}, {"by", "hero"}, {"angle", 0.5}, {"hard", true}, {"x", {}}},
              {.at = Spot{3, -4}});
  bus.close_scope(level);
  recorder.end();
  bus.publish("late");
  EXPECT_EQ(recorder.take(), R"({"t":"open","scope":1,"name":"Level"}
{"t":"object","object":1,"name":"Red door","class":"Door","scope":1,"ref":"d1","at":[3,-4]}
{"t":"sub","sub":1,"topic":"opened","bus":1,"owner":1,"scope":1,"handler":"creak","site":"door.cpp:5","once":true}
{"t":"sub","sub":2,"topic":"push","bus":1,"scope":1,"site":"door.cpp:9"}
{"t":"pub","event":1,"topic":"push","bus":1,"at":[3,-4],"data":{"force":-2,"by":"hero","angle":0.5,"hard":true,"x":null},"turn":7}
{"t":"deliver","event":1,"sub":2,"turn":7}
{"t":"pub","event":2,"topic":"opened","bus":1,"sender":1,"cause":1,"cause_sub":2,"turn":7}
{"t":"deliver","event":2,"sub":1,"turn":7}
{"t":"unsub","sub":1,"why":"once","turn":7}
{"t":"unsub","sub":2,"why":"scope","by":1,"turn":7}
{"t":"close","scope":1,"turn":7}
{"t":"end"}
)");
  EXPECT_EQ(recorder.take(), "");
}

TEST_F(Recording, AnAnswerStandsOnItsDeliveryBeforeTheQuestionsInsideIt) {
  bus.subscribe("holds", [](const Event& event) { event.answer(false); });
  bus.subscribe("enter", [&](const Event& event) {
    bus.ask("holds");
    EXPECT_EQ(recorder.take(), "");
    event.answer("locked");
  });
  bus.subscribe("enter", [] {});
  recorder.take();
  bus.ask("enter");
  EXPECT_EQ(recorder.take(), R"({"t":"pub","event":1,"topic":"enter","bus":1,"query":true}
{"t":"deliver","event":1,"sub":2,"answer":"locked"}
{"t":"pub","event":2,"topic":"holds","bus":1,"query":true,"cause":1,"cause_sub":2}
{"t":"deliver","event":2,"sub":1,"answer":false}
{"t":"deliver","event":1,"sub":3}
)");
}

TEST_F(Recording, DeliveriesSurvivePackingWhereverTheTextIsTaken) {
  std::string text;
  std::vector<std::pair<int, int>> expected, found;
  int event = 0;
  for (int sub = 1; sub <= 700; ++sub) {
    const auto hear = [&, sub] {
      expected.emplace_back(event, sub);
      if (expected.size() % 997 == 0) text += recorder.take();
    };
    bus.subscribe(sub % 200 < 70 ? "near" : "far", hear, {.rank = sub % 3 ? 0 : -sub});
  }
  while (++event < 8) bus.publish(event % 2 ? "near" : "far", {{"text", std::string(event * 15'000, 'x')}});
  for (const nlohmann::json& record : parsed_records(text + recorder.take())) {
    if (record["t"] == "deliver") found.emplace_back(record["event"], record["sub"]);
  }
  EXPECT_EQ(found, expected);
}

TEST_F(Recording, RepeatedEventsNameTheSubscribersOfTheirTime) {
  std::vector<Subscription> subs;
  for (int sub = 0; sub < 5; ++sub) subs.push_back(bus.subscribe("a", [] {}));
  const auto publish_thrice = [&] {
    for (int time = 0; time < 3; ++time) bus.publish("a");
  };
  publish_thrice();
  bus.unsubscribe(subs[1]);
  publish_thrice();
  std::string text = recorder.take();
  publish_thrice();
  bus.subscribe("a", [] {});
  publish_thrice();
  std::string heard;
  for (const nlohmann::json& record : parsed_records(text + recorder.take())) {
    if (record["t"] == "pub") heard += ' ';
    if (record["t"] == "deliver") heard += record["sub"].dump();
  }
  EXPECT_EQ(heard, " 12345 12345 12345 1345 1345 1345 1345 1345 1345 13456 13456 13456");
}

TEST_F(Recording, AHandlerMayDrainAnotherBusOnTheSameRecorder) {
  Bus inner(recorder, "inner");
  bus.subscribe("a", [&] { inner.drain(); });
  inner.subscribe("b", [] {});
  bus.subscribe("a", [] {});
  inner.enqueue("b");
  recorder.take();
  bus.publish("a");
  EXPECT_EQ(recorder.take(), R"({"t":"pub","event":2,"topic":"a","bus":1}
{"t":"deliver","event":2,"sub":1}
{"t":"deliver","event":1,"sub":2}
{"t":"deliver","event":2,"sub":3}
)");
}

TEST_F(Recording, AnyTextGivesValidJson) {
  using namespace std::string_literals;
  const std::string odd = "\"\\\n\x1f\0 é 鍵 😀"s;
  bus.publish(odd,
              {{"cut", "\xE9\x8D"}, {"overlong", "\xC0\x80"}, {"surrogate", "\xED\xA0\x80"}, {"nan", NAN}});
  const nlohmann::json record = parsed_records(recorder.take()).at(0);
  EXPECT_EQ(record["topic"], odd);
  EXPECT_EQ(record["data"].dump(), R"({"cut":"��","nan":null,"overlong":"��","surrogate":"���"})");
}

TEST_F(Recording, MarkingAsOverRecordsNoRemoval) {
  const Scope level = bus.open_scope("Level");
  const Owner rat = bus.add_owner({.scope = level});
  bus.subscribe("tick", [] {}, {.owner = rat});
  bus.mark_over(rat);
  bus.mark_over(level);
  bus.publish("tick");
  bus.close_scope(level);
  EXPECT_EQ(record_types(recorder.take()), "open object sub destroy close pub deliver unsub ");
}

TEST_F(Recording, ARemoveAllSaysWhoDidIt) {
  bus.subscribe("a", [] {});
  bus.unsubscribe_all(bus.open_scope("Menu"), {"menu.cpp", 3});
  EXPECT_THAT(recorder.take(),
              testing::EndsWith(R"({"t":"unsub","sub":1,"why":"bulk","by":1,"site":"menu.cpp:3"})"
                                "\n"));
}

TEST_F(Recording, OneRecorderOutlivesItsBusesAndReusesNoId) {
  for (int run = 0; run < 2; ++run) Bus(recorder, "level").subscribe("a", [] {}, {}, {"", 0});
  EXPECT_EQ(recorder.take(), R"({"t":"bus","bus":2,"name":"level","api":"waydown"}
{"t":"sub","sub":1,"topic":"a","bus":2}
{"t":"bus_end","bus":2}
{"t":"bus","bus":3,"name":"level","api":"waydown"}
{"t":"sub","sub":2,"topic":"a","bus":3}
{"t":"bus_end","bus":3}
)");
}

TEST_F(Recording, ALateStartRecordsWhatExists) {
  Bus late;
  const Scope level = late.open_scope("Level");
  late.subscribe("a", [] {}, {.owner = late.add_owner({.scope = level})});
  late.mark_over(level);
  late.enqueue("a");
  late.record(recorder);
  late.drain();
  late.stop_recording();
  late.publish("a");
  EXPECT_EQ(record_types(recorder.take()), "bus open object sub close pub deliver bus_end ");
}

TEST_F(Recording, AGameWithItsOwnBusWritesTheSameRecords) {
  const TraceId sub = recorder.sub({.topic = "a", .library = true}, {"engine.cpp", 1});
  recorder.deliver(recorder.pub({.topic = "a", .query = true}), sub, 3);
  recorder.unsub_miss("a", 0, 0, {"game.cpp", 2});
  recorder.unsub(sub, UnsubReason::by_hand, 0, {"game.cpp", 3});
  EXPECT_EQ(recorder.take(), R"({"t":"sub","sub":1,"topic":"a","site":"engine.cpp:1","library":true}
{"t":"pub","event":1,"topic":"a","query":true}
{"t":"deliver","event":1,"sub":1,"answer":3}
{"t":"unsub_miss","topic":"a","site":"game.cpp:2"}
{"t":"unsub","sub":1,"why":"explicit","site":"game.cpp:3"}
)");
}

TEST(RecorderLimit, AFullRecorderCountsWhatItDropsAndGoesOn) {
  Recorder recorder = Recorder::in_memory({.memory_limit = 1});
  Bus bus(recorder);
  bus.subscribe("a", [](const Event& event) { event.answer(1); });
  const std::string padding(500, 'x');
  for (int turn = 1; turn <= 1000; ++turn) {
    recorder.set_turn(turn);
    bus.ask("a", {{"padding", padding}});
  }
  const std::vector<nlohmann::json> records = parsed_records(recorder.take());
  ASSERT_EQ(records.back()["t"], "dropped");
  EXPECT_EQ(records.size() - 1 + records.back()["count"].get<std::size_t>(), 2003U);
  bus.publish("a");
  const std::vector<nlohmann::json> later = parsed_records(recorder.take());
  EXPECT_TRUE(later.at(0).contains("ms"));
  EXPECT_EQ(later.at(1).dump(), R"({"event":1001,"sub":1,"t":"deliver","turn":1000})");
}

TEST(RecorderFile, ItIsWrittenAtEachCloseAndEndsWithItsGhostsLive) {
  const test::TempFolder folder;
  const Path file = folder / "game.jsonl";
  {
    Bus bus(Recorder::to_file(file.string(), {.app = "demo"}));
    const Scope level = bus.open_scope("Level");
    bus.subscribe("a", [] {}, {.scope = level});
    bus.mark_over(level);
    EXPECT_EQ(record_types(*read_file(file)), "trace bus open sub close ");
  }
  EXPECT_EQ(record_types(*read_file(file)), "trace bus open sub close end ");
}

TEST(RecorderFile, AFileThatCannotBeWrittenIsReportedAndStopsNothing) {
  const test::TempFolder folder;
  const std::string missing = (folder / "missing/game.jsonl").string();
  Recorder recorder = Recorder::to_file(missing);
  Bus bus(recorder);
  bus.subscribe("a", [](const Event& event) { event.answer(1); });
  EXPECT_EQ(bus.ask("a").size(), 1U);
  EXPECT_EQ(recorder.error(), missing + ": cannot open the trace: No such file or directory");

  testing::internal::CaptureStderr();
  Recorder::to_file(missing);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("cannot open the trace"));
  if (std::filesystem::exists("/dev/full")) {
    EXPECT_EQ(Recorder::to_file("/dev/full").error(),
              "/dev/full: cannot write the trace: No space left on device");
  }
}

}  // namespace waydown
