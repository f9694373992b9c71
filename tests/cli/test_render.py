import json

import pytest
from PIL import Image, ImageChops


@pytest.fixture
def level(root):
    return root / "levels/tour/crypt.level.json"


def write_level(folder, **fields):
    file = folder / "a.level.json"
    file.write_text(json.dumps({"format": "waydown-level", "version": 1, "width": 3, "height": 2, **fields}))
    return file


def test_it_draws_a_level_with_or_without_its_wires(waydown, level, tmp_path):
    assert waydown("render", level, "-o", "a.png").returncode == 0
    assert waydown("render", level, "-o", "b.png", "--no-wires").returncode == 0
    wired, bare = (Image.open(tmp_path / name).convert("RGB") for name in ("a.png", "b.png"))
    assert wired.size == (17 * 32, 9 * 32)
    left, top, right, bottom = (side // 32 for side in ImageChops.difference(wired, bare).getbbox())
    assert (left, top, right, bottom) == (8, 4, 11, 5), "the wire runs from the slab to the gate"


def test_a_large_level_gets_small_tiles(waydown, tmp_path):
    waydown("render", write_level(tmp_path, width=1000), "-o", "a.png")
    assert Image.open(tmp_path / "a.png").size == (4000, 8)


def test_sprites_are_found_beside_the_level_and_a_missing_one_is_named(waydown, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (8, 8), (1, 2, 3)).save(tmp_path / "art/vase.png")
    objects = [{"id": name, "type": "decor", "x": x, "y": 0, "sprite": name + ".png"}
               for x, name in enumerate(["vase", "urn"])]
    file = write_level(tmp_path / "art", objects=objects)
    result = waydown("render", file, "-o", "a.png", "--tile-size", 8)
    assert result.returncode == 0
    assert "urn.png" in result.stderr and "vase.png" not in result.stderr
    assert Image.open(tmp_path / "a.png").getpixel((4, 4)) == (1, 2, 3, 255)


@pytest.mark.parametrize("words, cause", [
    (["-o", "a.png", "--tile-size", "0"], "from 1 to 128"),
    (["-o", "a.png", "--tile-size", "big"], "not 'big'"),
    (["-o", "no/such/folder/a.png"], "no/such/folder"),
    (["-o", "a.level.json"], "would replace the level"),
    ([], "--output")])
def test_bad_usage_says_why_and_harms_nothing(waydown, tmp_path, words, cause):
    file = write_level(tmp_path)
    before = file.read_bytes()
    result = waydown("render", file, *words)
    assert result.returncode == 2 and cause in result.stderr
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == before


@pytest.mark.parametrize("tile_size", [2, 8])
def test_rings_piled_on_a_room_stop_darkening_it_and_spare_the_others(waydown, tmp_path, tile_size):
    rooms = [{"id": name, "x": x, "y": 0, "w": 10, "h": 10} for name, x in [("a", 0), ("b", 12)]]

    def picture(*rings):
        objects = [{"id": f"r{i}", "type": "trigger", "ring": room} for i, room in enumerate(rings)]
        file = write_level(tmp_path, width=22, height=10, rooms=rooms, objects=objects)
        assert waydown("render", file, "-o", "a.png", "--tile-size", tile_size).returncode == 0
        image = Image.open(tmp_path / "a.png")
        return [image.getpixel((x * tile_size, 5 * tile_size)) for x in (0, 12)]

    assert picture(*"a" * 2000, "b") == picture(*"a" * 8, "b")
    assert picture(*"a" * 2000, "b")[1] != picture("a")[1]
