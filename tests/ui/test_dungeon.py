"""Dungeons of format 2 and the user's own types, with real mouse and key events."""

import json

from designer import Designer
from test_first_level import start_empty, take_picture, walk
from waiting import wait_for_proof

CORRIDOR = {
    "format": "waydown-level", "version": 1, "width": 12, "height": 7,
    "rooms": [{"id": "hall", "x": 1, "y": 3, "w": 9, "h": 1}],
    "objects": [{"id": "start", "type": "start", "x": 1, "y": 3},
                {"id": "out", "type": "waydown", "x": 9, "y": 3}]}


def reach(editor, item):
    """Scrolls the inspector down to an item."""
    width, height = editor.display.size
    for _ in range(20):
        if item in editor.items() and editor.rect(item)[3] < height - 60:
            break
        editor.scroll((width - 290, height // 2), -2)
    return item


def open_corridor(open_editor, tmp_path):
    (tmp_path / "hall.level.json").write_text(json.dumps(CORRIDOR))
    editor = open_editor("hall.level.json")
    return editor, Designer(editor)


def test_a_dungeon_is_built_with_the_mouse_proved_and_won(open_editor):
    editor, designer = start_empty(open_editor)
    designer.use("room", (2, 2), (8, 6))
    designer.drag((10, 2), (16, 6))
    designer.drag((18, 2), (22, 6))
    designer.drag((10, 10), (22, 12))

    designer.use("door", (9, 4))
    designer.click((17, 4))
    designer.use("crate", (6, 3))
    designer.use("plate", (8, 3))
    designer.use("monster", (12, 4))
    designer.click((14, 4))
    designer.use("chest", (20, 3))
    designer.use("stairs", (21, 4))
    designer.click((11, 11))
    designer.use("gap", (15, 10), (16, 12))
    designer.use("waydown", (20, 11))

    designer.use("wire", (8, 3), (9, 4))
    designer.drag((12, 4), (17, 4))
    designer.drag((14, 4), (17, 4))
    designer.drag((21, 4), (11, 11))
    designer.drag((20, 3), (15, 11))
    assert designer.part("counter-1")["count"] == 2
    wait_for_proof(editor, "broken")  # the crate can be pushed into a corner

    editor.click("tool.select")
    designer.click((4, 15))
    editor.click("May get stuck")
    designer.click((20, 3))
    editor.click(reach(editor, "Required"))
    designer.use("wire", (14, 4), (20, 3))
    editor.click("comes before")
    assert designer.part("chest-1")["required"] and designer.part("chest-1")["after"] == "monster-2"
    wait_for_proof(editor, "proved")
    take_picture(editor, "dungeon")

    editor.key("F5")
    walk(editor, "URRD" + "R" * 7)
    assert editor.shows("tally 1 of 2") and editor.shows("Health 3 of 3")
    walk(editor, "R" * 8 + "U")
    assert editor.fact("play")["keys"] == {"hookshot": 1}
    take_picture(editor, "dungeon-play")
    walk(editor, "R" * 10)
    assert editor.fact("play")["won"]
    editor.click("debugger/Subscribers")
    assert not editor.shows("Health 3 of 3")


def test_the_proof_reacts_to_a_type_of_the_users(open_editor, tmp_path):
    def define(refuses):
        (tmp_path / "my.types.json").write_text(
            '{"format": "waydown-types", "version": 1, "types": [\n'
            '{"name": "toll", "refuses": "%s"}]}' % refuses)

    define("treasure < 1")
    editor, designer = open_corridor(open_editor, tmp_path)
    wait_for_proof(editor, "proved")
    editor.click("Use a types file…")
    editor.choose_file(tmp_path / "my.types.json")
    designer.use("own.toll", (6, 3))
    wait_for_proof(editor, "broken")
    designer.use("treasure", (3, 3))
    wait_for_proof(editor, "proved")

    define("tresure < 2")
    editor.wait_for_text("my.types.json:2:")
    assert editor.shows("tresure") and editor.fact("proof") == "proved"
    define("treasure < 2")
    wait_for_proof(editor, "broken")
    assert not editor.shows("my.types.json:2:")
    editor.key("ctrl+s")
    assert json.loads((tmp_path / "hall.level.json").read_text())["types"] == ["my.types.json"]


def test_the_error_about_a_types_file_goes_when_it_is_mended(open_editor, tmp_path):
    types = '{"format": "waydown-types", "version": 1, "types": [{"name": "toll", "refuses": "%s < 1"}]}'
    (tmp_path / "my.types.json").write_text(types % "tresure")
    editor, _ = open_corridor(open_editor, tmp_path)
    editor.click("Use a types file…")
    editor.choose_file(tmp_path / "my.types.json")
    assert editor.shows("tresure")
    (tmp_path / "my.types.json").write_text(types % "treasure")
    editor.wait(lambda: not editor.shows("tresure"), "the error to go")


def test_a_preset_gets_a_tool_and_a_field_and_can_kill(open_editor, tmp_path):
    editor, designer = open_corridor(open_editor, tmp_path)
    designer.use("spikes", (3, 3))
    editor.fill("Damage", "2")
    editor.command("make a type")
    editor.fill("Type name", "Thorns")
    editor.command("add a field")
    editor.fill("Field name", "Loot")
    designer.use("own.thorns", (5, 3))
    editor.fill("Loot", "berry")
    assert designer.part("thorns-1") == {"id": "thorns-1", "type": "thorns", "x": 5, "y": 3, "loot": "berry"}

    editor.key("F5")
    walk(editor, "RRRR")
    assert editor.fact("play")["lost"] and editor.shows("You have no health left")
    editor.key("r")
    assert editor.fact("play")["health"] == 3


def test_messages_wrap_and_unfinished_props_stay(open_editor, tmp_path):
    editor, designer = open_corridor(open_editor, tmp_path)
    designer.use("announcer", (5, 3))
    _, top, _, bottom = editor.rect("Messages")
    message = "A long way down, said the old sign by the door. " * 3 + "Mind the step."
    editor.type(message)
    editor.key("Return")
    editor.type("Second.")
    assert designer.part("announcer-1")["messages"] == [message, "Second."]
    assert editor.rect("Messages")[3] - top > bottom - top
    editor.key("Escape")

    designer.use("select", (9, 3))
    editor.fill(reach(editor, "Props"), '{"hp": 3')
    designer.click((1, 3))
    designer.click((9, 3))
    editor.click(reach(editor, "Props"))
    assert editor.shows("Not JSON yet")
    editor.key("End")
    editor.type("}")
    assert designer.part("out")["props"] == {"hp": 3}
