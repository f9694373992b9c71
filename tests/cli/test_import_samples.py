"""Real Tiled and LDtk files."""

import pytest
from importing import Imported, play, sample


@pytest.mark.parametrize("name, levels, objects, size", [
    ("ldtk/Typical_TopDown_example.ldtk", 3, 21, (32, 16)),
    ("ldtk/Entities.ldtk", 1, 27, (51, 29)),
    ("ldtk/Entities-0.9.3.ldtk", 1, 15, (43, 20)),
    ("ldtk/SeparateLevelFiles.ldtk", 3, 0, (15, 15)),
    ("ldtk/multiWorldsTest.ldtk", 13, 10, (16, 16)),
    ("ldtk/_empty.ldtk", 1, 0, (16, 16)),
    ("tiled/sticker-knight/sandbox.tmx", 1, 114, (79, 45)),
    ("tiled/sticker-knight/sandbox2.tmx", 1, 103, (80, 31)),
    ("tiled/sewers/sewers.tmx", 1, 2, (50, 50)),
    ("tiled/flipped/flipped.tmx", 1, 0, (4, 1)),
])
def test_every_sample_imports_whole(waydown, tmp_path, name, levels, objects, size):
    imported = Imported(waydown, sample(name), tmp_path)
    assert (len(imported.levels), len(imported.objects)) == (levels, objects)
    assert (imported.level["width"], imported.level["height"]) == size
    errors = {note["text"] for note in imported.report["notes"] if note["severity"] == "error"}
    assert errors <= {"the level has no start"}
    result = waydown("fmt", "--check", imported.report["campaign"], *imported.files)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_top_down_sample_is_wired_and_plays(waydown, tmp_path):
    imported = Imported(waydown, sample("ldtk/Typical_TopDown_example.ldtk"), tmp_path)
    assert [len(imported.of_type(name)) for name in ["door", "key", "button"]] == [8, 2, 3]
    assert imported.subjects("Drawn on a wall") == [
        "button from (11, 2) to (11, 3)", "button from (5, 10) to (5, 11)", "button from (7, 9) to (7, 10)"]
    assert imported.level["tiles"][2][11] == "#"
    wired = [[thing["id"] for thing in level["objects"] if "on" in thing] for level in imported.levels]
    assert wired == [["door-2"], ["secretwall"], ["door-2", "door-3"]]

    # Through the passable door to the button, round to the door that it opens, the key, and its lock.
    to_key = "RRRRRRRRUUUUUUU"
    assert play(waydown, imported.files[0], to_key)["player"] == [18, 8]
    to_key = "UUUUUURUDDDDDDDL" + to_key
    assert play(waydown, imported.files[0], to_key)["keys"] == {"KeyA": 1}
    assert play(waydown, imported.files[0], "LLLL")["player"] == [8, 10]
    assert play(waydown, imported.files[0], to_key + "D" * 7 + "L" * 12)["player"] == [6, 10]


@pytest.mark.parametrize("name", ["Entities.ldtk", "Entities-0.9.3.ldtk"])
def test_a_trigger_area_opens_its_door_and_speaks(waydown, tmp_path, name):
    imported = Imported(waydown, sample("ldtk/" + name), tmp_path)
    assert ["Secret area!"] in [thing["messages"] for thing in imported.of_type("announcer")]
    outcome = play(waydown, imported.files[0], "R" * 19 if name == "Entities.ldtk" else "RRDDDDD" + "R" * 14)
    assert any("hidden mechanism" in line["text"] for line in outcome["crawl"])
    assert outcome["player"][0] == (23 if name == "Entities.ldtk" else 18)


def test_templates_flips_and_strays(waydown, tmp_path):
    imported = Imported(waydown, sample("tiled/sticker-knight/sandbox2.tmx"), tmp_path)
    assert imported.by_id["block"]["props"]["density"] == 2
    assert imported.by_id["enemy"]["props"]["imported"]["flip_x"]
    assert "decor-342" in imported.subjects("Outside the map")
