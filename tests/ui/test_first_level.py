"""From an empty map to a win, with real mouse and key events and no typed id or topic.

The second test follows docs/first-level.md. With WAYDOWN_PICTURES naming a folder, it takes that
page's pictures.
"""

import json
import os
import subprocess
from pathlib import Path

from designer import Designer

ARROWS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}


def walk(editor, moves):
    editor.key(*(ARROWS[letter] for letter in moves))


def start_empty(open_editor):
    editor = open_editor()
    editor.key("ctrl+n")
    return editor, Designer(editor)


def take_picture(editor, name, only_map=False):
    if folder := os.environ.get("WAYDOWN_PICTURES"):
        editor.hover((500, 16))
        image = editor.screenshot().crop(editor.rect("canvas")) if only_map else editor.screenshot()
        image.save(Path(folder) / f"{name}.png", optimize=True)


def test_a_level_is_drawn_saved_reopened_and_won(open_editor, program, tmp_path):
    editor, designer = start_empty(open_editor)
    designer.use("room", (2, 3), (6, 7))
    designer.drag((11, 3), (17, 7))
    designer.use("hallway", (4, 4), (14, 4))
    designer.use("announcer", (14, 5))
    editor.type("Step on the button.")
    designer.use("button", (13, 4))
    designer.use("key", (15, 6))
    designer.use("waydown", (17, 5))
    designer.use("wire", (13, 4), (15, 6))
    designer.drag((15, 6), (17, 5))
    drawn = designer.level()
    assert designer.part("key-1")["hidden"]

    editor.choose_file(tmp_path / "mine.level.json", key="ctrl+s")
    assert json.loads((tmp_path / "mine.level.json").read_text()) == drawn
    subprocess.run([program, "check", "--strict", tmp_path / "mine.level.json"], check=True)
    editor.xdotool("key", "ctrl+q")
    assert editor.process.wait(timeout=60) == 0

    editor = open_editor("mine.level.json")
    assert editor.fact("level") == drawn
    editor.key("F5")
    walk(editor, "R" * 13)
    assert not editor.fact("play")["won"], "the way down should be locked"
    walk(editor, "LLLUDDRRURR")
    result = editor.fact("play")
    assert result["won"]
    assert {"source": "announcer-1", "text": "Step on the button."} in result["crawl"]


def test_the_manuals_four_rooms(open_editor):
    editor, designer = start_empty(open_editor)
    designer.drag((3, 3), (9, 7))
    editor.key("h")
    designer.drag((6, 5), (16, 5))
    designer.drag((16, 5), (16, 14))
    designer.drag((16, 5), (26, 5))
    take_picture(editor, "first-rooms", only_map=True)

    for key, tile in ("o", (8, 6)), ("d", (11, 5)), ("k", (16, 15)), ("d", (23, 5)), ("x", (27, 5)):
        editor.key(key)
        designer.click(tile)
    editor.key("a")
    designer.click((5, 4))
    editor.type("Buttons open doors. Step on one.")
    editor.key("Escape")
    editor.wait(lambda: "problem/unwinnable" in editor.items(), "the proof to fail")
    take_picture(editor, "first-objects")

    editor.key("w")
    designer.drag((8, 6), (11, 5))
    designer.drag((16, 15), (23, 5))
    designer.drag((4, 4), (8, 6))
    editor.wait(lambda: editor.fact("proof") == "proved", "the proof")
    editor.wait(lambda: not any(name.startswith("problem/") for name in editor.items()), "no problems")
    take_picture(editor, "first-wires")

    editor.hover(designer.at(25, 5))
    editor.key("shift+F5")
    walk(editor, "RR")
    assert editor.fact("play")["won"]
