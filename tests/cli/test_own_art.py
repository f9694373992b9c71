"""A map is drawn from its tilesets, and a level from the user's sprite sheet."""

import json

import pytest
from mapmaking import TILESET, layer, ldtk, ldtk_level, thing, tiled
from PIL import Image, ImageChops

RED, GREEN, BLUE, WHITE = (200, 0, 0), (0, 200, 0), (0, 0, 200), (255, 255, 255)


@pytest.fixture(autouse=True)
def sheet(tmp_path):
    """Three tiles: red, green, and blue with a white quarter at its top right."""
    image = Image.new("RGB", (64, 16), BLUE)
    for box, color in [((0, 0, 16, 16), RED), ((16, 0, 32, 16), GREEN), ((40, 0, 48, 8), WHITE)]:
        image.paste(color, box)
    image.save(tmp_path / "t.png")
    return image


def rendered(waydown, file):
    result = waydown("render", file, "-o", "out.png", "--tile-size", 16, "--no-wires")
    assert result.returncode == 0, result.stderr
    return Image.open(file.parent / "out.png").convert("RGB"), result.stderr


def tile_of(image, x, y=0):
    return image.crop((16 * x, 16 * y, 16 * x + 16, 16 * y + 16))


def same(a, b):
    return ImageChops.difference(a, b).getbbox() is None


def test_tile_layers_with_every_flip(waydown, tmp_path, sheet):
    flipped = layer("Ground", ["01234567"], {str(flips): 3 | flips << 29 for flips in range(8)})
    hidden = layer("Notes", ["#" * 8], visible=False)
    file = tiled(tmp_path / "a.tmj", ["." * 8], flipped, hidden,
                 fields={"tilesets": [{**TILESET, "image": "t.png"}]})
    image, warnings = rendered(waydown, file)
    assert warnings == ""
    for flips in range(8):
        expected = tile_of(sheet, 2)
        for bit, flip in [(1, Image.TRANSPOSE), (2, Image.FLIP_TOP_BOTTOM), (4, Image.FLIP_LEFT_RIGHT)]:
            expected = expected.transpose(flip) if flips & bit else expected
        assert same(tile_of(image, flips), expected), flips


def test_objects_have_their_pictures(waydown, tmp_path, sheet):
    key, statue = {**thing("Key"), "gid": 3 | 1 << 31, "y": 16}, {**thing("Statue"), "gid": 2, "y": 16}
    turned = {**thing("Coin"), "gid": 3, "rotation": 90}
    file = tiled(tmp_path / "a.tmj", ["KOC"], K=key, O=statue, C=turned,
                 fields={"tilesets": [{**TILESET, "image": "t.png"}]})
    image, _ = rendered(waydown, file)
    assert same(tile_of(image, 0), tile_of(sheet, 2).transpose(Image.FLIP_LEFT_RIGHT))
    assert same(tile_of(image, 1), tile_of(sheet, 1))
    assert same(tile_of(image, 2), tile_of(sheet, 2).transpose(Image.ROTATE_270))


def test_ldtk_tiles_in_a_world(waydown, tmp_path, sheet):
    levels = [ldtk_level(name, ["."], at=(x, 0)) for x, name in enumerate("AB")]
    for flip, level in enumerate(levels):
        level["layerInstances"].insert(0, {
            "__identifier": "Look", "__type": "Tiles", "__gridSize": 16, "__cWid": 1, "__cHei": 1,
            "__tilesetDefUid": 1, "gridTiles": [{"px": [0, 0], "src": [32, 0], "f": 2 * flip, "t": 2}]})
    defs = {"tilesets": [{"uid": 1, "identifier": "T", "relPath": "t.png", "tileGridSize": 16}]}
    image, _ = rendered(waydown, ldtk(tmp_path / "a.ldtk", "GridVania", *levels, defs=defs))
    assert same(tile_of(image, 0), tile_of(sheet, 2))
    assert same(tile_of(image, 1), tile_of(sheet, 2).transpose(Image.FLIP_TOP_BOTTOM))


def test_a_missing_image_falls_back_with_a_warning(waydown, tmp_path):
    rows = ["####", "#SX#", "####"]
    ours, _ = rendered(waydown, tiled(tmp_path / "a.tmj", rows))
    file = tiled(tmp_path / "a.tmj", rows, fields={"tilesets": [{**TILESET, "image": "gone.png"}]})
    image, warnings = rendered(waydown, file)
    assert same(image, ours) and "warning: the image gone.png cannot be drawn" in warnings


def level_with(file, art):
    file.write_text(json.dumps({"format": "waydown-level", "version": 1, "width": 3, "height": 1, "art": art,
                                "tiles": ["#.."], "objects": [{"id": "d", "type": "door", "x": 2, "y": 0}]}))
    return file


def test_a_level_takes_its_look_from_a_sheet_and_exports_it(waydown, tmp_path, sheet):
    art = {"sheet": "t.png", "wall": 0, "floor": [1], "types": {"door": 2}}
    file = level_with(tmp_path / "a.level.json", art)
    image, warnings = rendered(waydown, file)
    assert same(image, sheet.crop((0, 0, 48, 16))) and warnings == ""
    assert waydown("fmt", file).stderr == "" and json.loads(file.read_text())["art"] == art
    waydown("export", file, "-o", "a.tmj")
    tiles = Image.open(tmp_path / "a.tiles.png").convert("RGB")
    assert [tiles.getpixel((x, 8)) for x in (8, 24)] == [GREEN, RED]


@pytest.mark.parametrize("art, warning", [
    ({"sheet": "t.png", "wall": 9}, "the sheet has no cell 9"),
    ({"sheet": "t.png", "wal": 0}, "did you mean 'wall'?"),
    ({"sheet": "gone.png"}, "gone.png cannot be drawn"), ("t.png", "in art"),
])
def test_a_mistake_in_art_is_a_warning(waydown, tmp_path, art, warning):
    assert warning in rendered(waydown, level_with(tmp_path / "a.level.json", art))[1]
