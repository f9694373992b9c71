#include <waydown/gtest.hpp>

#include "game.hpp"

namespace {

void change_level(bool leaky) {
  waydown::GhostCheck check;
  waydown::Bus bus(check.recorder());
  Game game(bus, leaky);
  game.next_level();
  EXPECT_TRUE(waydown::no_ghosts(check));
  game.next_level();
  EXPECT_TRUE(waydown::no_ghosts(check));
}

}  // namespace

TEST(CoinHunt, ALevelChangeLeavesNoGhost) { change_level(false); }

// This one fails, to show the finding. Run it with --gtest_also_run_disabled_tests.
TEST(CoinHunt, DISABLED_NorDoesTheLeakyBanker) { change_level(true); }
