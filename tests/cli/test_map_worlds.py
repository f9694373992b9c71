"""Maps that make one dungeon, with its start and its goal."""

import json

import pytest
from importing import play, sample
from mapmaking import entity, findings, ldtk, ldtk_level, report, reports, side, thing, tiled, verdict

WEST = ["####", "#SK.", "####"]
EAST = ["####", ".DX#", "####"]


def ldtk_pair(file, layout, at=(4, 0), depth=0):
    return ldtk(file, layout, ldtk_level("West", WEST, K=entity("RedKey")),
                ldtk_level("East", EAST, at, depth, D=entity("Door", key="Red")))


@pytest.mark.parametrize("layout", ["GridVania", "Free"])
def test_ldtk_levels_meet_at_their_edges(waydown, tmp_path, layout):
    file = ldtk_pair(tmp_path / "a.ldtk", layout)
    assert verdict(waydown, file) == ("RRRRR", [])
    assert play(waydown, file, "RRRRR")["won"]
    assert verdict(waydown, ldtk_pair(file, layout, at=(4, 1))) == (None, [])
    assert verdict(waydown, ldtk_pair(file, layout, depth=1)) == (None, [])


def test_a_linear_layout_has_a_report_for_each_level(waydown, tmp_path):
    levels = [ldtk_level("One", ["#SX#"]), ldtk_level("Two", ["S#.X"], at=(4, 0))]
    file = ldtk(tmp_path / "a.ldtk", "LinearHorizontal", *levels)
    assert [(one["name"], one["winnable"]) for one in reports(waydown, file)] == [("One", True),
                                                                                  ("Two", False)]
    assert report(waydown, file, "--level", "two")["name"] == "Two"
    assert "there are One, Two" in waydown("check", file, "--level", "three").stderr

    ldtk(file, "Free", *levels)
    assert verdict(waydown, file)[1] == ["several-goals", "several-starts"]
    assert len(reports(waydown, side(file, layout="separate"))) == 2


def test_references_cross_levels_and_depths(waydown, tmp_path):
    top = ldtk_level("Top", ["#SBA#"], A=entity("Stairs", to={"entityIid": "C"}),
                     B=entity("Button", opens=[{"entityIid": "D"}]))
    cellar = ldtk_level("Cellar", ["#CDX#"], depth=-1, C=entity("Stairs", to={"entityIid": "A"}),
                        D=entity("Door"))
    assert verdict(waydown, ldtk(tmp_path / "a.ldtk", "Free", top, cellar)) == ("RRRR", [])


def test_a_world_lists_its_maps_or_matches_them(waydown, tmp_path):
    tiled(tmp_path / "m-0-0.tmj", WEST, K=thing("RedKey"))
    east = tiled(tmp_path / "m-1-0.tmj", EAST, D=thing("Door", key="red"))
    (tmp_path / "m-1-0.tmj~").write_text("a backup")
    world = tmp_path / "a.world"
    for content in [{"maps": [{"fileName": "m-0-0.tmj", "x": -64, "y": 32},
                              {"fileName": east.name, "y": 32}]},
                    {"patterns": [{"regexp": r"m-(\d+)-(\d+)\.tmj", "multiplierX": 64, "multiplierY": 48}]}]:
        world.write_text(json.dumps(content))
        assert verdict(waydown, world) == ("RRRRR", [])

    tiled(east, ["####", ".#T#", "####"], T=thing("Coin"))
    [lost] = [one for one in report(waydown, world)["findings"] if one["kind"] == "unreachable"]
    assert lost["object"] == "m-1-0/Coin#84" and lost["where"]["tile"] == [2, 1]
    assert "a.world: map m-1-0, layer Things, tile 2,1: warning" in waydown("check", "a.world").stdout


@pytest.mark.parametrize("content, message", [
    ({"maps": [{"fileName": "gone.tmx"}]}, "maps[0]"), ({"maps": []}, "lists no maps"),
    ({"patterns": [{"regexp": "("}]}, "not a regular expression"),
    ({"patterns": [{"regexp": "a"}]}, "capture two numbers"),
])
def test_a_broken_world_says_why(waydown, tmp_path, content, message):
    (tmp_path / "a.world").write_text(json.dumps(content))
    result = waydown("check", "a.world")
    assert result.returncode == 2 and "a.world:1" in result.stderr and message in result.stderr


def test_a_pattern_that_backtracks_without_end_is_refused(waydown, tmp_path):
    tiled(tmp_path / "the-long-name-of-a-map-in-the-western-caves.tmj", ["#SX#"])
    (tmp_path / "a.world").write_text(json.dumps({"patterns": [{"regexp": r"([a-z-]+)*_(\d+)"}]}))
    result = waydown("check", "a.world")
    assert result.returncode == 2 and "a.world" in result.stderr and "to try a pattern" in result.stderr


@pytest.mark.parametrize("arrival, assumed", [
    (dict(spawn="porch"), []), (dict(destX=24, destY=8), []), (dict(tileX=1, tileY=0), []),
    ({}, ["warp-arrival"]),
])
def test_a_warp_names_another_map(waydown, tmp_path, arrival, assumed):
    yard = tiled(tmp_path / "yard.tmj", ["#SW#"], W=thing("Warp", map="house.tmj", **arrival))
    tiled(tmp_path / "house.tmj", ["#P.X#"], P=thing("Warp", "porch", map="yard", destX=24, destY=8))
    assert verdict(waydown, yard)[1] == ["way-out"]
    assert verdict(waydown, side(yard, maps=["house.tmj"])) == ("RRR", assumed)


def test_the_start_and_the_goal_can_be_named(waydown, tmp_path):
    file = tiled(tmp_path / "a.tmj", ["#A..C#"], A=thing("Mat", "porch"), C=thing("Chest"))
    assert "--start" in waydown("check", file).stdout
    assert verdict(waydown, file, "--start", "porch", "--goal", "Chest#67") == ("RRR", [])
    assert verdict(waydown, file, "--start", "3,0", "--goal", "a/2,0") == ("L", [])
    assert waydown("play", file, "--start", "porch", "--goal", "3,0", "--moves",
                   "RR").stdout.count("Won") == 1
    result = waydown("check", file, "--start", "pooch")
    assert result.returncode == 2 and "'pooch' is neither an object nor a tile" in result.stderr


def test_a_goal_on_a_wall_between_two_floors_is_an_assumption(waydown, tmp_path):
    file = tiled(tmp_path / "a.tmj", ["#S.#..#"])
    assert "wall-side" in [each["kind"] for each in report(waydown, file, "--goal", "3,0")["assumptions"]]


def test_with_no_goal_it_finds_what_is_out_of_reach_or_can_be_lost(waydown, tmp_path):
    door = thing("Door", locked=True)
    file = tiled(tmp_path / "a.tmj", ["#aDSKDb#c#"], D=door, K=thing("Key"), a=thing("Gem"), b=thing("Gem"),
                 c=thing("Gem"))
    only = report(waydown, file)
    assert not only["has_goal"] and waydown("check", file).returncode == 0
    assert sorted(findings(only)) == [("missable", "Gem#97"), ("missable", "Gem#98"),
                                      ("unreachable", "Gem#99")]


def test_witnesses_of_a_map_replay(waydown, tmp_path):
    waydown("check", ldtk_pair(tmp_path / "a.ldtk", "Free"), "--goal", "Door", "--witnesses", "out")
    [witness] = (tmp_path / "out").glob("*.replay.json")
    assert waydown("replay", witness).returncode == 0


def test_no_output_replaces_a_map(waydown, tmp_path):
    file = ldtk_pair(tmp_path / "a.ldtk", "Free")
    before = file.read_bytes()
    for command in [("play", "--record"), ("play", "--trace"), ("render", "-o")]:
        assert waydown(command[0], file, command[1], file).returncode == 2
    assert file.read_bytes() == before


def test_the_top_down_sample_is_one_dungeon_whose_keys_cross_its_levels(waydown):
    file = sample("ldtk/Typical_TopDown_example.ldtk")
    only = report(waydown, file, "--goal", "type=Rifle")
    assert only["winnable"] and len(only["maps"]) == 3
    # The rifle is in the east, behind a door whose key is in the west, behind one whose key is in the middle.
    assert play(waydown, file, only["solution"][:-25])["keys"] == {"KeyB": 1}
