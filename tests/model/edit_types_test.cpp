#include "core/play/game.hpp"
#include "editor/model/edit/names.hpp"
#include "editor/model/edit/soft_wrap.hpp"
#include "tests/model/editing.hpp"

namespace waydown::editor {

using testing::ElementsAre;
using testing::IsEmpty;

class KillRoom : public Editing {
 protected:
  KillRoom() {
    build_two_rooms();
    remove("button-1");
    put("monster", {5, 4});
  }
  void remove(const std::string& id) {
    editor.select({id});
    delete_selection(editor);
  }
  void paste_monster(Tile at) {
    editor.select({"monster-1"});
    paste_text(editor, copy_selection(editor), at);
  }
  int count() { return object("counter-1").number("count"); }
  Tile after_playing(std::string_view moves) {
    play::Game game = play::Game::start({.levels = {level()}}).value();
    game.play(moves);
    return game.outcome().player;
  }
};

TEST_F(KillRoom, OneMonsterOpensTheDoorByItsDefeat) {
  connect("monster-1", "door-1");
  EXPECT_EQ(object("monster-1").number("health"), 1);
  EXPECT_THAT(object("door-1").on, ElementsAre(Reaction{"monster-1.defeated", "open"}));
  editor.change_fresh_wire({.name = "open", .from = "publishes"});
  EXPECT_EQ(object("monster-1").number("health"), 0);
  EXPECT_THAT(object("door-1").on, ElementsAre(Reaction{"monster-1.bumped", "open"}));
}

TEST_F(KillRoom, SeveralMonstersGetOneCounter) {
  put("monster", {4, 3});
  put("monster", {3, 4});
  for (const char* id : {"monster-1", "monster-2", "monster-3", "monster-1"}) connect(id, "door-1");
  EXPECT_EQ(count(), 3);
  EXPECT_FALSE(has("counter-2"));
  EXPECT_THAT(object("door-1").on, ElementsAre(Reaction{"counter-1.reached", "open"}));
  EXPECT_THAT(problems(), IsEmpty());
  EXPECT_EQ(after_playing("URRRRRR"), (Tile{8, 4}));
  EXPECT_EQ(after_playing("ULRRRRRR"), (Tile{9, 4}));
}

TEST_F(KillRoom, APastedMonsterMustBeDefeatedToo) {
  connect("monster-1", "door-1");
  paste_monster({4, 3});
  paste_monster({3, 4});
  EXPECT_EQ(count(), 3);
  EXPECT_EQ(after_playing("URRRRRR"), (Tile{8, 4}));
  EXPECT_EQ(after_playing("ULRRRRRR"), (Tile{9, 4}));
}

TEST_F(KillRoom, ACountFollowsPasteDeleteCutAndUnwiring) {
  put("counter", {9, 2});
  connect("monster-1", "counter-1");
  paste_monster({4, 3});
  paste_monster({3, 4});
  EXPECT_EQ(count(), 3);
  remove("monster-2");
  EXPECT_EQ(count(), 2);
  editor.select({"monster-3"});
  const std::string cut = cut_selection(editor);
  EXPECT_EQ(count(), 1);
  paste_text(editor, cut, Tile{3, 3});
  EXPECT_EQ(count(), 2);
  put("button", {5, 5});
  connect("button-1", "counter-1");
  EXPECT_EQ(count(), 3);
  editor.apply("Unwire", [&](const LevelIndex& index) {
    return Edit{unwire(index, links_from(index, *index.find("button-1"), 1).at(0))};
  });
  EXPECT_EQ(count(), 2);
}

TEST_F(KillRoom, ACountThatTheDesignerSetStays) {
  put("counter", {9, 2});
  connect("monster-1", "counter-1");
  paste_monster({4, 3});
  change("counter-1", [](Object& counter) { counter.set("count", 1); });
  paste_monster({3, 4});
  EXPECT_EQ(count(), 1);
}

TEST_F(KillRoom, ADoorThatAnyOfSeveralDefeatsOpensStaysSo) {
  connect("monster-1", "door-1");
  put("monster", {4, 3});
  change("monster-2", [](Object& monster) {
    monster = monster.with("health", 1).with("publishes_defeat", "monster-1.defeated");
  });
  paste_monster({3, 4});
  connect("monster-3", "waydown-1");
  EXPECT_THAT(object("door-1").on, ElementsAre(Reaction{"monster-1.defeated", "open"}));
}

TEST_F(KillRoom, ACopyOfTheWholeRoomKeepsItsOwnCount) {
  put("monster", {4, 3});
  connect("monster-1", "door-1");
  connect("monster-2", "door-1");
  select_all(editor);
  duplicate_selection(editor);
  EXPECT_EQ(count(), 2);
  EXPECT_EQ(object("counter-2").number("count"), 2);
  EXPECT_THAT(object("door-2").on, ElementsAre(Reaction{"counter-2.reached", "open"}));
}

TEST_F(Editing, StairsAreWiredBothWaysAndFollowRenameAndPaste) {
  build_two_rooms();
  put("stairs", {2, 2});
  put("stairs", {12, 2});
  connect("stairs-1", "stairs-2");
  EXPECT_THAT(problems(), IsEmpty());
  open(rename_id(editor.index(), part("stairs-1"), "up"));
  EXPECT_EQ(object("stairs-2").text("to"), "up");
  EXPECT_EQ(object("up").text("to"), "stairs-2");
  editor.select({"up", "stairs-2"});
  duplicate_selection(editor);
  EXPECT_EQ(object("up-1").text("to"), "stairs-1");
  EXPECT_EQ(object("stairs-1").text("to"), "up-1");
  editor.select({"up"});
  delete_selection(editor);
  EXPECT_EQ(object("stairs-2").text("to"), "");
}

TEST_F(Editing, APlateOpensAndClosesADoorAndARingResetsACrateEachTime) {
  build_two_rooms();
  put("plate", {13, 3});
  connect("plate-1", "door-1");
  EXPECT_THAT(object("door-1").on, ElementsAre(testing::_, Reaction{"plate-1.pressed", "open"},
                                               Reaction{"plate-1.released", "close"}));
  put("crate", {14, 3});
  put("announcer", {14, 5});
  connect("announcer-1", "crate-1");
  EXPECT_THAT(object("crate-1").on, ElementsAre(Reaction{"announcer-1.spoke", "reset"}));
  EXPECT_FALSE(object("announcer-1").flag("once"));
}

TEST_F(Editing, AChestWiredToAGapOrAMonsterGivesTheItemForIt) {
  build_two_rooms();
  put("chest", {2, 2});
  put("gap", {11, 4});
  put("monster", {13, 3});
  connect("chest-1", "gap-1");
  connect("chest-1", "monster-1");
  EXPECT_EQ(object("chest-1").text("gives"), "hookshot");
  EXPECT_TRUE(object("chest-1").flag("kept"));
  EXPECT_EQ(object("gap-1").text("key"), "hookshot");
  EXPECT_EQ(object("monster-1").text("key"), "hookshot");
  EXPECT_EQ(object("monster-1").number("health"), 1);
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Editing, AnAfterClaimIsALink) {
  build_two_rooms();
  connect("button-1", "waydown-1");
  editor.change_fresh_wire({.kind = Effect::Kind::precede});
  EXPECT_FALSE(object("waydown-1").hidden);
  open(rename_id(editor.index(), part("button-1"), "bell"));
  EXPECT_EQ(object("waydown-1").after, "bell");
  const std::vector<Link> links = links_to(editor.index(), part("waydown-1"), 9);
  ASSERT_EQ(links.size(), 1U);
  EXPECT_EQ(unwire(editor.index(), links[0]).objects[part("waydown-1").index].after, "");
}

TEST_F(Editing, ADoorInTheOneWallBetweenTwoRoomsMakesTheDoorway) {
  drag(Tool::room, {{2, 2}, {6, 6}});
  drag(Tool::room, {{8, 2}, {12, 6}});
  drag(Tool::room, {{2, 8}, {6, 12}});
  put("door", {7, 3});
  drag(Tool::object, {{3, 7}, {4, 7}});
  put("door", {1, 4});
  EXPECT_TRUE(is_floor({7, 3}) && is_floor({3, 7}) && is_floor({4, 7}));
  EXPECT_FALSE(is_floor({1, 4}));

  change("door-3", [](Object& door) { door.place = Rect{7, 5}; });
  const std::vector<Problem> found = validate(level());
  const auto in_wall = std::ranges::find(found, "in-wall", &Problem::kind);
  ASSERT_NE(in_wall, found.end());
  Level fixed = level();
  in_wall->fix->apply(fixed);
  open(fixed);
  EXPECT_EQ(tile("door-3"), (Tile{7, 5}));
  EXPECT_TRUE(is_floor({7, 5}));
}

TEST_F(Editing, OnlyAKeyThatIsParticularToALockHasALineToIt) {
  build_two_rooms();
  put("key", {2, 2});
  connect("key-1", "door-1");
  connect("key-1", "waydown-1");
  const auto first_link = [&] { return links_from(editor.index(), part("key-1"), 1).at(0); };
  EXPECT_FALSE(is_one_of_many(editor.index(), first_link()));
  editor.select({"key-1"});
  duplicate_selection(editor);
  EXPECT_TRUE(is_one_of_many(editor.index(), first_link()));
}

TEST(SoftWrap, OnlyTypedBreaksAreKept) {
  const std::string text = "one two three\nunbreakable four";
  const std::string shown = soft_wrapped(text, [](std::string_view line) { return line.size() <= 8; });
  EXPECT_EQ(shown, "one two\nthree\nunbreakable\nfour");
  for (std::size_t at = 0; at <= text.size(); ++at) {
    EXPECT_EQ(unwrapped_edit(text, shown, at), text);
    for (const char* typed : {"x", " ", "\n"}) {
      EXPECT_EQ(unwrapped_edit(text, std::string(shown).insert(at, typed), at + 1),
                std::string(text).insert(at, typed));
    }
    EXPECT_EQ(unwrapped_edit(text, std::string(shown).erase(at, 1), at), std::string(text).erase(at, 1));
  }
}

}  // namespace waydown::editor
