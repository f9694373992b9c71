#include "core/level/layout.hpp"
#include "core/level/level_file.hpp"
#include "editor/model/edit/arranging.hpp"
#include "tests/model/editing.hpp"

namespace waydown::editor {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Editing, ASoundLevelNeedsNoTyping) {
  build_two_rooms();
  EXPECT_THAT(problems(), IsEmpty());
  EXPECT_EQ(tile("start"), (Tile{4, 4}));
  EXPECT_EQ(area("room-2"), (Rect{12, 2, 5, 5}));
}

TEST_F(Editing, AGestureIsOneStepThatRestoresTheSelection) {
  build_two_rooms();
  const Level before = level();
  drag(Tool::select, {{3, 3}, {3, 5}, {4, 9}});
  EXPECT_EQ(document().undo_label(), "Move room");
  editor.select({"door-1"});
  document().undo();
  EXPECT_EQ(level(), before);
  EXPECT_THAT(document().selection(), ElementsAre("room-1"));
}

TEST_F(Editing, CancelAndUndoEachEndAGesture) {
  for (const bool by_undo : {false, true}) {
    editor.use(Tool::room);
    editor.press({{2, 2}});
    editor.drag({{6, 6}});
    EXPECT_EQ(level().rooms.size(), 1U);
    by_undo ? document().undo() : editor.cancel();
    editor.release({{7, 7}});
    EXPECT_TRUE(level().rooms.empty());
    EXPECT_FALSE(document().can_undo());
  }
}

TEST_F(Editing, ATremblingClickMovesNothing) {
  build_two_rooms();
  drag_points({{3.95F, 5.5F}, {4.05F, 5.5F}});
  EXPECT_EQ(tile("button-1"), (Tile{3, 5}));
  EXPECT_THAT(document().selection(), ElementsAre("button-1"));
}

TEST_F(Editing, ARoomMovesWithContentsRingAndPaint) {
  build_two_rooms();
  put("announcer", {14, 4});
  editor.choice.paint = Paint::wall;
  drag(Tool::brush, {{13, 3}});
  drag(Tool::select, {{15, 3}, {20, 13}});
  EXPECT_EQ(area("announcer-1"), (Rect{17, 12, 5, 5}));
  EXPECT_EQ(tile("waydown-1"), (Tile{20, 15}));
  EXPECT_EQ(paint_at(level(), {18, 13}), '#');
  EXPECT_EQ(paint_at(level(), {13, 3}), ' ');
}

TEST_F(Editing, ARoomDroppedOnAnotherLeavesWithItsOwnObjects) {
  build_two_rooms();
  drag(Tool::select, {{2, 2}, {12, 3}});
  ASSERT_TRUE(area("room-1").contains(tile("waydown-1")) && area("room-2").contains(tile("button-1")));
  nudge_selection(editor, {0, 10});
  EXPECT_EQ(tile("button-1"), (Tile{13, 16}));
  EXPECT_EQ(tile("waydown-1"), (Tile{15, 5}));

  document().undo();
  editor.select({"room-2"});
  delete_selection(editor);
  EXPECT_TRUE(has("button-1"));
  EXPECT_FALSE(has("waydown-1"));
}

TEST_F(Editing, AnObjectInTwoRoomsOfAFileMovesOnlyWithBoth) {
  open({.width = 40,
        .height = 24,
        .rooms = {{"a", {2, 2, 5, 5}}, {"b", {5, 2, 5, 5}}},
        .objects = {{.id = "own", .place = Rect{2, 2}}, {.id = "shared", .place = Rect{5, 2}}}});
  editor.select({"a", "b"});
  nudge_selection(editor, {0, 1});
  EXPECT_EQ(tile("shared"), (Tile{5, 3}));
  editor.select({"a"});
  nudge_selection(editor, {0, 10});
  EXPECT_EQ(tile("own"), (Tile{2, 13}));
  EXPECT_EQ(tile("shared"), (Tile{5, 3}));
}

TEST_F(Editing, ADoorStaysOnItsHallwayWhereverARoomGoes) {
  build_two_rooms();
  for (int x = -1; x < 30; x += 2) {
    for (int y = 8; y < 20; y += 3) {
      drag(Tool::select, {{3, 3}, {x + 3, y + 3}});
      EXPECT_THAT(objects_on_hallway(editor.index(), 0), ElementsAre(part("door-1"))) << x << "," << y;
      document().undo();
    }
  }
}

TEST_F(Editing, DoorwaysStayDoorwaysAndThingsKeepTheirOrder) {
  build_two_rooms();
  put("key", {8, 4});
  put("door", {11, 4});
  drag(Tool::select, {{13, 3}, {23, 3}});
  EXPECT_EQ(tile("door-2"), (Tile{21, 4}));
  EXPECT_EQ(tile("door-1"), (Tile{9, 4}));
  drag(Tool::select, {{23, 3}, {11, 3}});
  EXPECT_THAT((std::vector{tile("key-1").x, tile("door-1").x, tile("door-2").x}), ElementsAre(7, 8, 9));
}

TEST_F(Editing, PullingAHallwayAddsAWaypointAndAClickRemovesIt) {
  build_two_rooms();
  drag(Tool::select, {{8, 4}, {8, 10}});
  EXPECT_THAT(level().hallways[0].via, ElementsAre(Tile{8, 10}));
  EXPECT_TRUE(is_floor(tile("door-1")));
  drag(Tool::select, {{8, 10}});
  EXPECT_THAT(level().hallways[0].via, IsEmpty());
  EXPECT_EQ(tile("door-1").y, 4);
}

TEST_F(Editing, ShrinkingARoomKeepsItsContentsInsideAndApart) {
  build_two_rooms();
  put("key", {16, 5});
  drag(Tool::select, {{13, 3}});
  drag_points({{17, 3.2F}, {15, 3.2F}});
  EXPECT_EQ(area("room-2"), (Rect{12, 2, 3, 5}));
  EXPECT_TRUE(area("room-2").contains(tile("key-1")));
  EXPECT_TRUE(area("room-2").contains(tile("waydown-1")));
  EXPECT_NE(tile("key-1"), tile("waydown-1"));
}

TEST_F(Editing, AHallwayBendsAroundAThirdRoom) {
  drag(Tool::room, {{2, 2}, {6, 6}});
  drag(Tool::room, {{12, 2}, {16, 6}});
  drag(Tool::room, {{12, 12}, {16, 16}});
  drag(Tool::hallway, {{3, 3}, {13, 13}});
  EXPECT_EQ(level().hallways[0].bend, Bend::vertical);
  drag(Tool::hallway, {{13, 13}, {3, 3}});
  EXPECT_EQ(level().hallways.size(), 1U);
}

TEST_F(Editing, AHallwayIntoTheOpenEndsInANewRoom) {
  drag(Tool::room, {{2, 2}, {6, 6}});
  drag(Tool::hallway, {{3, 3}, {14, 4}});
  EXPECT_EQ(area("room-2"), (Rect{12, 2, 5, 5}));
  EXPECT_EQ(level().hallways[0].to, "room-2");
}

TEST_F(Editing, TheLevelGrowsInAnyDirection) {
  build_two_rooms();
  drag(Tool::room, {{38, 22}, {44, 26}});
  EXPECT_EQ(level().bounds(), (Rect{0, 0, 46, 28}));
  editor.choice.paint = Paint::wall;
  drag(Tool::brush, {{2, 2}});
  drag(Tool::select, {{3, 3}, {-3, 3}});
  EXPECT_EQ(editor.shift(), (Tile{5, 0}));
  EXPECT_EQ(area("room-1"), (Rect{1, 2, 5, 5}));
  EXPECT_EQ(paint_at(level(), {1, 2}), '#');
  EXPECT_EQ(tile("waydown-1"), (Tile{20, 5}));
  document().undo();
  EXPECT_EQ(editor.shift(), Tile{});

  editor.choice.paint = Paint::floor;
  drag(Tool::brush, {{20, 1}, {20, -3}});
  EXPECT_EQ(editor.shift(), (Tile{0, 4}));
  for (int y = 1; y <= 5; ++y) EXPECT_TRUE(is_floor({20, y})) << y;
}

TEST_F(Editing, TheLevelDoesNotGrowPastTheLimit) {
  drag(Tool::room, {{9000, 2}, {9004, 6}});
  EXPECT_FALSE(document().can_undo());
  EXPECT_EQ(workspace.notices.size(), 1U);
}

TEST_F(Editing, FittingTheLevelLeavesOneWall) {
  build_two_rooms();
  drag(Tool::brush, {{17, 4}, {18, 4}});
  fit_level_to_contents(editor);
  EXPECT_EQ(level().bounds(), (Rect{0, 0, 19, 7}));
  EXPECT_TRUE(is_floor({17, 3}));
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Editing, TileToolsStoreOnlyWhatChangesTheFloor) {
  build_two_rooms();
  const std::string unpainted = level_text(level());
  drag(Tool::line, {{4, 4}, {4, 8}});
  EXPECT_THAT(level().tiles, ElementsAre("", "", "", "", "", "", "", "    .", "    ."));
  drag(Tool::eraser, {{4, 8}, {4, 2}});
  EXPECT_EQ(level_text(level()), unpainted);

  drag(Tool::rectangle, {{20, 10}, {22, 11}});
  EXPECT_TRUE(is_floor({22, 11}));
  editor.choice.paint = Paint::wall;
  drag(Tool::fill, {{21, 10}});
  EXPECT_EQ(level_text(level()), unpainted);
}

TEST_F(Editing, AFastStrokeLeavesNoGapAndNoDiagonal) {
  const std::vector<Tile> line = line_between({1, 9}, {8, 4});
  ASSERT_EQ(line.size(), 13U);
  drag(Tool::brush, {{1, 9}, {8, 4}});
  for (const Tile at : line) EXPECT_TRUE(is_floor(at));
}

TEST_F(Editing, BoxAndShiftSelect) {
  build_two_rooms();
  drag(Tool::select, {{0, 0}, {9, 8}});
  EXPECT_THAT(document().selection(), ElementsAre("room-1", "start", "button-1", "door-1"));
  drag(Tool::select, {{9, 4}}, true);
  drag(Tool::select, {{15, 5}}, true);
  EXPECT_THAT(document().selection(), ElementsAre("room-1", "start", "button-1", "waydown-1"));
  drag(Tool::select, {{30, 20}});
  EXPECT_THAT(document().selection(), IsEmpty());
}

TEST_F(Editing, AnAlcoveGoesWithItsRoomButAPassageStays) {
  build_two_rooms();
  drag(Tool::line, {{4, 7}, {4, 8}});
  put("treasure", {4, 8});
  drag(Tool::line, {{7, 2}, {11, 2}});
  drag(Tool::select, {{3, 3}, {3, 13}});
  EXPECT_EQ(tile("treasure-1"), (Tile{4, 18}));
  EXPECT_EQ(paint_at(level(), {4, 18}), '.');
  EXPECT_EQ(paint_at(level(), {4, 8}), ' ');
  EXPECT_EQ(paint_at(level(), {7, 2}), '.');
}

TEST_F(Editing, PaintedTilesAreSelectedMovedCopiedAndDeleted) {
  drag(Tool::rectangle, {{2, 2}, {4, 3}});
  put("key", {4, 3});
  drag(Tool::select, {{0, 0}, {8, 8}});
  drag(Tool::select, {{2, 2}, {12, 2}});
  EXPECT_EQ(tile("key-1"), (Tile{14, 3}));
  EXPECT_TRUE(is_floor({14, 3}));
  EXPECT_FALSE(is_floor({4, 3}));
  paste_text(editor, copy_selection(editor), Tile{13, 13});
  nudge_selection(editor, {-14, 0});
  EXPECT_EQ(tile("key-2"), (Tile{3, 13}));
  EXPECT_TRUE(is_floor({1, 12}));
  delete_selection(editor);
  EXPECT_EQ(level().tiles.size(), 4U);
  EXPECT_TRUE(is_floor(tile("key-1")));
}

TEST_F(Editing, TheSelectedRoomWinsWhereRoomsOverlap) {
  drag(Tool::room, {{2, 2}, {8, 8}});
  drag(Tool::room, {{12, 2}, {16, 6}});
  drag(Tool::select, {{3, 3}, {13, 3}});
  drag(Tool::select, {{13, 3}, {3, 3}});
  EXPECT_EQ(tile("room-1"), (Tile{2, 2}));
}

TEST_F(Editing, RemovingARoomSaysWhatElseWent) {
  build_two_rooms();
  editor.select({"room-2"});
  delete_selection(editor);
  EXPECT_EQ(workspace.notices.back().text,
            "Also removed: 1 hallway, 1 object on a hallway, 1 other object's link.");
}

TEST_F(Editing, ClicksGoDownThroughAStack) {
  build_two_rooms();
  put("key", {3, 5});
  drag(Tool::select, {{3, 5}});
  EXPECT_THAT(document().selection(), ElementsAre("button-1"));
  drag(Tool::select, {{3, 5}});
  EXPECT_THAT(document().selection(), ElementsAre("key-1"));
}

TEST_F(Editing, AHeldArrowIsOneStep) {
  build_two_rooms();
  editor.select({"button-1"});
  for (int total = 1; total <= 3; ++total) nudge_selection(editor, {total, 0});
  editor.settle();
  nudge_selection(editor, {0, 1});
  EXPECT_EQ(tile("button-1"), (Tile{6, 6}));
  document().undo();
  document().undo();
  EXPECT_EQ(tile("button-1"), (Tile{3, 5}));
}

TEST_F(Editing, PatrolRoutesRepeatWithoutDrifting) {
  build_two_rooms();
  put("monster", {13, 3});
  drag(Tool::route, {{13, 3}, {16, 3}, {15, 3}});
  EXPECT_EQ(object("monster-1").text("route"), "RRLL");
  EXPECT_EQ(object("monster-1").text("strategy"), "patrol");
  drag(Tool::route, {{13, 3}, {14, 3}, {14, 4}, {13, 4}, {13, 3}});
  EXPECT_EQ(object("monster-1").text("route"), "RDLU");
}

TEST_F(Editing, PlacingTwiceDoesNotDouble) {
  build_two_rooms();
  put("announcer", {3, 3});
  const std::size_t count = level().objects.size();
  put("announcer", {5, 5});
  put("button", {3, 5});
  put("start", {13, 3});
  EXPECT_EQ(level().objects.size(), count);
  EXPECT_EQ(tile("start"), (Tile{13, 3}));
}

TEST_F(Editing, AnyTypeChangesIntoAnyOtherWithoutAnError) {
  build_two_rooms();
  put("trigger", {13, 3});
  connect("button-1", "trigger-1");
  change("trigger-1", [](Object& trigger) { trigger.ring = "room-2"; });
  for (const TypeRef& type : builtin_types()) {
    // A second start is an error, and so are stairs that lead nowhere.
    if (type->starts || type->name == "stairs") continue;
    editor.select({"trigger-1"});
    change_selected_type(editor, type);
    EXPECT_THAT(validation_errors(level()), IsEmpty()) << type->name;
    EXPECT_EQ(parse_level(level_text(level()))->level, level()) << type->name;
  }
}

TEST_F(Editing, GeneratedLevelsAreSoundAndFollowTheSeed) {
  for (int seed = 0; seed < 60; ++seed) {
    const GeneratorOptions options{
        .seed = seed, .rooms = 2 + seed, .largest_room = 3 + seed % 9, .loops = seed % 4};
    open(generate_level(options));
    EXPECT_EQ(level(), generate_level(options));
    EXPECT_EQ(level().rooms.size(), 2U + seed);
    EXPECT_GE(level().hallways.size(), level().rooms.size() - (seed < 2 || seed % 4 == 0 ? 1 : 0)) << seed;
    EXPECT_THAT(problems(), IsEmpty()) << seed;
  }
  EXPECT_NE(generate_level({.seed = 1}), generate_level({.seed = 2}));
}

}  // namespace waydown::editor
