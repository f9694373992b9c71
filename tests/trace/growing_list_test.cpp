#include "core/trace/growing_list.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace waydown::trace {
namespace {

TEST(GrowingList, ItemsStayPutAndCanBeSearchedAcrossBlocks) {
  GrowingList<int> list;
  const int* first = &list.push_back(0);
  for (int i = 1; i < 10'000; ++i) list.push_back(i * 2);
  const GrowingList<int> moved = std::move(list);
  EXPECT_EQ(&moved[0], first);
  EXPECT_EQ(moved.back(), 19'998);
  EXPECT_EQ(std::ranges::lower_bound(moved, 8'191) - moved.begin(), 4'096);
  EXPECT_THROW(moved.at(10'000), std::out_of_range);
}

}  // namespace
}  // namespace waydown::trace
