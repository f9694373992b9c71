"""waydown export, and the way back through the real Tiled."""

import json
import shutil
import subprocess

import pytest
from bench.real_tiled import tiled_environment
from importing import FIXTURES, ROOT, Imported
from PIL import Image

FROZEN = ROOT / "tests/data/frozen/v1.level.json"
AWKWARD = {
    "format": "waydown-level", "version": 1, "name": " two\r\nlines <&> ", "width": 4, "height": 2,
    "waydown": [1], "tiles": ["...  ", "#"],
    "hallways": [{"id": "h", "from": "gone", "to": "gone", "lit": True}],
    "objects": [
        {"id": "a\x01", "type": "key", "x": -3, "y": 9, "color": "", "name": "007", "w": 2},
        {"id": "b", "type": "announcer", "messages": [" a\n", "", "[1]"], "props": "text"},
        {"id": "c", "type": "door", "x": 1, "y": 0, "w": 0, "on": [{"topic": "t", "do": "melt"}]},
        {"id": "d", "type": "trigger", "ring": "gone", "x": 1, "y": 1, "props": {"n": 1e300}}]}


@pytest.fixture
def tiled(tmp_path):
    if not shutil.which("tiled"):
        pytest.skip("Tiled is not installed")
    return lambda *arguments: subprocess.run(["tiled", "--export-map", *map(str, arguments)], cwd=tmp_path,
                                             env=tiled_environment(tmp_path), check=True, timeout=120)


@pytest.mark.parametrize("name", ["frozen", "awkward", "imported", "rooms"])
def test_a_level_comes_back_the_same_through_tiled(waydown, tmp_path, tiled, name):
    level = tmp_path / "a.level.json"
    if name == "awkward":
        level.write_text(json.dumps(AWKWARD))
    elif name == "imported":
        shutil.copy(Imported(waydown, FIXTURES / "cellar.tmx", tmp_path / "cellar").files[0], level)
    else:
        shutil.copy(FROZEN if name == "frozen" else ROOT / "tests/data/hard/twelve-rooms.level.json", level)
    waydown("fmt", level)
    assert waydown("export", level, "-o", "a.tmj").returncode == 0
    tiled("tmx", "a.tmj", "b.tmx")
    for file in ["a.tmj", "b.tmx"]:
        back = Imported(waydown, file, tmp_path / f"from-{file}").files[0]
        assert back.read_text("utf-8") == level.read_text("utf-8")


def test_tiled_s_own_json_imports_as_its_xml_does(waydown, tmp_path, tiled):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    tiled("json", "cellar.tmx", "cellar.tmj")
    as_xml, as_json = (Imported(waydown, f"cellar.{kind}", tmp_path / kind) for kind in ["tmx", "tmj"])
    assert as_json.level == as_xml.level


def test_an_engine_gets_tiles_types_and_an_image(waydown, tmp_path):
    waydown("export", FROZEN, "-o", "a.tmj")
    exported = json.loads((tmp_path / "a.tmj").read_text("utf-8"))
    tileset = exported["tilesets"][0]
    assert Image.open(tmp_path / tileset["image"]).size == (tileset["imagewidth"], tileset["imageheight"])
    floor, _, _, objects = exported["layers"]
    assert floor["data"][24:28] == [2, 2, 1, 1]
    assert objects["objects"][3].items() >= {"name": "gate", "type": "door", "x": 160, "height": 32}.items()


def test_changes_made_in_tiled_come_back(waydown, tmp_path):
    waydown("export", FROZEN, "-o", "a.tmj")
    exported = json.loads((tmp_path / "a.tmj").read_text("utf-8"))
    exported["layers"][0]["data"][0] = 1
    objects = exported["layers"][3]["objects"]
    objects[0]["x"] += 16
    opens = {"name": "opens", "type": "object", "value": objects[3]["id"]}
    objects.append({**objects[9], "id": 90})
    objects.append({"id": 91, "type": "Plate", "x": 40, "y": 40, "properties": [opens]})
    (tmp_path / "a.tmj").write_text(json.dumps(exported))
    back = Imported(waydown, "a.tmj", tmp_path / "out")
    assert back.level["tiles"] == [".", " #      .."]
    assert back.by_id["start"]["x"] == 3 and back.by_id["gem-2"]["name"] == "The eye"
    assert {"topic": "plate.pressed", "do": "open"} in back.by_id["gate"]["on"]


def test_the_level_is_never_replaced(waydown, tmp_path):
    shutil.copy(FROZEN, tmp_path / "a.json")
    assert waydown("export", "a.json", "-o", "./a.json").returncode == 2
    assert (tmp_path / "a.json").read_bytes() == FROZEN.read_bytes()


def test_walls_collide_and_rooms_do_not(waydown, tmp_path):
    waydown("export", FROZEN, "-o", "a.tmj")
    exported = json.loads((tmp_path / "a.tmj").read_text("utf-8"))
    floor, wall = exported["tilesets"][0]["tiles"]
    assert wall["properties"] == [{"name": "collides", "type": "bool", "value": True}]
    assert [(shape["width"], shape["height"]) for shape in wall["objectgroup"]["objects"]] == [(16, 16)]
    assert floor == {"id": 0, "type": "floor"}
    _, rooms, hallways, objects = exported["layers"]
    assert {shape["type"] for shape in rooms["objects"] + hallways["objects"]} == {"room", "hallway"}
    area = {"name": "godot_node_type", "type": "string", "value": "area"}
    for layer in rooms, hallways, objects:
        assert all(area in shape["properties"] for shape in layer["objects"])


def test_an_export_for_godot_3_has_areas_and_imports_again(waydown, tmp_path):
    waydown("export", FROZEN, "-o", "a.tmj", "--godot3")
    _, rooms, hallways, _ = json.loads((tmp_path / "a.tmj").read_text("utf-8"))["layers"]
    assert {shape["type"] for shape in rooms["objects"] + hallways["objects"]} == {"area"}
    assert waydown("import", "a.tmj", "-o", "back").returncode == 0
    assert [file.read_bytes() for file in (tmp_path / "back").glob("*.level.json")] == [FROZEN.read_bytes()]


def test_a_campaign_exports_in_one_go_with_its_types(waydown, tmp_path):
    (tmp_path / "game").mkdir()
    ice = {"name": "ice", "fields": [{"name": "slip", "kind": "number"}], "stepped": "carry(step)"}
    objects = [{"id": "s", "type": "start", "x": 0, "y": 0},
               {"id": "i", "type": "ice", "x": 1, "y": 0, "slip": 2}]
    level = {"width": 3, "height": 1, "health": 5, "tiles": ["..."], "objects": objects}
    for name, kind, version, content in [
            ("ice.types", "types", 1, {"types": [ice]}), ("rink.level", "level", 2, level),
            ("all.campaign", "campaign", 2,
             {"types": ["ice.types.json"], "levels": [str(FROZEN), "rink.level.json"]})]:
        (tmp_path / f"game/{name}.json").write_text(json.dumps({"format": f"waydown-{kind}",
                                                                "version": version, **content}))
    assert waydown("export", "game/all.campaign.json", "-o", "maps").returncode == 0
    assert sorted(file.name for file in (tmp_path / "maps").glob("*.tmj")) == ["01-v1.tmj", "02-rink.tmj"]
    back = Imported(waydown, "maps/02-rink.tmj", tmp_path / "out/deep").level
    assert (back["objects"], back["health"], back["types"]) == (objects, 5, ["../../game/ice.types.json"])


def test_a_map_that_the_first_release_exported_comes_back(waydown, tmp_path):
    shutil.copy(FROZEN, tmp_path / "a.level.json")
    waydown("fmt", "a.level.json")
    back = Imported(waydown, FROZEN.with_name("v1.export.tmj"), tmp_path / "out").files[0]
    assert back.read_text("utf-8") == (tmp_path / "a.level.json").read_text("utf-8")
