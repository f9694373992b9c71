// Plays three levels with one coin in each, and records them:
//   coin_hunt --leak && waydown ghosts coin-hunt.jsonl
#include <iostream>
#include <string_view>

#include "game.hpp"

int main(int argc, char** argv) {
  waydown::Bus bus(waydown::Recorder::to_file("coin-hunt.jsonl"));
  Game game(bus, argc > 1 && std::string_view(argv[1]) == "--leak");
  for (int level = 0; level < 3; ++level) {
    game.next_level();
    game.find_coin();
  }
  std::cout << "3 coins, " << game.score() << " points\n";
}
