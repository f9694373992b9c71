"""No verdict on a map rests on a silent guess."""

import pytest
from mapmaking import layer, properties, report, side, thing, tiled, verdict

CORRIDOR = ["#######", "#S.O.X#", "#######"]
HALL = ["#######", "#..O..#", "#S...X#", "#######"]


def test_the_verdict_says_so_until_the_side_file_accepts_it(waydown, tmp_path):
    file = tiled(tmp_path / "a.tmj", CORRIDOR, O=thing("Statue"))
    before = file.read_bytes()
    result = waydown("check", "a.tmj")
    assert result.returncode == 0 and "a.tmj: proved, assuming that 'Statue'" in result.stdout
    assert "a.tmj: map a, layer Things, tile 3,1: assuming" in result.stdout
    assert waydown("check", "a.tmj", "--strict").returncode == 1
    [assumption] = report(waydown, file)["assumptions"]
    assert assumption["objects"] == ["Statue#79"]
    assert assumption["where"].items() >= {"map": "a", "layer": "Things", "id": "79", "tile": [3, 1]}.items()

    side(file, accept=[assumption["id"]])
    result = waydown("check", "a.tmj", "--strict")
    assert result.returncode == 0 and "assuming" not in result.stdout
    assert verdict(waydown, side(file, classes={"statue": "wall"})) == (None, [])
    assert file.read_bytes() == before


@pytest.mark.parametrize("rows, stranger, kinds", [
    (HALL, thing("Statue"), []),
    (["#######", "#..O..#", "#S.O.X#", "#######"], thing("Statue"), ["unknown-object"]),
    (["##.####", "##O####", "#S...X#", "#######"], thing("Statue"), []),
    (HALL, thing("Statue", power=3), ["unknown-object"]),
    (HALL, thing("Statue", sprite="lion"), []),
    (HALL, thing("Enemy", hp=100), []),
    (HALL, thing("Enemy", drops="SmallKey"), ["unknown-field"]),
    (CORRIDOR, thing("Enemy"), ["dodged-monster"]),
    (CORRIDOR, thing("Door"), ["free-door"]),
    (CORRIDOR, thing("Door", locked=False, magic=2), ["unknown-field"]),
    (HALL, thing("Lever", target="nobody"), ["broken-link"]),
    (HALL, thing("Door", key="red"), ["leaky-door", "no-key"]),
    (["###O###", "#S...X#"], thing("Door", key="red"), ["no-key"]),
    (HALL, thing("Teleporter"), ["dead-end"]),
    (HALL, thing("Start"), ["several-starts"]),
    (HALL, thing("Spikes"), ["behaviour"]),
    (HALL, {**thing("Coin"), "x": -500}, ["outside-map"]),
    (HALL, {**thing("Wall"), "width": 7}, ["wall-off-grid"]),
])
def test_what_is_doubted(waydown, tmp_path, rows, stranger, kinds):
    win, assumed = verdict(waydown, tiled(tmp_path / "a.tmj", rows, O=stranger))
    assert win is not None and assumed == kinds


def test_a_layer_is_doubted_unless_something_else_says_what_blocks(waydown, tmp_path):
    water = layer("Water", CORRIDOR, {"O": 2})
    assert verdict(waydown, tiled(tmp_path / "a.tmj", CORRIDOR, water, walls="Walls"))[1] == ["unknown-layer"]
    assert verdict(waydown, tiled(tmp_path / "a.tmj", CORRIDOR, water, walls="Collisions"))[1] == []


@pytest.mark.parametrize("name", ["main", "Ground"])
def test_empty_cells_beside_the_floor_are_doubted(waydown, tmp_path, name):
    def draw(*rows):
        solid = {"id": 0, "properties": properties({"collides": True})}
        painted = layer(name, rows, {"#": 1, ".": 2, "S": 2, "X": 2})
        return tiled(tmp_path / "a.tmj", rows, painted, walls=None, tiles=[solid])

    assert verdict(waydown, draw("##### ", "#S.X# ", "##### ")) == ("RR", [])
    file = draw("#####", "#S X#", "#####")
    assert verdict(waydown, file) == (None, ["empty-is-wall"])
    assert verdict(waydown, side(file, layers={name: "floor"})) == (None, [])
    assert verdict(waydown, side(file, layers={name: "tiles"})) == ("RR", [])


@pytest.mark.parametrize("first, second, result", [
    (thing("Enemy"), thing("Enemy"), ("RRRR", ["dodged-monster"])),
    (thing("Door", locked=False), thing("Door", locked=False), ("RRRR", [])),
    (thing("Door", locked=False), thing("Door", key="red"), ("RRRR", ["no-key", "shared-tile"])),
    (thing("Exit"), thing("Door", locked=False), ("RR", [])),
    (thing("Exit"), thing("Door", key="red"), (None, ["no-key"])),
])
def test_objects_that_share_a_tile_do_not_stop_the_proof(waydown, tmp_path, first, second, result):
    file = tiled(tmp_path / "a.tmj", ["#######", "#S.ABX#", "#######"], A=first,
                 B={**second, "x": 50})
    assert verdict(waydown, file) == result


def test_a_missing_tileset_is_doubted(waydown, tmp_path):
    file = tiled(tmp_path / "a.tmj", HALL, fields={"tilesets": [{"firstgid": 1, "source": "gone.tsx"}]})
    assert [assumption["id"] for assumption in report(waydown, file)["assumptions"]] == ["unread: gone.tsx"]


def test_whether_a_key_is_spent_is_asked_only_where_it_matters(waydown, tmp_path):
    things = dict(K=thing("Key"), D=thing("Door", locked=True))
    file = tiled(tmp_path / "a.tmj", ["#######", "#SKDDX#", "#######"], **things)
    assert verdict(waydown, file) == (None, ["spent-key"])
    assert verdict(waydown, side(file, objects={"Key": {"kept": True}})) == ("RRRR", [])


def test_a_new_value_of_a_known_field_is_noticed(waydown, tmp_path):
    file = side(tmp_path / "a.tmj", objects={"doorType=OPEN|SHUT": {"open": True}})
    assert verdict(waydown, tiled(file, CORRIDOR, O=thing("Door", doorType="OPEN"))) == ("RRRR", [])
    assumed = verdict(waydown, tiled(file, CORRIDOR, O=thing("Door", doorType="BOMB")))[1]
    assert {"unknown-field", "unused-entry"} <= set(assumed)
