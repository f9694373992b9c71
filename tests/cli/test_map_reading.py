"""What the formats say, as `check` on the map itself shows it."""

import json

import pytest
from importing import ROOT, Imported
from mapmaking import entity, layer, ldtk, ldtk_level, properties, report, thing, tiled, verdict

MAPS = ROOT / "tests/data/maps"
EXPECTED = json.loads((MAPS / "expected.json").read_text())
KEY_BEHIND = ["#######", "#S.DKX#", "#######"]
KEY_BEFORE = ["#######", "#SKD.X#", "#######"]
CORRIDOR = ["#######", "#S.O.X#", "#######"]


@pytest.mark.parametrize("name", EXPECTED)
def test_maps_that_were_misread(waydown, name):
    only = report(waydown, MAPS / name)
    if name in ("no-walls.tmx", "door-type.tmx"):
        assert EXPECTED[name]["assumption_will_do"] and only["assumptions"]
    else:
        assert only["winnable"] == EXPECTED[name]["winnable"]
        assert EXPECTED[name]["assumption_will_do"] or not only["assumptions"]
    if "4 moves" in EXPECTED[name]["why"]:
        assert only["solution"] == "RRRR"


@pytest.mark.parametrize("name", ["list.tmx", "list.tmj"])
def test_a_list_stays_in_props(waydown, tmp_path, name):
    assert Imported(waydown, MAPS / name, tmp_path).by_id["switch"]["props"]["targets"] == [3]


@pytest.mark.parametrize("door, key, opens", [
    (dict(locked=False), None, True), (dict(key=0), None, True), (dict(key="None"), None, True),
    (dict(requiresBossKey=False), None, True), (dict(locked=False, key="red"), None, True),
    (dict(unlocked=False), thing("Key"), True),
    (dict(key="RED_KEY"), thing("RedKey"), True), (dict(key="redkey"), thing("Key", color="Red"), True),
    (dict(keytype=2), thing("Key", KeyType=2), True), (dict(keytype=2), thing("Key", KeyType=1), False),
    (dict(key="key3"), thing("Key", "key3"), True), (dict(key="red"), thing("BlueKey"), False),
])
def test_locks_and_their_spellings(waydown, tmp_path, door, key, opens):
    file = tiled(tmp_path / "a.tmj", KEY_BEFORE, D=thing("Door", **door), **({"K": key} if key else {}))
    assert verdict(waydown, file) == (("RRRR", []) if opens else (None, ["no-key"]))


@pytest.mark.parametrize("door, key", [("RedDoor", "RedKey"), ("LockedDoor", "Key")])
def test_a_door_s_name_can_lock_it(waydown, tmp_path, door, key):
    for rows, win in [(KEY_BEFORE, "RRRR"), (KEY_BEHIND, None)]:
        assert verdict(waydown, tiled(tmp_path / "a.tmj", rows, D=thing(door), K=thing(key))) == (win, [])


def test_a_project_types_the_members_of_classes_and_names_enums(waydown, tmp_path):
    (tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": [
        {"name": "Gate", "type": "class",
         "members": [{"name": "rule", "type": "class", "propertyType": "Rule", "value": {}}]},
        {"name": "Rule", "type": "class",
         "members": [{"name": "key", "type": "int", "propertyType": "Color", "value": 1}]},
        {"name": "Link", "type": "class", "members": [{"name": "what", "type": "object", "value": 0}]},
        {"name": "Color", "type": "enum", "storageType": "int", "values": ["None", "Red"]}]}))
    file = tmp_path / "maps/a.tmj"
    assert verdict(waydown, tiled(file, KEY_BEHIND, D=thing("Gate"), K=thing("RedKey"))) == (None, [])
    assert verdict(waydown, tiled(file, KEY_BEFORE, D=thing("Gate"), K=thing("RedKey"))) == ("RRRR", [])
    lever = thing("Lever", link=("class", {"what": ord("D")}, "Link"))
    assert verdict(waydown, tiled(file, KEY_BEHIND, D=thing("Door"), K=lever)) == (None, [])


def test_the_object_types_of_older_versions(waydown, tmp_path):
    (tmp_path / "objecttypes.xml").write_text(
        '<objecttypes><objecttype name="Door"><property name="locked" type="bool" default="true"/>'
        "</objecttype></objecttypes>")
    assert verdict(waydown,
                   tiled(tmp_path / "a.tmj", KEY_BEHIND, D=thing("Door"), K=thing("Key"))) == (None, [])


def test_a_chest_gives_all_its_keys(waydown, tmp_path):
    level = ldtk_level("L", ["##C####", "#S.ABX#", "#######"], C=entity("Chest", loot=["RedKey", "BlueKey"]),
                       A=entity("Door", key="Red"), B=entity("Door", key="Blue"))
    win, assumed = verdict(waydown, ldtk(tmp_path / "a.ldtk", "Free", level))
    assert win is not None and assumed == []


@pytest.mark.parametrize("values, win, assumed", [
    (dict(passable="false"), None, []), (dict(isWall="true"), None, []), (dict(tile="Wall"), None, []),
    (dict(collides=False), "RRRR", []), (dict(blocksLight=True), "RRRR", []),
    (dict(deep=True), "RRRR", ["unknown-tile"]),
])
def test_a_tile_s_properties(waydown, tmp_path, values, win, assumed):
    file = tiled(tmp_path / "a.tmj", CORRIDOR, layer("Props", CORRIDOR, {"O": 2}),
                 tiles=[{"id": 1, "properties": properties(values)}])
    assert verdict(waydown, file) == (win, assumed)


def test_an_integer_grid_s_value_groups(waydown, tmp_path):
    def with_group(name):
        values = [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "moss", "groupUid": 7}]
        defs = {"layers": [{"identifier": "Collisions", "intGridValues": values,
                            "intGridValuesGroups": [{"uid": 7, "identifier": name}]}]}
        level = ldtk_level("L", ["#######", "#S.2.X#", "#######"])
        return verdict(waydown, ldtk(tmp_path / "a.ldtk", "Free", level, defs=defs))

    assert with_group("Walkable") == ("RRRR", [])
    assert with_group("Solid") == (None, [])
    assert with_group("Plants") == (None, ["unknown-tile"])


def test_a_polygon_blocks_only_its_inside(waydown, tmp_path):
    corners = [(0, 0), (48, 0), (48, 48), (32, 48), (32, 16), (0, 16)]
    hook = {**thing("Wall"), "polygon": [{"x": x, "y": y} for x, y in corners]}
    file = tiled(tmp_path / "a.tmj", ["P...", "S...", "...X", "...."], P=hook)
    win, assumed = verdict(waydown, file)
    assert (len(win), assumed) == (6, [])


def test_a_tile_object_blocks_where_its_collision_shape_is(waydown, tmp_path):
    trunk = {"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 8, "width": 16, "height": 8}]}}
    tree = {"gid": 2, "y": 32, "height": 32}
    assert verdict(waydown, tiled(tmp_path / "a.tmj", ["S.X", "#T#"], tiles=[trunk], T=tree)) == ("RR", [])
    assert verdict(waydown, tiled(tmp_path / "a.tmj", ["###", "STX"], tiles=[trunk], T=tree)) == (None, [])


def test_a_door_painted_two_tiles_thick_takes_one_key(waydown, tmp_path):
    rows = ["#######", "#SKDDX#", "#######"]
    door = {"id": 1, "type": "Door", "properties": properties({"key": "red"})}
    file = tiled(tmp_path / "a.tmj", rows, layer("Doors", rows, {"D": 2}), tiles=[door], K=thing("RedKey"))
    assert verdict(waydown, file) == ("RRRR", [])


def test_an_isometric_map_is_a_square_grid(waydown, tmp_path):
    # Objects count both axes in tile heights, and a tile object stands on its cell's lowest corner.
    key = {**thing("Key"), "gid": 2, "x": 48, "y": 32, "width": 32, "height": 64}
    file = tiled(tmp_path / "a.tmj", KEY_BEFORE, fields={"orientation": "isometric", "tilewidth": 32},
                 D=thing("Door", locked=True), K=key)
    assert verdict(waydown, file) == ("RRRR", [])
