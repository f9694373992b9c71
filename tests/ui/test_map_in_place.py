"""File > Open on another editor's map, which stays the source."""

import json
import shutil

from cli.mapmaking import entity, ldtk, ldtk_level, thing, tiled
from PIL import Image
from waiting import wait_for_notice, wait_for_proof

CORRIDOR = ["#######", "#S.O.X#", "#######"]


def wait_for_verdict(editor, word):
    editor.wait(lambda: editor.fact("map_reading") is not None, "the map to open")
    wait_for_proof(editor, word)


def tile(editor, x, y):
    camera = editor.fact("edit_camera")
    return camera["x"] + (x + 0.5) * camera["tile"], camera["y"] + (y + 0.5) * camera["tile"]


def side_of(file):
    side = file.with_suffix(".waydown.json")
    return json.loads(side.read_text()) if side.exists() else {}


def test_the_verdict_follows_a_tmx_on_disk(open_editor, root, tmp_path):
    file = tmp_path / "boss-key.tmx"
    shutil.copy(root / "tests/data/maps/boss-key.tmx", file)
    sound = file.read_text()
    editor = open_editor(file.name)
    wait_for_verdict(editor, "proved")
    file.write_text(sound.replace("BOSS_KEY", "RUPEES"))
    wait_for_verdict(editor, "broken, assuming…")
    file.write_text(sound[:200])
    wait_for_verdict(editor, "out of date")
    editor.wait_for_text("broken XML")
    file.write_text(sound)
    wait_for_verdict(editor, "proved")

    editor.key("ctrl+s", "F5", "Right", "Up", "Right", "Right", "Right")
    editor.wait(lambda: editor.fact("play")["won"], "the win")
    assert file.read_text() == sound and not list(tmp_path.glob("*.json"))


def test_one_click_settles_an_assumption_for_good(open_editor, tmp_path):
    file = tiled(tmp_path / "a.tmj", CORRIDOR, O=thing("Statue"))
    editor = open_editor(file.name)
    wait_for_verdict(editor, "proved, assuming…")
    editor.click("answer/unknown-object/It is wall")
    wait_for_verdict(editor, "broken")
    assert side_of(file)["classes"] == {"Statue": "wall"}
    editor.key("ctrl+z")
    wait_for_verdict(editor, "proved, assuming…")
    assert side_of(file) == {}
    editor.click("answer/unknown-object/That is right")
    wait_for_verdict(editor, "proved")
    editor.wait(lambda: any(file.name in kept.read_text() for kept in tmp_path.rglob("settings.json")),
                "the settings to be stored")
    editor.kill()
    wait_for_verdict(open_editor(), "proved")


def test_clicks_name_the_start_and_the_goal_of_a_world(open_editor, tmp_path):
    file = ldtk(tmp_path / "a.ldtk", "GridVania", ldtk_level("West", ["####", "#...", "####"]),
                ldtk_level("East", ["####", "..C#", "####"], at=(4, 0), C=entity("Chest")))
    editor = open_editor(file.name)
    wait_for_verdict(editor, "broken")
    editor.click("pick/Start")
    editor.click(tile(editor, 1, 1))
    wait_for_verdict(editor, "no goal")
    editor.click("pick/Goal")
    editor.click(tile(editor, 6, 1))
    wait_for_verdict(editor, "proved")
    assert (side_of(file)["start"], side_of(file)["goal"]) == ("West/1,1", "East/Chest#C")


def test_an_edit_goes_to_the_side_file_or_is_taken_back(open_editor, tmp_path):
    file = tiled(tmp_path / "a.tmj", ["#######", "#S...X#", "##C####"], C=thing("Chest"))
    before = file.read_bytes()
    editor = open_editor(file.name)
    wait_for_verdict(editor, "proved")
    editor.drag(tile(editor, 2, 2), tile(editor, 3, 1))
    wait_for_notice(editor, "move 'Chest#67' in the map's own editor")
    editor.click(tile(editor, 2, 2))
    editor.click("Required")
    wait_for_verdict(editor, "broken")
    assert side_of(file)["objects"] == {"Chest#67": {"required": True}} and file.read_bytes() == before


def test_a_maps_size_and_rooms_are_left_to_its_own_editor(open_editor, tmp_path):
    editor = open_editor(tiled(tmp_path / "a.tmj", ["#####", "#S.X#", "#####"]).name)
    wait_for_verdict(editor, "proved")
    assert "May get stuck" in editor.items() and not {"Width", "Resize the level…"} & set(editor.items())
    editor.click("menu/Tools")
    for action in "level.resize", "level.fit", "level.generate":
        editor.click(action)
        assert action in editor.items(), "it is offered, as the menu has closed"


def test_a_level_takes_a_wall_from_a_sprite_sheet(open_editor, root, tmp_path):
    Image.new("RGB", (32, 16), (200, 0, 0)).save(tmp_path / "sheet.png")
    shutil.copy(root / "tests/data/frozen/v1.level.json", tmp_path)
    editor = open_editor("v1.level.json")
    editor.menu("File", "level.sprite_sheet")
    editor.choose_file(tmp_path / "sheet.png")
    _, top, right, _ = editor.rect("sheet")
    editor.click((right - 4, top + 4))
    editor.click("Apply")
    assert editor.fact("level")["art"] == {"sheet": "sheet.png", "tile": 16, "wall": 1}
    editor.wait(lambda: editor.screenshot().getpixel(editor.point(tile(editor, 0, 0))) == (200, 0, 0),
                "a red wall")


def test_a_wire_and_a_lesson_are_added_with_the_tools(open_editor, tmp_path):
    file = tiled(tmp_path / "a.tmj", ["########", "#S.B.DX#", "########"], B=thing("Lever"), D=thing("Door"))
    editor = open_editor(file.name)
    wait_for_verdict(editor, "proved, assuming…")
    editor.click("answer/free-door/This one is shut")
    wait_for_verdict(editor, "broken")
    editor.click("map panel/Tools")
    editor.click("tool.wire")
    editor.drag(tile(editor, 3, 1), tile(editor, 5, 1))
    wait_for_verdict(editor, "proved")
    assert side_of(file)["objects"]["Door#68"]["on"] == [{"topic": "Lever#66.pressed", "do": "open"}]

    editor.click("tool.announcer")
    editor.click(tile(editor, 2, 1))
    wait_for_verdict(editor, "proved")
    editor.type("Pull it.")
    editor.click("map panel/Assumed")
    editor.wait(lambda: [added.get("messages") for added in side_of(file).get("add", {}).values()]
                == [["Pull it."]], "the lesson")
