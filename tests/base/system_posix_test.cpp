#include "core/base/system.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <future>

namespace waydown {
namespace {

TEST(System, LowersThePriorityOfOneThreadAlone) {
  const int before = getpriority(PRIO_PROCESS, 0);
  auto lowered = std::async(std::launch::async, [] {
    system::lower_thread_priority();
    return getpriority(PRIO_PROCESS, 0);
  });
  EXPECT_EQ(lowered.get(), std::min(before + 10, 19));
  EXPECT_EQ(getpriority(PRIO_PROCESS, 0), before);
}

}  // namespace
}  // namespace waydown
