#include <gmock/gmock.h>

#include <set>

#include "core/level/types/type.hpp"
#include "core/level/types/type_file.hpp"
#include "editor/art/figures.hpp"
#include "editor/art/key_colors.hpp"
#include "editor/art/pixel_painter.hpp"
#include "editor/art/render.hpp"
#include "tests/support/files.hpp"

namespace waydown::art {
namespace {

std::vector<Color> figure_pixels(const Object& object, const Pose& pose) {
  Image image(tile_pixels, tile_pixels, rgb(0x494357));
  PixelPainter painter(image, {});
  Sprites sprites;
  draw_object(painter, sprites, object, box_of({}), pose);
  return image.pixels;
}

std::vector<Color> figure_pixels(const Object& object) { return figure_pixels(object, first_pose(object)); }

Level level_with_sprite(const std::string& sprite) {
  return {.width = 1, .height = 1, .objects = {{.id = "vase", .place = Rect{}, .sprite = sprite}}};
}

TEST(Figures, EveryTypeAndStateHasAPictureOfItsOwn) {
  std::set<std::vector<Color>> seen = {figure_pixels({.sprite = "missing"})};
  const auto expect_new = [&](const Object& object, std::string_view variable = {}, bool ghost = false) {
    VariableValues values = first_values(object);
    if (!variable.empty()) values.at(object.type->variable_index(variable)) = 1;
    Pose pose = pose_of(object, values);
    pose.ghost = ghost;
    EXPECT_TRUE(seen.insert(figure_pixels(object, pose)).second) << object.type->name << " " << object.sprite;
  };
  const auto a = [](const char* type) { return Object{.type = type}; };
  for (const TypeRef& type : builtin_types()) {
    expect_new({.type = type});
    expect_new({.type = type}, "hidden");
    expect_new({.type = type}, {}, true);
    for (const Case& sprite : type->look.sprites)
      EXPECT_NE(find_builtin_sprite(sprite.text), nullptr) << sprite.text;
  }
  expect_new(a("door"), "is_open");
  expect_new(a("chest"), "opened");
  expect_new(a("button"), "spent");
  expect_new(a("announcer"), "spent");
  expect_new(a("plate"), "down");
  for (const char* type : {"door", "chest", "waydown", "gap", "monster"})
    expect_new(a(type).with("key", "red"));
  for (const char* way : {"U", "L", "R"}) expect_new(a("ledge").with("way", way));
  expect_new(a("door").with("key", "red"), "is_open");
  expect_new(a("button").with("mode", "repeat"));
  expect_new(a("button").with("mode", "toggle"));
  expect_new(a("button").with("mode", "toggle"), "pulled");
  expect_new(a("key").with("kept", 1));
  expect_new(a("counter").with("count", 5));
  expect_new(a("counter").with("count", 5), "tally");
  expect_new(a("monster").with("strategy", "patrol"));
  expect_new(a("monster").with("strategy", "chase"));
  for (const std::string_view name : decor_sprite_names()) {
    if (name != "barrel" && name != "crate") expect_new({.sprite = std::string(name)});
  }
  for (const char* name : {"cracked-floor", "hole", "hole-filled", "conveyor-up", "conveyor-down",
                           "conveyor-left", "conveyor-right", "shop", "trader"}) {
    expect_new({.sprite = name});
  }
}

TEST(Figures, AUsersTypeHasItsOwnTokenOrThePngBesideItsFile) {
  const test::TempFolder folder;
  std::filesystem::create_directory(folder.path() / "kit");
  ASSERT_TRUE(save_png(folder.path() / "kit" / "urn.png", Image(4, 4, rgb(0x123456))));
  TypeSet types;
  ASSERT_TRUE(parse_types(R"({"format": "waydown-types", "version": 1, "types": [{"name": "bell"},
      {"name": "belt"}, {"name": "ключ"}, {"name": "urn", "sprite": "urn.png"}, {"name": "pot", "sprite": "pot.png"}]})",
                          to_utf8(folder.path() / "kit" / "my.types.json"), types));
  std::set<std::vector<Color>> seen;
  Level level;
  for (const TypeRef& type : types.own) {
    EXPECT_TRUE(seen.insert(figure_pixels({.type = type})).second) << type->name;
    level.objects.push_back({.type = type});
  }
  EXPECT_EQ(figure_pixels({.type = *types.find("urn")}).front(), rgb(0x123456));
  const std::vector<Problem> problems = sprite_problems(level, folder.path());
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_THAT(problems[0].message, testing::HasSubstr("'pot.png' of the type 'pot'"));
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
