"""waydown import, on small maps that have what the samples lack."""

import base64
import gzip
import json
import os
import resource
import shutil
import struct
import zlib

import pytest
from importing import FIXTURES, Imported, play

IDS = [0, 1, 0x80000001, 0x10000000, 0x60000002, 0]
PACKED = struct.pack("<6I", *IDS)


def zstd(block, repeats=1):
    """A frame of raw blocks; or, of one byte, blocks that repeat it 128 KiB times."""
    kind, size = (1, 1 << 17) if len(block) == 1 else (0, len(block))
    headers = [(size << 3 | kind << 1 | (i == repeats - 1)).to_bytes(3, "little") for i in range(repeats)]
    return b"\x28\xb5\x2f\xfd\x00\x50" + b"".join(header + block for header in headers)


def encoded(data):
    return base64.b64encode(data).decode()


def tmx(content, size='width="3" height="2"'):
    return f'<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">\n{content}</map>'


def walls(data, attributes):
    return tmx(f'<layer name="walls" width="3" height="2"><data {attributes}>{data}</data></layer>')


def tmj(*layers, **fields):
    return json.dumps({"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": layers, **fields})


@pytest.fixture
def imported(waydown, tmp_path):
    def run(text, *options):
        (tmp_path / "map").write_text(text, "utf-8")
        return Imported(waydown, "map", tmp_path / "out", "--force", *options)

    return run


def test_a_tiled_map(waydown, tmp_path):
    cellar = Imported(waydown, FIXTURES / "cellar.tmx", tmp_path)
    assert cellar.level["tiles"] == ["########", "#......#", "#...#.##", "########"]
    assert cellar.places() == {
        "playerspawn": ("start", 1, 1), "lever": ("button", 2, 1), "gate": ("door", 4, 1),
        "key": ("key", 3, 1), "sign": ("announcer", 5, 1), "exit": ("waydown", 6, 1),
        "barrel": ("decor", 1, 2), "loose": ("treasure", 2, 2), "coin": ("treasure", 5, 2)}
    assert cellar.by_id["key"]["props"]["weight"] == 2
    assert cellar.by_id["barrel"]["props"]["stats"] == {"mass": 1.5}
    assert cellar.level["props"]["music"] == "drips"
    assert cellar.subjects("Image layers") == ["Mist"]
    outcome = play(waydown, cellar.files[0], "RRRRR")
    assert outcome["won"] and {"source": "sign", "text": "Première ligne\nsecond line"} in outcome["crawl"]


def test_the_map_file_overrides_the_guesses(waydown, tmp_path):
    frozen = FIXTURES.parent / "frozen/v1.import-map.json"
    cellar = Imported(waydown, FIXTURES / "cellar.tmx", tmp_path, "--map", frozen)
    assert cellar.level["tiles"] == ["........", ".#......", "......#.", "........"]
    assert cellar.by_id["barrel"]["type"] == "chest" and cellar.by_id["barrel"]["on"][0]["say"] == "Empty."
    assert (tmp_path / "cellar.import-map.json").read_text() == frozen.read_text()

    (tmp_path / "m.json").write_text('{"classes": {"barel": "Chest"}}')
    result = waydown("import", FIXTURES / "cellar.tmx", "-o", "b", "--map", "m.json")
    assert "did you mean 'Barrel'?" in result.stdout
    (tmp_path / "m.json").write_text('{"classes": {"Barrel": "chesst"}}')
    result = waydown("import", FIXTURES / "cellar.tmx", "-o", "c", "--map", "m.json")
    assert result.returncode == 2 and "classes.Barrel" in result.stderr


@pytest.mark.parametrize("compression, data", [
    ("", PACKED), ("zlib", zlib.compress(PACKED)), ("gzip", gzip.compress(PACKED)), ("zstd", zstd(PACKED)),
], ids=["plain", "zlib", "gzip", "zstd"])
def test_every_encoding_gives_the_same_walls(imported, compression, data):
    layer = {"type": "tilelayer", "name": "walls", "width": 3, "height": 2}
    for text in [walls(encoded(data), f'encoding="base64" compression="{compression}"'),
                 walls(",\r\n".join(map(str, IDS)), 'encoding="csv"'),
                 walls("".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in IDS), ""),
                 tmj({**layer, "data": IDS}),
                 tmj({**layer, "data": encoded(data), "encoding": "base64", "compression": compression})]:
        assert imported(text).level["tiles"] == [".##", ".#."]


def test_infinite_maps_with_negative_chunks(imported):
    chunks = [{"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1]},
              {"x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 1, 0, 0]}]
    start = {"id": 1, "class": "Start", "x": -4, "y": -4}
    as_json = tmj({"type": "tilelayer", "name": "floor", "chunks": chunks},
                  {"type": "objectgroup", "objects": [start]}, infinite=True)
    as_xml = tmx('<layer name="floor"><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1'
                 '</chunk><chunk x="0" y="0" width="2" height="2">1,1,0,0</chunk></data></layer>'
                 '<layer><data/></layer>'
                 '<objectgroup><object class="Start" x="-4" y="-4"/></objectgroup>', 'infinite="1"')
    for text in [as_json, as_xml]:
        result = imported(text)
        assert (result.level["tiles"], result.places()) == ([".##", "#.."], {"start": ("start", 0, 0)})


@pytest.mark.parametrize("name, meaning", [
    ("DoorKey", "key"), ("key_door", "door"), ("EnemySpawn", "monster"), ("ItemSpawn", "decor"),
    ("Monkey", "decor"), ("ExitSign", "announcer"), ("EXIT", "waydown"), ("Switches", "button"),
    ("WallTorch", "decor"), ("Player1Start", "start"),
])
def test_classes_are_guessed_by_whole_words(imported, name, meaning):
    assert imported(tmx(f'<objectgroup><object type="{name}"/></objectgroup>')).objects[0]["type"] == meaning


def test_an_ldtk_project(waydown, tmp_path):
    attic = Imported(waydown, FIXTURES / "attic.ldtk", tmp_path / "out")
    assert attic.files == [tmp_path / "out/attic.level.json"] and os.listdir(tmp_path) == ["out"]
    assert attic.level["tiles"] == ["......", "##...."]
    assert attic.places() == {
        "hero": ("start", 0, 0), "plate": ("button", 1, 0), "door": ("door", 3, 0),
        "popup": ("announcer", None, None), "enemy": ("monster", 4, 0)}
    assert attic.by_id["door"]["h"] == 2 and attic.by_id["enemy"]["route"] == "DU"
    assert attic.subjects("leads out of the level") == ["plate (targets)"]
    outcome = play(waydown, attic.files[0], "RRR")
    assert outcome["player"] == [3, 0] and [line["text"] for line in outcome["crawl"]] == ["One", "Two"]


def test_ldtk_before_version_0_8(imported):
    hero = {"identifier": "Hero", "width": 8, "height": 8, "pivotX": 0.5, "pivotY": 1}
    layers = [{"__identifier": "A", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 1,
               "intGrid": [{"coordId": 1, "v": 0}, {"coordId": 2, "v": -1}]},
              {"__identifier": "B", "__type": "Entities", "__gridSize": 8,
               "entityInstances": [{"__identifier": "Hero", "px": [20, 8]}]}]
    old = imported(json.dumps({"jsonVersion": "0.6.2", "defs": {"entities": [hero]}, "levels": [
        {"identifier": "Old", "pxWid": 24, "pxHei": 8, "layerInstances": layers}]}))
    assert (old.level["tiles"], old.places()) == ([".#."], {"hero": ("start", 2, 0)})


@pytest.mark.posix
def test_missing_and_endless_side_files_are_reported(waydown, tmp_path):
    shutil.copy(FIXTURES / "cellar.tmx", tmp_path)
    os.mkfifo(tmp_path / "cellar.tsx")
    cellar = Imported(waydown, "cellar.tmx", tmp_path / "out")
    assert "not a plain file" in cellar.subjects("A tileset cannot be read")[0]
    assert "red-key.tx" in cellar.subjects("A template cannot be read")[0]


def test_nothing_is_overwritten_unasked(waydown, tmp_path):
    (tmp_path / "out").mkdir()
    mine = tmp_path / "out/cellar.campaign.json"
    mine.write_text("mine")
    command = ["import", FIXTURES / "cellar.tmx", "-o", "out"]
    result = waydown(*command)
    assert result.returncode == 2 and "--force" in result.stderr
    assert os.listdir(tmp_path / "out") == [mine.name] and mine.read_text() == "mine"
    assert waydown(*command, "--force").returncode == 0 and "waydown-campaign" in mine.read_text()

    mine.write_text('{"format": "waydown-campaign", "version": 99}')
    assert "version 99" in waydown(*command, "--force").stderr


@pytest.mark.posix
def test_force_does_not_write_through_a_link(waydown, tmp_path):
    (tmp_path / "cellar.campaign.json").symlink_to(tmp_path / "elsewhere")
    assert waydown("import", FIXTURES / "cellar.tmx", "-o", ".", "--force").returncode == 2
    assert not (tmp_path / "elsewhere").exists()


def test_names_reach_the_terminal_as_text(waydown, tmp_path):
    (tmp_path / "a.tmj").write_text(tmj({"type": "objectgroup", "objects": [{"type": "\x1b[2J{}%s"}]}))
    output = waydown("import", "a.tmj", "-o", "out").stdout
    assert "\\x1b[2J{}%s" in output and "\x1b" not in output


@pytest.mark.parametrize("text, message", [
    (lambda: tmx("").replace("orthogonal", "staggered"), "the map is staggered isometric"),
    (lambda: tmj(orientation="hexagonal"), "the map is hexagonal"),
    (lambda: walls("1,2", 'encoding="csv"'), "map:2: <data>: expected 6 tiles, found 2"),
    (lambda: walls(encoded(zlib.compress(PACKED)[:-6]), 'encoding="base64" compression="zlib"'), "cut short"),
    (lambda: walls(encoded(zstd(b"\0", 100_000)), 'encoding="base64" compression="zstd"'), "longer than"),
    (lambda: walls(encoded(gzip.compress(bytes(1 << 26))), 'encoding="base64" compression="gzip"'), "longer"),
    (lambda: tmx("", 'width="100000" height="2"'), "limit of 8,192"),
    (lambda: tmx("", 'width="1" width="2" height="2"'), "duplicate attribute 'width'"),
    (lambda: tmx("<group>" * 100_000 + "</group>" * 100_000), "deeper than the limit"),
    (lambda: tmx("<a/>" * 8_000_001), "limit of 8,000,000"),
    (lambda: tmx("<layer>"), "map:2: broken XML"),
    (lambda: '{"hello": 1}', "neither a Tiled map nor an LDtk project"),
])
def test_refusals_are_clear_and_take_little_memory(waydown, tmp_path, text, message):
    (tmp_path / "map").write_text(text())
    result = waydown("import", "map", "-o", "out",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20)))
    assert result.returncode == 2 and message in result.stderr
    assert not (tmp_path / "out").exists()
