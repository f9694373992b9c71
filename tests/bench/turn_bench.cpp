// Links: waydown_play
//
// One turn of play on the real bus. The large level has 1024 x 1024 tiles, 4,096 rooms and 20,000 objects;
// its peer is four of the same rooms. In both, the player walks round four rooms, through their rings and
// over their levers and doors, while one guard patrols. Every monster that moves has to hear each tick, so
// what one more of them costs has a row of its own.

#include <fmt/format.h>

#include <optional>
#include <string>

#include "core/play/game.hpp"
#include "tests/bench/measure.hpp"

namespace waydown {
namespace {

constexpr int pitch = 16;

/// Rooms in a grid, joined to their neighbours. The player starts in the middle.
Level level_of_rooms(int across, std::size_t objects, int guards) {
  const auto id = [](int column, int row) { return fmt::format("room-{}-{}", column, row); };
  Level level{.width = across * pitch, .height = across * pitch};
  const int home = (across / 2 - 1) * pitch + 7;
  level.objects.push_back({.id = "start", .type = "start", .place = Rect{home, home}});
  for (int n = 0; n < across * across; ++n) {
    const int column = n % across;
    const int row = n / across;
    const std::string room = id(column, row);
    const auto at = [&](int x, int y) { return Rect{column * pitch + x, row * pitch + y}; };
    level.rooms.push_back({room, {at(2, 2).x, at(2, 2).y, 11, 11}});
    if (column > 0) level.hallways.push_back({room + "-west", id(column - 1, row), room});
    if (row > 0) level.hallways.push_back({room + "-north", id(column, row - 1), room});
    level.objects.push_back({.id = room + "-hint",
                             .type = "announcer",
                             .ring = room,
                             .fields = {{"messages", std::vector<std::string>{"Hello."}}}});
    level.objects.push_back({.id = room + "-lever",
                             .type = "button",
                             .place = at(9, 7),
                             .publishes = room,
                             .fields = {{"mode", "toggle"}}});
    level.objects.push_back({.id = room + "-door",
                             .type = "door",
                             .place = at(13, 7),
                             .on = {{room, "open"}},
                             .fields = {{"open", 1}}});
    level.objects.push_back({.id = room + "-gem", .type = "treasure", .place = at(7, 9)});
    if (n < guards) {
      level.objects.push_back({.id = room + "-guard",
                               .type = "monster",
                               .place = at(3, 3),
                               .fields = {{"route", "RRLL"}, {"strategy", "patrol"}}});
    } else if (level.objects.size() + 4 * (across * across - n - 1) < objects) {
      level.objects.push_back({.id = room + "-chest", .type = "chest", .place = at(3, 3)});
    }
  }
  bench::require(level.objects.size() >= objects, "the level should be as large as it is said to be");
  return level;
}

class Walker {
 public:
  Walker(const Level& level, const std::optional<Recorder>& recorder = std::nullopt)
      : recorder_(recorder), game_(play::Game::start({.levels = {level}, .recorder = recorder}).value()) {}

  double time_turn(int laps = 50) {
    const std::string lap =
        std::string(pitch, 'R') + std::string(pitch, 'D') + std::string(pitch, 'L') + std::string(pitch, 'U');
    const Tile start = game_.outcome().player;
    const double time = bench::nanoseconds([&] { game_.play(lap); }, laps) / lap.size();
    bench::require(game_.outcome().player == start && game_.outcome().treasures == 2,
                   "the walk should go round");
    if (recorder_) recorder_->take();
    return time;
  }

 private:
  std::optional<Recorder> recorder_;
  play::Game game_;
};

void compare_turns(const char* name, Walker large, Walker small) {
  bench::compare({name, 2}, [&] { return large.time_turn(); },
                 {{"four rooms", [&] { return small.time_turn(); }}});
}

double time_start(const Level& level) {
  return bench::nanoseconds(
      [&] { bench::require(play::Game::start({.levels = {level}}).has_value(), "it should start"); });
}

void compare_starts(const char* name, const Level& large, const char* peer, const Level& small) {
  bench::compare({.name = name, .target = 12, .rounds = 9}, [&] { return time_start(large); },
                 {{peer, [&] { return time_start(small); }}});
}

}  // namespace
}  // namespace waydown

int main() {
  using namespace waydown;
  const Level small = level_of_rooms(2, 21, 1);
  const Level large = level_of_rooms(64, 20'000, 1);
  compare_turns("One turn of play on the large level", Walker(large), Walker(small));
  compare_turns("The same while recording", Walker(large, Recorder::in_memory()),
                Walker(small, Recorder::in_memory()));

  constexpr int guards = 1000;
  Walker guarded(level_of_rooms(64, 20'000, guards));
  bench::compare({"Each moving monster adds to a turn"}, [&] { return guarded.time_turn(1) / guards; }, {});

  // Each has about ten times the rooms and objects of the one before.
  const Level tenth = level_of_rooms(20, 2'000, 1);
  const Level middle = level_of_rooms(63, 19'840, 1);
  const Level tenfold = level_of_rooms(199, 198'000, 1);
  compare_starts("Start and end play with 20,000 objects", middle, "2,000 objects", tenth);
  compare_starts("Start and end play with 200,000 objects", tenfold, "20,000 objects", middle);
}
