#include "core/base/shared_list.hpp"

#include <gtest/gtest.h>

#include <random>

namespace waydown {
namespace {

std::vector<int> items_of(const SharedList<int>& list) { return {list.begin(), list.end()}; }

TEST(SharedList, EveryCopyKeepsItsOwnValue) {
  std::mt19937 random(7);
  SharedList<int> list;
  std::vector<int> model;
  std::vector<std::pair<SharedList<int>, std::vector<int>>> copies;
  for (int step = 0; step < 2000; ++step) {
    const auto choice = random() % 100;
    if (choice < 60 || model.empty()) {
      list.push_back(step);
      model.push_back(step);
    } else if (choice < 95) {
      const std::size_t index = random() % model.size();
      list.edit(index) = model[index] = -step;
    } else {
      const auto doomed = [victim = model[random() % model.size()]](int n) { return n == victim; };
      list.erase_if(doomed);
      std::erase_if(model, doomed);
    }
    if (step % 7 == 0) copies.emplace_back(list, model);
  }
  for (const auto& [copy, expected] : copies) {
    ASSERT_EQ(items_of(copy), expected);
    ASSERT_EQ(copy == list, expected == model);
  }
}

TEST(SharedList, ReportsOnlyWhatChanged) {
  SharedList<int> before;
  for (int i = 0; i < 1000; ++i) before.push_back(i);
  SharedList<int> after = before;
  after.edit(500) = -1;
  after.push_back(1000);
  std::vector<std::size_t> changed;
  after.for_each_change(before, [&](std::size_t index) { changed.push_back(index); });
  EXPECT_EQ(changed, (std::vector<std::size_t>{500, 1000}));
  EXPECT_EQ(&after[499], &before[499]);
}

}  // namespace
}  // namespace waydown
