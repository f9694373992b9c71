#include <gmock/gmock.h>

#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "waydown/bus.hpp"

namespace waydown {

TEST(CheckedField, AValueReadsAsAnyTypeThatHoldsItExactly) {
  EXPECT_EQ(Value(10.0F).as<int>(), 10);
  EXPECT_EQ(Value(3).as<float>(), 3.0F);
  EXPECT_EQ(Value(255).as<std::uint8_t>(), 255);
  EXPECT_EQ(Value(false).as<bool>(), false);
  EXPECT_EQ(Value("red").as<std::string>(), "red");
  for (const Value& misfit :
       {Value(10.5), Value(NAN), Value(1e30), Value(-1), Value("3"), Value(true), Value()})
    EXPECT_EQ(misfit.as<std::uint64_t>(), std::nullopt);
  EXPECT_EQ(Value(256).as<std::uint8_t>(), std::nullopt);
  EXPECT_EQ(Value(1).as<bool>(), std::nullopt);
  EXPECT_EQ(Value(1).as<std::string_view>(), std::nullopt);
}

TEST(CheckedField, AWrongNameOrTypeSaysWhatIsThere) {
  const std::vector<Field> fields = {{"damage", 10.5}, {"lives", 3}};
  const Payload payload = fields;
  const auto says = [](const char* words) {
    return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(words));
  };
  EXPECT_EQ(payload.get<int>("lives"), 3);
  EXPECT_THAT([&] { payload.get<int>("lifes"); }, says(R"("lifes" is missing; there are "damage", "lives")"));
  EXPECT_THAT([&] { payload.get<int>("damage"); }, says(R"("damage" is 10.5, which is not an integer)"));
}

TEST(StoredPayload, OneThatIsUsedRightlyGetsNoWarning) {
  Bus bus;
  int sum = 0;
  bus.subscribe("score", [&](const Event& event) { sum += event.payload.get<int>("points"); });
  const std::initializer_list<Field> named_list = {{"points", 1}};
  const Payload stored = named_list;
  testing::internal::CaptureStderr();
  [&](Payload outer) {
    for (int time = 0; time < 3000; ++time) bus.publish("score", {{"points", 1}});
    bus.publish("score", outer);
  }({{"points", 1}});
  bus.publish("score", stored);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(sum, 3002);
}

}  // namespace waydown
