#include <random>
#include <set>

#include "core/level/layout.hpp"
#include "core/level/level_file.hpp"
#include "editor/model/edit/live_problems.hpp"
#include "editor/model/edit/names.hpp"
#include "tests/model/editing.hpp"

namespace waydown::editor {
namespace {

/// Uses every tool and command at random, past the level's edge too.
class RandomDesigner : public Desk {
 public:
  explicit RandomDesigner(unsigned seed) : dice_(seed) { build_two_rooms(); }

  void act() {
    switch (below(18)) {
      case 0: return delete_selection(editor);
      case 1: return duplicate_selection(editor);
      case 2: clipboard_ = below(2) == 0 ? copy_selection(editor) : cut_selection(editor); return;
      case 3: return paste_text(editor, clipboard_, somewhere());
      case 4: nudge_selection(editor, {below(5) - 2, below(5) - 2}); return editor.settle();
      case 5: return change_selected_type(editor, any_type());
      case 6: return below(3) == 0 ? fit_level_to_contents(editor) : rename_something();
      case 7: return fix_something();
      case 8: return drag(Tool::wire, {on_something(), on_something()});
      case 9:
      case 10: return put(any_type(), somewhere());
      case 11:
      case 12: return drag(Tool::select, {on_something(), somewhere()}, below(4) == 0);
      case 13: return drag_points({art::corner_of(on_something()), art::corner_of(somewhere())});
      default:
        editor.choice = {.object_type = any_type(), .paint = below(2) == 0 ? Paint::floor : Paint::wall};
        return drag(static_cast<Tool>(below(static_cast<int>(Tool::eraser) + 1)),
                    {on_something(), somewhere(), somewhere()});
    }
  }

 private:
  int below(std::size_t limit) { return static_cast<int>(dice_() % limit); }
  Tile somewhere() { return {below(30) - 3, below(20) - 3}; }
  TypeRef any_type() { return builtin_types()[below(builtin_types().size())]; }

  Tile on_something() {
    if (level().objects.empty() || below(3) == 0) return somewhere();
    const Part any{Part::Kind::object, static_cast<std::size_t>(below(level().objects.size()))};
    return editor.index().area_of(any).value_or(Rect{}).corner();
  }

  void rename_something() {
    if (editor.selected().empty()) return;
    editor.apply("Rename", [chosen = editor.selected().front()](const LevelIndex& index) {
      const std::string id = fresh_id(index, "é");
      return selecting(rename_id(index, chosen, id), id);
    });
  }

  void fix_something() {
    LiveProblems live;
    live.update(document());
    if (!live.all().empty()) live.fix(editor, below(live.all().size()));
  }

  std::mt19937 dice_;
  std::string clipboard_;
};

void expect_index_is_current(const LevelIndex& followed) {
  const Level& level = followed.level();
  const LevelIndex fresh(level);
  EXPECT_EQ(followed.published(), fresh.published());
  EXPECT_EQ(followed.heard(), fresh.heard());
  EXPECT_EQ(followed.key_colors(), fresh.key_colors());
  EXPECT_EQ(followed.parts_in(level.bounds()), fresh.parts_in(level.bounds()));
  const Floor floor(level);
  for (int y = 0; y < level.height; y += 2) {
    for (int x = 0; x < level.width; x += 3) ASSERT_EQ(followed.is_floor({x, y}), floor.is_floor({x, y}));
  }
}

void expect_unique_ids(const Level& level) {
  std::set<std::string> ids;
  for (const Room& room : level.rooms) ids.insert(room.id);
  for (const Hallway& hallway : level.hallways) ids.insert(hallway.id);
  for (const Object& object : level.objects) ids.insert(object.id);
  EXPECT_EQ(ids.size(), level.rooms.size() + level.hallways.size() + level.objects.size());
}

}  // namespace

TEST(EditProperty, ABrokenLevelCanBeEditedAndGetsItsBytesBack) {
  const Level broken{
      .width = 20,
      .height = 12,
      .rooms = {{"a", {1, 1, 5, 5}}, {"a", {9, 1, 5, 5}}, {"", {3, 8, 0, -2}}, {"far", {-9, 30, 4, 4}}},
      .hallways = {{"h", "a", "gone"}, {"loop", "a", "a"}, {"out", "a", "far", Bend::vertical, {{-4, 3}}}},
      .tiles = {"..x#", "", std::string(30, '.')},
      .objects = {{.id = "a", .type = "announcer", .ring = "gone", .taught_by = "h"},
                  {.id = "", .type = "key", .publishes = "game.tick"},
                  {.id = "both", .type = "trigger", .place = Rect{2, 2}, .ring = "a"},
                  {.id = "out", .type = "door", .place = Rect{1, 3, -1, 0}, .on = {{"", "reset"}}}}};
  for (unsigned seed = 0; seed < 20 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomDesigner designer(seed);
    designer.open(broken);
    for (int action = 0; action < 40; ++action) {
      if (action % 8 == 0) select_all(designer.editor);
      designer.act();
      const Result<LevelFile> reread = parse_level(level_text(designer.level()));
      ASSERT_TRUE(reread) << describe(reread.error());
    }
    while (designer.document().can_undo()) designer.document().undo();
    EXPECT_EQ(level_text(designer.level()), level_text(broken));
    expect_index_is_current(designer.editor.index());
  }
}

TEST(EditProperty, AnyRunOfEditsUndoesAndRedoesToTheSameBytes) {
  for (unsigned seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomDesigner designer(seed);
    Document& document = designer.document();
    std::vector<std::string> texts = {level_text(document.level())};
    std::vector<Selection> selections = {document.selection()};
    for (int action = 0; action < 60; ++action) {
      const std::uint64_t before = document.revision();
      designer.act();
      ASSERT_FALSE(document.previewing());
      if (document.revision() == before) continue;
      texts.push_back(level_text(document.level()));
      selections.push_back(document.selection());
      const Result<LevelFile> reread = parse_level(texts.back());
      ASSERT_TRUE(reread) << describe(reread.error());
      ASSERT_EQ(level_text(reread->level), texts.back());
      expect_unique_ids(document.level());
      expect_index_is_current(designer.editor.index());
    }
    ASSERT_GT(texts.size(), 10U);
    for (std::size_t step = texts.size() - 1; step-- > 0;) {
      document.undo();
      ASSERT_EQ(level_text(document.level()), texts[step]);
    }
    expect_index_is_current(designer.editor.index());
    for (std::size_t step = 1; step < texts.size(); ++step) {
      document.redo();
      ASSERT_EQ(level_text(document.level()), texts[step]);
      ASSERT_EQ(document.selection(), selections[step]);
    }
    EXPECT_FALSE(document.can_redo());
  }
}

}  // namespace waydown::editor
