#include "editor/platform/browser/page_listener.hpp"

#include <gmock/gmock.h>

#include <utility>

namespace waydown::ui {
namespace {

using namespace std::chrono_literals;

struct FakePage final : WatchedPage {
  PageNews take_news() override { return std::exchange(news, {.opened = news.opened, .over = news.over}); }
  void end_trace() override { ++ends; }
  void mark_level() override {}

  PageNews news;
  int ends = 0;
};

class PageListenerTest : public testing::Test {
 protected:
  std::string failure() {
    const auto chunk = listener.poll().and_then([&](const auto&) { return listener.poll(); });
    return chunk ? "" : chunk.error().cause;
  }

  PageListener::Clock::time_point now;
  std::unique_ptr<FakePage> made = std::make_unique<FakePage>();
  FakePage& page = *made;
  PageListener listener{std::move(made), "http://localhost/", 10, [this] { return now; }};
};

TEST_F(PageListenerTest, CountsItsSecondsFromWhenThePageOpens) {
  now += 60s;
  page.news.opened = true;
  EXPECT_EQ(failure(), "");
  EXPECT_EQ(page.ends, 0);
  now += 10s;
  EXPECT_EQ(failure(), "");
  EXPECT_EQ(page.ends, 1);
  EXPECT_FALSE(listener.over());
  page.news = {.lines = "last\n", .opened = true, .over = true};
  EXPECT_EQ(listener.poll()->text, "last\n");
  EXPECT_TRUE(listener.over());
}

TEST_F(PageListenerTest, GivesUpOnAPageThatNeverOpens) {
  now += PageListener::patience + 1s;
  EXPECT_EQ(failure(), "the page did not open");
}

TEST_F(PageListenerTest, APageThatHangsIsNoPass) {
  page.news.opened = true;
  EXPECT_EQ(failure(), "");
  listener.finish();
  now += PageListener::patience + 1s;
  EXPECT_EQ(failure(), "the page stopped answering");
}

TEST_F(PageListenerTest, PhaserMarksItsOwnLevels) {
  EXPECT_TRUE(listener.can_change_level());
  page.news = {.lines = R"({"t":"trace","engine":"phaser"})", .opened = true};
  EXPECT_EQ(failure(), "");
  EXPECT_FALSE(listener.can_change_level());
}

}  // namespace
}  // namespace waydown::ui
