#include <gmock/gmock.h>

#include <set>

#include "core/level/vocabulary.hpp"
#include "editor/art/figures.hpp"
#include "editor/art/key_colors.hpp"
#include "editor/art/pixel_painter.hpp"
#include "editor/art/render.hpp"
#include "tests/support/files.hpp"

namespace waydown::art {
namespace {

std::vector<Color> figure_pixels(const Object& object, const Pose& pose = {}) {
  Image image(tile_pixels, tile_pixels, rgb(0x494357));
  PixelPainter painter(image, {});
  Sprites sprites;
  draw_object(painter, sprites, object, box_of({}), pose);
  return image.pixels;
}

Level level_with_sprite(const std::string& sprite) {
  return {.width = 1, .height = 1, .objects = {{.id = "vase", .place = Rect{}, .sprite = sprite}}};
}

TEST(Figures, EveryTypeAndStateHasAPictureOfItsOwn) {
  std::set<std::vector<Color>> seen = {figure_pixels({.sprite = "missing"})};
  const auto expect_new = [&](const Object& object, const Pose& pose = {}) {
    EXPECT_TRUE(seen.insert(figure_pixels(object, pose)).second)
        << name_of(object.type) << " " << object.sprite;
  };
  for (std::size_t type = 0; type < type_names.size(); ++type) {
    for (const Pose pose : {Pose{}, Pose{.hidden = true}, Pose{.ghost = true}}) {
      expect_new({.type = static_cast<ObjectType>(type)}, pose);
    }
  }
  for (const ObjectType type :
       {ObjectType::door, ObjectType::chest, ObjectType::button, ObjectType::announcer}) {
    expect_new({.type = type}, {.used = true});
  }
  for (const ObjectType type : {ObjectType::door, ObjectType::chest, ObjectType::waydown}) {
    expect_new({.type = type, .key = "red"});
  }
  expect_new({.type = ObjectType::door, .key = "red"}, {.used = true});
  expect_new({.type = ObjectType::button, .mode = ButtonMode::repeat});
  expect_new({.type = ObjectType::button, .mode = ButtonMode::toggle});
  expect_new({.type = ObjectType::button, .mode = ButtonMode::toggle}, {.used = true});
  expect_new({.type = ObjectType::key, .kept = true});
  expect_new({.type = ObjectType::counter, .count = 5});
  expect_new({.type = ObjectType::counter, .count = 5}, {.tally = 2});
  expect_new({.type = ObjectType::monster, .strategy = Strategy::patrol});
  expect_new({.type = ObjectType::monster, .strategy = Strategy::chase});
  for (const std::string_view name : decor_sprite_names()) {
    if (name != "barrel") expect_new({.sprite = std::string(name)});
  }
}

TEST(Figures, KeyColoursDifferInShapeAsWellAsShade) {
  std::vector<std::string_view> names(key_color_names().begin(), key_color_names().end());
  names.insert(names.end(), {"crimson", "cream", "Red", "красный", "#102030", "1", "2", "3"});
  Sprites sprites;
  std::set<std::vector<Color>> shapes;
  for (const std::string_view name : names) {
    Image image(5, 5, rgb(0));
    PixelPainter(image, {}).sprite(sprites.emblem(name), box_of({}), white);
    EXPECT_TRUE(shapes.insert(image.pixels).second) << name;
  }
  EXPECT_EQ(key_color("#102030"), rgb(0x102030));
}

TEST(Sprites, TheUsersPngIsDrawnAndFollowedOnDisk) {
  const test::TempFolder folder;
  const Level level = level_with_sprite("vase.png");
  Sprites sprites(folder.path());
  EXPECT_EQ(sprites.named("vase.png").area, builtin_sprite("missing").area);
  EXPECT_FALSE(sprites.refresh());

  ASSERT_TRUE(save_png(folder / "vase.png", Image(300, 300, rgb(0x123456))));
  EXPECT_TRUE(sprites.refresh());
  EXPECT_EQ(sprites.named("vase.png").sheet->at(0, 0), rgb(0x123456));
  EXPECT_EQ(render(level, {.sprite_folder = folder.path()}), Image(32, 32, rgb(0x123456)));
  EXPECT_TRUE(sprite_problems(level, folder.path()).empty());
}

TEST(Sprites, OneThatCannotBeReadIsAPlaceholderAndAProblem) {
  const test::TempFolder folder;
  folder.write("text.png", "not a picture");
  folder.write("cut.png", "\x89PNG\r\n\x1a\n");
  ASSERT_TRUE(save_png(folder / "wide.png", Image(5000, 1)));
  for (const auto& [name, cause] :
       {std::pair("gone.png", "No such file"), std::pair("text.png", "not a PNG"),
        std::pair("cut.png", "damaged"), std::pair("wide.png", "over the limit")}) {
    const std::vector<Problem> problems = sprite_problems(level_with_sprite(name), folder.path());
    ASSERT_EQ(problems.size(), 1U) << name;
    EXPECT_EQ(problems[0].object, "vase");
    EXPECT_THAT(problems[0].message, testing::AllOf(testing::HasSubstr(name), testing::HasSubstr(cause)));
    EXPECT_EQ(render(level_with_sprite(name), {.sprite_folder = folder.path()}),
              render(level_with_sprite("missing"), {}));
  }
}

TEST(Sprites, AMistypedBuiltInNameHasAQuickFix) {
  Level level = level_with_sprite("barel");
  sprite_problems(level, {}).at(0).fix->apply(level);
  EXPECT_EQ(level.objects[0].sprite, "barrel");
}

TEST(Render, DrawsTheVisiblePartOfWiresToFarOutsideTheLevel) {
  for (const int listeners : {1, 100}) {
    Level level{.width = 4, .height = 1, .objects = {{.id = "a", .place = Rect{}, .publishes = "t"}}};
    for (int i = 0; i < listeners; ++i) level.objects.push_back({.place = Rect{1'000'000, 0}, .on = {{"t"}}});
    EXPECT_NE(render(level, {.tile_size = 128}).at(400, 64),
              render(level, {.tile_size = 128, .wires = false}).at(400, 64));
  }
}

TEST(Thumbnail, KeepsTheLevelsProportionsAndShowsItsFloor) {
  for (const int side : {20, 2000}) {
    const Image image =
        thumbnail({.width = side, .height = side / 2, .rooms = {{"a", {0, 0, side / 2, side / 2}}}}, 60, 60);
    EXPECT_EQ(image.width, 60);
    EXPECT_EQ(image.height, 30);
    EXPECT_GT(image.at(10, 15) & 0xFF, (image.at(50, 15) & 0xFF) + 30);
  }
  EXPECT_EQ(thumbnail({.width = 8000, .height = 1}, 60, 60).height, 1);
  EXPECT_GE(thumbnail({}, 60, 60).width, 1);
}

}  // namespace
}  // namespace waydown::art
