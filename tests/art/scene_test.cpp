#include "editor/art/scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "editor/art/scenery.hpp"

namespace waydown::art {
namespace {

/// Seeded edits of every kind, with ids that clash and references that break.
class RandomEditor {
 public:
  explicit RandomEditor(unsigned seed) : random_(seed) {}

  /// One change, several at once, or a return to an earlier version.
  void edit(Level& level) {
    history_.push_back(level);
    if (below(8) == 0) {
      level = history_[below(history_.size())];
      return;
    }
    for (int left = 1 + below(3); left > 0; --left) change(level);
  }

 private:
  void change(Level& level) {
    switch (below(10)) {
      case 0: level.rooms.push_back({room_id(), area(12)}); break;
      case 1: level.hallways.push_back({"h", room_id(), room_id(), static_cast<Bend>(below(2))}); break;
      case 2: level.objects.push_back(object()); break;
      case 3:
        if (!level.rooms.empty()) level.rooms.edit(below(level.rooms.size())) = {room_id(), area(12)};
        break;
      case 4:
        if (!level.objects.empty()) level.objects.edit(below(level.objects.size())) = object();
        break;
      case 5: level.rooms.erase_if([&](const Room&) { return below(4) == 0; }); break;
      case 6: level.objects.erase_if([&](const Object&) { return below(4) == 0; }); break;
      case 7: paint(level); break;
      case 8: level.hallways.erase_if([&](const Hallway&) { return below(4) == 0; }); break;
      default: level.width = 30 + below(18), level.height = 30 + below(18);
    }
  }

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  std::string room_id() { return std::string(1, static_cast<char>('a' + below(4))); }
  Rect area(int most) { return {below(46) - 3, below(46) - 3, 1 + below(most), 1 + below(most)}; }

  Object object() {
    if (below(3) == 0) return {.id = "ring", .type = "announcer", .ring = room_id()};
    return {.id = "thing",
            .type = builtin_types()[below(static_cast<int>(builtin_types().size()))],
            .place = area(1)};
  }

  void paint(Level& level) {
    const Tile tile{below(40), below(40)};
    while (std::ssize(level.tiles) <= tile.y) level.tiles.push_back("");
    std::string& row = level.tiles.edit(tile.y);
    row.resize(tile.x + 1 + below(3), ' ');
    row[tile.x] = ".# "[below(3)];
  }

  std::mt19937 random_;
  std::vector<Level> history_;
};

constexpr Rect whole_map{-1, -1, 50, 50};

TEST(Scene, RepaintingTheDamageGivesThePictureOfAFreshScene) {
  Terrain terrain(5);
  Sprites sprites;
  for (unsigned seed = 0; seed < 5; ++seed) {
    RandomEditor editor(seed);
    Level level{.width = 40, .height = 40};
    Scene scene;
    scene.follow(level);
    Image picture = paint_with_objects(terrain, sprites, scene, whole_map);
    for (int step = 0; step < 60; ++step) {
      editor.edit(level);
      Damage damage = scene.follow(level);
      for (const Rect area : damage.floor) damage.objects.push_back(with_neighbours(area));
      for (const Rect damaged : damage.objects) {
        const Rect area = intersection(damaged, whole_map);
        if (area.w == 0 || area.h == 0) continue;
        const Image patch = paint_with_objects(terrain, sprites, scene, area);
        for (int y = 0; y < patch.height; ++y) {
          std::copy_n(&patch.at(0, y), patch.width, &picture.at((area.x + 1) * 5, (area.y + 1) * 5 + y));
        }
      }
      Scene fresh;
      fresh.follow(level);
      ASSERT_TRUE(picture == paint_with_objects(terrain, sprites, fresh, whole_map)) << seed << ", " << step;
    }
  }
}

TEST(Scene, ItsFloorIsTheLevelsFloor) {
  RandomEditor editor(7);
  Level level{.width = 40, .height = 40};
  Scene scene;
  for (int step = 0; step < 200; ++step) {
    editor.edit(level);
    scene.follow(level);
    const Floor expected(level);
    const Floor floor = scene.floor(whole_map);
    for (int i = 0; i < 48 * 48; ++i) {
      ASSERT_EQ(floor.is_floor({i % 48, i / 48}), expected.is_floor({i % 48, i / 48})) << step;
    }
  }
}

TEST(Scene, AnEditOfALargeLevelDamagesOnlyItsTiles) {
  Level level{.width = 1024, .height = 1024, .tiles = {std::string(1024, '.')}};
  for (int i = 0; i < 5000; ++i)
    level.objects.push_back({.id = std::to_string(i), .place = Rect{i % 1000, i / 1000}});
  Scene scene;
  scene.follow(level);
  level.objects.edit(2500).place = Rect{7, 7};
  level.tiles.edit(0)[600] = '#';
  const Damage damage = scene.follow(level);
  EXPECT_FALSE(damage.everything);
  EXPECT_EQ(damage.objects, (std::vector<Rect>{{500, 2}, {7, 7}}));
  EXPECT_EQ(damage.floor, (std::vector<Rect>{{600, 0}}));

  const Level whole = level;
  level.objects.erase_if([](const Object& object) { return object.id == "3"; });
  EXPECT_EQ(scene.follow(level).objects, (std::vector<Rect>{{3, 0}}));
  EXPECT_EQ(scene.objects_in({7, 7}), (std::vector<AreaIndex::Entry>{{{7, 7}, 2499}}));
  EXPECT_EQ(scene.follow(whole).objects, (std::vector<Rect>{{3, 0}}));
  EXPECT_EQ(scene.objects_named("2500").front(), 2500U);

  level.objects.erase_if([](const Object& object) { return object.id != "0"; });
  EXPECT_TRUE(scene.follow(level).everything);
  EXPECT_EQ(scene.objects_in(level.bounds()).size(), 1U);
}

TEST(Terrain, TheDrawnAreaIsTheFloorAndItsWalls) {
  EXPECT_EQ(drawn_area({.width = 40, .height = 40, .rooms = {{"a", {2, 0, 5, 3}}}}), (Rect{1, -1, 7, 5}));
  EXPECT_EQ(drawn_area({.width = 4, .height = 3}), (Rect{0, 0, 4, 3}));
}

TEST(AreaIndex, FindsEachOverlappingAreaOnce) {
  AreaIndex index;
  index.insert({{-40, -40, 100, 100}, 1});
  index.insert({{-100'000, 3, 200'000, 1}, 2});
  index.insert({{500, 500}, 3});
  EXPECT_EQ(index.find({-64, -64, 128, 128}).size(), 2U);
  EXPECT_EQ(index.find({-1'000'000, -1'000'000, 2'000'000, 2'000'000}).size(), 3U);
  index.erase({{-100'000, 3, 200'000, 1}, 2});
  EXPECT_EQ(index.find({0, 3}), (std::vector<AreaIndex::Entry>{{{-40, -40, 100, 100}, 1}}));
}

}  // namespace
}  // namespace waydown::art
