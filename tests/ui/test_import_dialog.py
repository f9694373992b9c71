"""File > Import and File > Export."""

import json
import shutil

import pytest
from waiting import wait_for_notice


def test_the_ldtk_top_down_sample_opens_wired_and_plays(open_editor, root, tmp_path):
    sample = root.parent / "shared/data/import/ldtk/Typical_TopDown_example.ldtk"
    if not sample.exists():
        pytest.skip(f"the sample {sample} is absent")
    editor = open_editor()
    editor.menu("File", "file.import")
    editor.choose_file(sample)
    editor.wait_for_text("moved to the floor tile beside it")
    editor.fill("import folder", str(tmp_path / "dungeon"))
    editor.click("Import")
    wait_for_notice(editor, "Imported 3 levels, 21 objects")
    objects = {thing["id"]: thing for thing in editor.fact("level")["objects"]}
    assert objects["door-2"]["on"] == [{"topic": objects["button"]["publishes"], "do": "open"}]

    editor.key("F5")
    arrows = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
    editor.key(*(arrows[move] for move in "UUUUUURU" + "DDDDDDDL" + "RRRRRRRRUUUUUUU"))
    editor.wait(lambda: editor.fact("play")["keys"] == {"KeyA": 1}, "the key behind the wired door")


def test_a_guess_is_corrected_and_nothing_is_replaced_unasked(open_editor, root, tmp_path):
    shutil.copytree(root / "tests/data/import", tmp_path, dirs_exist_ok=True)
    editor = open_editor()
    editor.menu("File", "file.import")
    editor.choose_file(tmp_path / "cellar.tmx")
    editor.click("guess/Barrel")
    editor.click("guess/Barrel/chest")
    editor.click("Import")
    wait_for_notice(editor, "Imported 1 level")
    assert {thing["id"]: thing["type"] for thing in editor.fact("level")["objects"]}["barrel"] == "chest"
    folder = tmp_path / "cellar-waydown"
    assert json.loads((folder / "cellar.import-map.json").read_text())["classes"] == {"Barrel": "chest"}

    written = (folder / "cellar.level.json").read_bytes()
    editor.menu("File", "file.import")
    editor.choose_file(tmp_path / "cellar.tmx")
    assert editor.shows("chest") and json.loads((tmp_path / "cellar.waydown.json").read_text())["classes"]
    editor.click("guess/Barrel")
    editor.click("guess/Barrel/decor")
    editor.fill("import folder", str(folder))
    editor.click("Import")
    editor.wait_for_text("would replace 4 files")
    editor.key("Escape")
    assert (folder / "cellar.level.json").read_bytes() == written
    editor.click("Import")
    editor.click("Replace")
    editor.wait(lambda: (folder / "cellar.level.json").read_bytes() != written, "the level to be replaced")


def test_a_map_that_cannot_be_imported_says_why(open_editor, tmp_path):
    (tmp_path / "iso.tmx").write_text('<map orientation="hexagonal"/>')
    open_editor("iso.tmx").wait_for_text("the map is hexagonal")


def test_a_level_goes_out_and_comes_back_by_the_file_menu(open_editor, tmp_path):
    editor = open_editor()
    level = editor.fact("level")
    editor.menu("File", "file.export")
    editor.choose_file(tmp_path / "out")
    wait_for_notice(editor, "Exported out.tmj and out.tiles.png")
    editor.menu("File", "file.import")
    editor.choose_file(tmp_path / "out.tmj")
    editor.click("Import")
    wait_for_notice(editor, "Imported 1 level")
    assert editor.fact("level") == level and len(editor.fact("levels")) == 1
