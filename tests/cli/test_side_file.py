"""The side file, which says what a map does not."""

import json
import re
import shutil

import pytest
from importing import FIXTURES, ROOT, Imported
from mapmaking import findings, layer, properties, report, side, thing, tiled, verdict

CORRIDOR = ["#######", "#S.O.X#", "#######"]


def test_the_first_version_still_reads(waydown, tmp_path):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "tests/data/frozen/v1.waydown.json", tmp_path / "cellar.waydown.json")
    only = report(waydown, "cellar.tmx")
    assert only["solution"] == "DRRRRR"
    assert not [one for one in only["findings"] if one["severity"] == "error"]


def test_one_file_can_serve_a_folder_and_the_nearer_one_wins(waydown, tmp_path):
    file = tiled(tmp_path / "maps/cave/a.tmj", CORRIDOR, O=thing("Statue"))
    shared = {"classes": {"Statue": "wall", "Elsewhere": "door"}, "start": "b/1,1"}
    (tmp_path / "waydown.json").write_text(json.dumps(shared))
    assert verdict(waydown, file) == (None, [])
    assert verdict(waydown, side(file, classes={"Statue": "decor"})) == ("RRRR", [])


def test_an_import_finds_it_too(waydown, tmp_path):
    file = side(tiled(tmp_path / "a.tmj", CORRIDOR, O=thing("Statue")), classes={"Statue": "chest"})
    assert Imported(waydown, file, tmp_path / "out").by_id["statue"]["type"] == "chest"


def test_tiles_match_on_a_property_s_value(waydown, tmp_path):
    file = tiled(tmp_path / "a.tmj", CORRIDOR, layer("Land", CORRIDOR, {"O": 2}),
                 tiles=[{"id": 1, "properties": properties({"depth": 3})}])
    assert verdict(waydown, side(file, tiles={"depth=3": "wall"})) == (None, [])


@pytest.mark.parametrize("ids, win", [("1,2", "RRRR"), ("1", None), ("2, 1", "RRRR")])
def test_links_by_a_list_of_ids(waydown, tmp_path, ids, win):
    file = tiled(tmp_path / "a.tmj", ["#SBDEX#"], B=thing("Pad", gates=ids), D=thing("Bars", n=1),
                 E=thing("Bars", n=2))
    side(file, objects={"Bars": {"type": "door", "open": False},
                        "Pad": {"type": "button", "targets": "Bars, n={gates}"}}, fields={"n": "props"})
    assert verdict(waydown, file) == (win, [])


def test_links_by_a_shared_number_and_a_kill_room(waydown, tmp_path):
    file = tiled(tmp_path / "a.tmj", ["#a#b#c#", "#S..DX#"], D=thing("Door", room=1),
                 a=thing("Enemy", room=1), b=thing("Enemy", room=1), c=thing("Enemy", room=2))
    side(file, objects={"Door": {"all_sources": "Enemy, room={room}"}})
    assert verdict(waydown, file) == ("URRURR", [])
    side(file, objects={"Door": {"all_sources": "Enemy"}})
    assert verdict(waydown, file)[0] is None


def test_a_warp_past_a_door_that_shuts_behind_the_player(waydown, tmp_path):
    file = tiled(tmp_path / "a.tmj", ["#XSA#B.#"], A=thing("Door", to=2), B=thing("Door", n=2))
    side(file, objects={"to=2": {"warp_past": "n={to}"}, "n=2": {"open": False}})
    [stuck] = report(waydown, file)["findings"]
    assert (stuck["kind"], stuck["moves"]) == ("softlock", "R")


def test_no_warning_is_about_an_object_that_the_team_never_placed(waydown, tmp_path):
    door = thing("Door", locked=False)
    file = tiled(tmp_path / "a.tmj", ["#SX#AB#"], A=door, B=door)
    assert findings(report(waydown, side(file, objects={"#65": {"warp": "#66", "sources": "Exit"}}))) == []


def test_a_class_can_be_a_type_of_the_user_s(waydown, tmp_path):
    toll = {"name": "toll", "fields": [{"name": "price", "kind": "number", "default": 1}],
            "refuses": "treasure < price"}
    (tmp_path / "game.types.json").write_text(json.dumps({"format": "waydown-types", "version": 1,
                                                          "types": [toll]}))
    for price, win in [(1, "RRR"), (2, None)]:
        file = tiled(tmp_path / "a.tmj", ["#SCTX#"], C=thing("Coin"), T=thing("Troll", price=price))
        assert verdict(waydown, side(file, types=["game.types.json"], classes={"Troll": "toll"})) == (win, [])
    assert report(waydown, Imported(waydown, file, tmp_path / "out").files[0])["winnable"] is False


def test_claims_and_lessons(waydown, tmp_path):
    file = tiled(tmp_path / "a.tmj", ["#.SX.#", "##C###"], C=thing("Chest"))
    side(file, add={"hint": {"type": "announcer", "at": "1,0", "messages": ["Bump it."]}},
         objects={"Chest": {"required": True, "taught_by": "hint"}})
    assert sorted(findings(report(waydown, file))) == [("skippable", "Chest#67"), ("untaught", "Chest#67")]


@pytest.mark.parametrize("sections, message", [
    ({"object": {}}, "did you mean 'objects'?"),
    ({"objects": {"Door": "dor"}}, "did you mean 'door'?"),
    ({"objects": {"Door": {"kee": "red"}}}, "for 'Door#79', whose type is door: unknown field 'kee'"),
    ({"objects": {"Door": {"open": "ajar"}}}, "'ajar' is no value for open"),
    ({"objects": {"Door,,": "door"}}, "a term is empty"),
    ({"objects": {"@klass=Door": "door"}}, "@klass is none of"),
    ({"objects": {"Door": {"sources": "Exit", "do": "melt"}}}, "has no action 'melt'"),
    ({"format": "waydown-side-file", "version": 99}, "version 99"),
])
def test_a_mistake_gets_file_line_and_cause(waydown, tmp_path, sections, message):
    result = waydown("check", side(tiled(tmp_path / "a.tmj", CORRIDOR, O=thing("Door")), **sections))
    assert result.returncode == 2 and "a.waydown.json:1" in result.stderr and message in result.stderr


def test_the_manual_s_example_proves_a_map_of_its_kind(waydown, tmp_path):
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/side-file.md").read_text(), re.S)[1]
    (tmp_path / "a.waydown.json").write_text(example)
    rows = ["####C##e#####", "#P.BD..L.T.b#", "#############"]
    things = dict(P=thing("Porch"), B=thing("switch", targetIds="4"), D=thing("door", id=4, doorType="TRAP"),
                  C=thing("chest", contents="SMALL_KEY"), L=thing("door", id=5, doorType="LOCK"),
                  T=thing("door", id=6, doorType="KILL", room=2), e=thing("enemy", room=2), b=thing("boss"))
    assert verdict(waydown, tiled(tmp_path / "a.tmj", rows, **things)) == ("RRRURRRURRRR", [])
