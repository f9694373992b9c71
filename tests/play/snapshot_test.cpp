#include <gtest/gtest.h>

#include "tests/play/cases.hpp"
#include "tests/play/random_level.hpp"

namespace waydown::play {
namespace {

std::vector<Figure> figures_in_sight(const Game& game) {
  std::vector<Figure> figures = game.scene().figures;
  std::erase_if(figures, [](const Figure& figure) { return figure.gone; });
  return figures;
}

TEST(Snapshot, ARestoredGameHasTheSameHashAndTheSameFuture) {
  int past_first_level = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    test::RandomLevels random(seed, seed < 200 ? 1 : 2);
    play::Setup setup{.teardown = static_cast<Teardown>(seed % teardown_names.size())};
    for (int i = 0; i < 3; ++i) setup.levels.push_back(test::without_loops(random.level()));
    Game original = test::played(setup, random.letters("UDLRRWHQ", random.below(40)));
    Game copy = test::played(setup, random.letters("UDLRRWHQ", random.below(40)));
    const Snapshot saved = original.save();
    past_first_level += original.outcome().level > 0 && !original.over() ? 1 : 0;

    copy.restore(saved);
    ASSERT_EQ(copy.save().hash(), saved.hash());
    for (const char letter : random.letters("UDLRRWHQ", 25)) {
      ASSERT_EQ(copy.subscription_count(), original.subscription_count());
      ASSERT_EQ(figures_in_sight(copy), figures_in_sight(original));
      original.move(letter);
      copy.move(letter);
      ASSERT_EQ(copy.outcome(), original.outcome());
      ASSERT_EQ(copy.save(), original.save());
    }
  }
  EXPECT_GT(past_first_level, 50);
}

TEST(Snapshot, RestoringUndoesAnEventLoop) {
  Game game = test::played(test::level_of({".."}, R"({"id": "echo", "type": "trigger", "x": 1, "y": 0,
      "once": false, "publishes": "p", "on": [{"topic": "p", "do": "trigger"}]})"),
                           "");
  const Snapshot before = game.save();
  game.move('R');
  const Snapshot stopped = game.save();
  EXPECT_NE(stopped.hash(), before.hash());
  game.restore(before);
  EXPECT_FALSE(game.over());
  game.restore(stopped);
  EXPECT_EQ(game.error().value().kind, "event-loop");
}

}  // namespace
}  // namespace waydown::play
