"""Building levels in the real window."""

import json

import pytest
from designer import Designer
from waiting import wait_for_proof

TWO_ROOMS = {
    "format": "waydown-level", "version": 1, "width": 24, "height": 14,
    "rooms": [{"id": "hall", "x": 1, "y": 1, "w": 5, "h": 5},
              {"id": "vault", "x": 11, "y": 1, "w": 5, "h": 5}],
    "hallways": [{"id": "passage", "from": "hall", "to": "vault"}],
    "objects": [
        {"id": "start", "type": "start", "x": 3, "y": 3},
        {"id": "hint", "type": "announcer", "ring": "vault", "messages": ["Nearly there."]},
        {"id": "plate", "type": "button", "x": 2, "y": 4},
        {"id": "gate", "type": "door", "x": 10, "y": 3},
        {"id": "exit", "type": "waydown", "x": 14, "y": 4}]}


@pytest.fixture
def open_level(open_editor, tmp_path):
    def start(**changes):
        level = json.loads(json.dumps(TWO_ROOMS))
        for each in level["objects"]:
            each.update(changes.get(each["id"], {}))
        (tmp_path / "two.level.json").write_text(json.dumps(level))
        editor = open_editor("two.level.json")
        return editor, Designer(editor)

    return start


def open_wired(open_level, heard="plate.pressed"):
    return open_level(plate={"publishes": "plate.pressed"}, gate={"on": [{"topic": heard, "do": "open"}]})


def test_one_drag_wires_a_button_to_a_door(open_level):
    editor, designer = open_level()
    designer.click((2, 4))
    designer.drag((2.5, 3.5), (10, 3))
    assert designer.part("plate")["publishes"] == "plate.pressed"
    assert designer.part("gate")["on"] == [{"topic": "plate.pressed", "do": "open"}]
    assert editor.shows("plate opens it")

    editor.click("toggles")
    assert designer.part("gate")["on"][0]["do"] == "toggle"
    editor.key("ctrl+z")
    assert "on" not in designer.part("gate") and "publishes" not in designer.part("plate")
    assert editor.fact("selection") == ["plate"]


def test_a_room_moves_and_resizes_with_all_that_belongs_to_it(open_level):
    editor, designer = open_level()
    designer.drag((13, 2), (18, 8))
    assert designer.tile("vault") == (16, 7)
    assert designer.tile("exit") == (19, 10)
    assert designer.tile("gate") == (18, 6)
    designer.drag((20.5, 11.5), (18.5, 9.5))
    assert (designer.part("vault")["w"], designer.tile("exit")) == (3, (18, 9))
    editor.key("ctrl+z", "ctrl+z")
    assert not editor.fact("unsaved")


def test_a_paste_in_another_level_keeps_the_wiring(open_level):
    editor, designer = open_wired(open_level)
    designer.drag((0, 0), (17, 7))
    editor.key("ctrl+c", "ctrl+shift+n")
    editor.hover(designer.at(10, 5))
    editor.key("ctrl+v")
    assert designer.tile("hall") == (3, 3)
    editor.hover(designer.at(10, 13))
    editor.key("ctrl+v")
    assert designer.part("hint-1")["ring"] == "vault-1"
    assert designer.part("plate-1")["publishes"] == "plate-1.pressed"
    assert designer.part("gate-1")["on"][0]["topic"] == "plate-1.pressed"
    assert designer.part("gate")["on"][0]["topic"] == "plate.pressed"


def test_a_problem_jumps_to_its_place_and_its_fix_is_one_step(open_level):
    editor, designer = open_wired(open_level, heard="plate.presed")
    wait_for_proof(editor, "broken")
    editor.click("problem/unpublished-topic")
    assert editor.fact("selection") == ["gate"]
    editor.click("offer/unpublished-topic")
    assert designer.part("gate")["on"][0]["topic"] == "plate.pressed"
    assert "problem/unpublished-topic" not in editor.items()
    editor.key("ctrl+z")
    assert "problem/unpublished-topic" in editor.items()


def test_the_inspector_renames_completes_and_edits_many(open_level):
    editor, designer = open_wired(open_level)
    designer.click((2, 4))
    editor.key("F2")
    editor.type("gate")
    assert editor.shows("Something else has this id.")
    editor.type("way")
    editor.key("Return")
    assert designer.part("gate")["on"][0]["topic"] == "gateway.pressed"
    editor.key("ctrl+z")
    assert not editor.fact("unsaved")

    designer.click((14, 4))
    editor.click("Add a reaction")
    editor.click("On")
    editor.type("tick")
    editor.click("On/game.tick")
    assert designer.part("exit")["on"] == [{"topic": "game.tick"}]
    editor.click("On")
    editor.type("pla")
    editor.key("Down", "Return")
    assert designer.part("exit")["on"] == [{"topic": "plate.pressed"}]

    designer.click((10, 3), modifier="shift")
    editor.click("Hidden")
    assert designer.part("exit")["hidden"] and designer.part("gate")["hidden"]


def test_typing_stays_with_its_object_when_another_is_clicked(open_level):
    editor, designer = open_level()
    designer.click((2, 4))
    editor.click("Publishes")
    editor.type("gong")
    designer.click((10, 3))
    assert editor.fact("selection") == ["gate"]
    assert designer.part("plate")["publishes"] == "gong" and "publishes" not in designer.part("gate")


def test_drawing_past_the_edge_grows_the_level_and_the_view_stays(open_level):
    editor, designer = open_level()
    editor.scroll("canvas", -2)
    hall_on_screen = designer.at(1, 1)
    designer.use("room", (-4, 8), (0, 11))
    assert designer.level()["width"] == 29
    assert designer.at(*designer.tile("hall")) == hall_on_screen
    editor.key("ctrl+z")
    assert designer.at(1, 1) == hall_on_screen


def test_generating_and_resizing(open_level):
    editor, designer = open_level()
    editor.command("generate")
    editor.fill("Rooms", "9")
    assert len(designer.level()["rooms"]) == 9
    width, (x, y) = designer.level()["width"], designer.tile("start")
    editor.command("resize the level")
    editor.click("across/Right")
    editor.fill("New width", str(width + 4))
    assert designer.tile("start") == (x + 4, y)


def test_each_type_shows_its_fields_and_bad_text_is_refused(open_level):
    editor, designer = open_level()
    fields = {"announcer": "Messages", "trigger": "Only once", "button": "Mode", "key": "Kept",
              "door": "Open", "chest": "Gives key", "counter": "Count", "waydown": "Needs key",
              "monster": "Strategy"}
    for x, (kind, field) in enumerate(fields.items()):
        designer.use(kind, (2 * x + 1, 10))
        assert field in editor.items()
    designer.use("route", (17, 10), (17, 12))
    editor.fill("Route", "rwl")
    editor.click("Route")
    editor.type("x")
    assert editor.shows("Use only U, D, L, R and W.")
    assert designer.part("monster-1")["route"] == "RWL"


def test_a_topic_is_renamed_everywhere(open_level):
    editor, designer = open_wired(open_level)
    editor.click("plate.pressed")
    editor.type("gong")
    editor.key("Return")
    assert designer.part("plate")["publishes"] == designer.part("gate")["on"][0]["topic"] == "gong"


def test_the_context_menu_and_the_outline(open_level):
    editor, designer = open_level()
    designer.click((4, 2), button=3)
    editor.click("edit.add_ring")
    editor.type("100%s ## sure")
    editor.key("Escape")
    assert designer.part("announcer-1") == {
        "id": "announcer-1", "type": "announcer", "ring": "hall", "messages": ["100%s ## sure"]}
    editor.click("list/Outline")
    editor.fill("Find", "nearly")
    assert "plate" not in editor.items()
    editor.click("hint")
    assert editor.fact("selection") == ["hint"]


def test_the_sprite_list_shows_pictures(open_level):
    editor, designer = open_level()
    designer.click((3, 3))
    editor.click("Sprite")
    editor.send()
    rows = {name: rect for name, rect in editor.items().items() if name.startswith("Sprite/")}
    screen = editor.screenshot()
    pictures = {screen.crop((x, top, x + 26, bottom)).tobytes() for x, top, _, bottom in rows.values()}
    assert len(pictures) == len(rows) > 1
    editor.click("Sprite/barrel")
    assert designer.part("start")["sprite"] == "barrel"
