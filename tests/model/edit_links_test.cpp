#include <thread>

#include "editor/model/edit/live_problems.hpp"
#include "editor/model/edit/names.hpp"
#include "tests/model/editing.hpp"

namespace waydown::editor {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Editing, OneDragMakesTheTopicAndASensibleAction) {
  build_two_rooms();
  EXPECT_EQ(object("button-1").publishes, "button-1.pressed");
  EXPECT_THAT(object("door-1").on, ElementsAre(Reaction{"button-1.pressed", "open"}));

  put("key", {13, 3});
  connect("button-1", "key-1");
  EXPECT_TRUE(object("key-1").hidden);
  EXPECT_THAT(object("key-1").on, ElementsAre(Reaction{"button-1.pressed", "show", true}));
  connect("key-1", "waydown-1");
  EXPECT_EQ(object("waydown-1").text("key"), object("key-1").text("color"));
  put_lesson({5, 3});
  drag(Tool::wire, {{5, 3}, tile("button-1")});
  EXPECT_EQ(object("button-1").taught_by, "announcer-1");
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Editing, TheSelectedObjectsPortStartsAWire) {
  build_two_rooms();
  put("treasure", {13, 3});
  drag(Tool::select, {{3, 5}});
  drag_points({{4, 5}, {13.5F, 3.5F}});
  EXPECT_EQ(object("treasure-1").on.size(), 1U);
}

TEST_F(Editing, ACounterWaitsForAllItsWires) {
  build_two_rooms();
  put("counter", {5, 3});
  put("button", {5, 5});
  connect("button-1", "counter-1");
  connect("button-2", "counter-1");
  connect("button-2", "counter-1");
  EXPECT_EQ(object("counter-1").number("count"), 2);
  EXPECT_EQ(object("counter-1").on.size(), 2U);
}

TEST_F(Editing, ALeverWorksADoorBothWays) {
  build_two_rooms();
  put("button", {5, 5});
  change("button-2", [](Object& lever) { lever.set("mode", "toggle"); });
  connect("button-2", "door-1");
  EXPECT_EQ(links_from(editor.index(), part("button-2"), 9).size(), 2U);
  EXPECT_EQ(object("button-2").text("publishes_up"), "button-2.released");
}

TEST_F(Editing, AFreshWireCanChangeItsEffectInTheSameStep) {
  build_two_rooms();
  put("key", {13, 3});
  const Level unwired = level();
  connect("button-1", "key-1");
  editor.change_fresh_wire({.name = "hide", .from = "publishes"});
  EXPECT_FALSE(object("key-1").hidden);
  EXPECT_THAT(object("key-1").on, ElementsAre(Reaction{"button-1.pressed", "hide"}));
  document().undo();
  EXPECT_EQ(level(), unwired);
  EXPECT_FALSE(editor.fresh_wire());
}

TEST_F(Editing, UnwiringRemovesATopicThatNothingHears) {
  build_two_rooms();
  const std::vector<Link> links = links_to(editor.index(), part("door-1"), 9);
  ASSERT_EQ(links, links_from(editor.index(), part("button-1"), 9));
  open(unwire(editor.index(), links.at(0)));
  EXPECT_EQ(object("button-1").publishes, "");
  EXPECT_THAT(object("door-1").on, IsEmpty());
}

TEST_F(Editing, RenamingUpdatesEveryUse) {
  build_two_rooms();
  put_lesson({5, 3});
  connect("announcer-1", "button-1");
  open(rename_id(editor.index(), part("room-1"), "hall"));
  open(rename_id(editor.index(), part("announcer-1"), "hint"));
  open(rename_id(editor.index(), part("button-1"), "game"));
  EXPECT_EQ(object("game").taught_by, "hint");
  EXPECT_EQ(object("door-1").on[0].topic, "the-game.pressed");
  open(set_published_topic(editor.index(), part("game"), "publishes", "gate"));
  EXPECT_EQ(object("door-1").on[0].topic, "gate");
  EXPECT_THAT(problems(), IsEmpty());
  EXPECT_NE(id_objection(editor.index(), part("hint"), "hall"), "");
  EXPECT_NE(id_objection(editor.index(), part("hint"), " "), "");
}

TEST_F(Editing, ALockFollowsTheColourOfItsOnlyKey) {
  build_two_rooms();
  put("key", {13, 3});
  connect("key-1", "waydown-1");
  editor.select({"key-1"});
  recolor_selected_keys(editor, "color", "teal");
  EXPECT_EQ(object("waydown-1").text("key"), "teal");
  duplicate_selection(editor);
  recolor_selected_keys(editor, "color", "pink");
  EXPECT_EQ(object("waydown-1").text("key"), "teal");
}

TEST_F(Editing, TopicsComplete) {
  build_two_rooms();
  EXPECT_THAT(complete_topic(editor.index(), "PRESS", TopicUse::hear, 9), ElementsAre("button-1.pressed"));
  EXPECT_THAT(complete_topic(editor.index(), "game.t", TopicUse::hear, 9), ElementsAre("game.tick"));
  EXPECT_THAT(complete_topic(editor.index(), "game", TopicUse::publish, 9), IsEmpty());
}

TEST_F(Editing, TypingIsOneStepAndIsAlwaysCommitted) {
  build_two_rooms();
  editor.select({"button-1", "door-1"});
  for (const char* typed : {"G", "Go", "Gong"}) {
    edit_selected_objects(editor, "Change name", [&](Object& each) { each.name = typed; });
    EXPECT_FALSE(document().previewing());
  }
  EXPECT_EQ(object("door-1").name, "Gong");
  document().undo();
  EXPECT_EQ(object("button-1").name, "");
  EXPECT_EQ(document().undo_label(), "Wire");
}

TEST_F(Editing, DeletingLeavesNoDanglingLink) {
  build_two_rooms();
  put("key", {13, 3});
  put_lesson({5, 3});
  connect("key-1", "waydown-1");
  connect("announcer-1", "key-1");
  for (const char* id : {"button-1", "door-1", "key-1", "announcer-1"}) {
    editor.select({id});
    delete_selection(editor);
    EXPECT_FALSE(has(id));
    EXPECT_THAT(problems(), IsEmpty()) << id;
    document().undo();
  }
  editor.select({"room-2"});
  delete_selection(editor);
  EXPECT_FALSE(has("hallway-1") || has("door-1") || has("waydown-1"));
  EXPECT_EQ(object("button-1").publishes, "");
}

TEST_F(Editing, LinksInsideACopyGoToTheCopiesAndOthersStay) {
  build_two_rooms();
  put("announcer", {5, 3});
  put("key", {5, 5});
  connect("announcer-1", "button-1");
  connect("button-1", "key-1");
  connect("key-1", "button-1");
  editor.select({"button-1", "key-1"});
  paste_text(editor, copy_selection(editor), Tile{14, 3});
  EXPECT_THAT(document().selection(), ElementsAre("button-2", "key-2"));
  EXPECT_EQ(object("button-2").publishes, "button-2.pressed");
  EXPECT_EQ(object("key-2").on[0].topic, "button-2.pressed");
  EXPECT_EQ(object("button-2").on[0].topic, "key-2.taken");
  EXPECT_EQ(object("button-2").taught_by, "announcer-1");
  EXPECT_EQ(links_to(editor.index(), part("door-1"), 9).size(), 2U);
  EXPECT_EQ(links_to(editor.index(), part("key-1"), 9).size(), 1U);
}

TEST_F(Editing, EverythingPastedIntoAnEmptyLevelIsTheSameLevel) {
  build_two_rooms();
  put("announcer", {5, 3});
  editor.choice.paint = Paint::wall;
  drag(Tool::brush, {{2, 2}});
  const Level original = level();
  editor.select({"room-1", "room-2"});
  const std::string text = copy_selection(editor);
  open({.width = 40, .height = 24});
  paste_text(editor, text, std::nullopt);
  EXPECT_EQ(level(), original);

  select_all(editor);
  duplicate_selection(editor);
  EXPECT_EQ(level().rooms.size(), 4U);
  EXPECT_THAT(validation_errors(level()), IsEmpty());
}

TEST_F(Editing, CutAndPasteKeepsLinks) {
  build_two_rooms();
  editor.select({"button-1"});
  paste_text(editor, cut_selection(editor), Tile{5, 3});
  EXPECT_EQ(tile("button-1"), (Tile{5, 3}));
  EXPECT_EQ(links_to(editor.index(), part("door-1"), 9).size(), 1U);
}

TEST_F(Editing, ARingIsPastedOntoTheRoomPointedAt) {
  build_two_rooms();
  put("announcer", {5, 3});
  paste_text(editor, copy_selection(editor), Tile{14, 4});
  EXPECT_EQ(object("announcer-2").ring, "room-2");
}

TEST_F(Editing, PastingOtherTextSaysSo) {
  paste_text(editor, "hello", std::nullopt);
  EXPECT_FALSE(document().can_undo());
  EXPECT_EQ(workspace.notices.size(), 1U);
}

TEST_F(Editing, ProblemsAreNeverStaleAndAFixIsOneStep) {
  for (const int side : {40, 600}) {
    open({.width = side, .height = side});
    build_two_rooms();
    LiveProblems live;
    const auto settled = [&] {
      for (live.update(document()); live.checking(); live.update(document())) {
        EXPECT_TRUE(live.all().empty());
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      return live.all().size();
    };
    change("door-1", [](Object& door) { door.on[0].topic = "button-1.presed"; });
    const std::size_t found = settled();
    ASSERT_GT(found, 0U);
    live.fix(editor, 0);
    const Level fixed = level();
    live.fix(editor, found - 1);
    EXPECT_EQ(level(), fixed);
    EXPECT_EQ(settled(), 0U);
    document().undo();
    EXPECT_EQ(settled(), found);
  }
}

}  // namespace waydown::editor
