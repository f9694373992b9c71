#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "waydown/bus.hpp"

namespace waydown {

/// A bus whose handlers write their names in a log. Each test runs with and without a recorder, since the
/// two take different delivery loops.
class LoggedBus : public testing::TestWithParam<bool> {
 protected:
  LoggedBus() {
    if (GetParam()) bus.record(Recorder::in_memory());
  }

  Subscription listen(std::string_view topic, std::string name, const SubscribeOptions& options = {}) {
    return bus.subscribe(
        topic, [this, name = std::move(name)] { note(name); }, options);
  }
  void note(std::string_view name) { log_.append(log_.empty() ? "" : " ").append(name); }
  /// The log since the last call.
  std::string heard() { return std::exchange(log_, {}); }

 private:
  std::string log_;

 protected:
  std::unique_ptr<Bus> held = std::make_unique<Bus>();
  Bus& bus = *held;
};

inline std::string recorded_or_plain(const testing::TestParamInfo<bool>& run) {
  return run.param ? "recorded" : "plain";
}

}  // namespace waydown
