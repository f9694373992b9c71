"""`waydown render --graph`."""

import json
import re

import pytest
from PIL import Image


def test_the_graph_names_keys_locks_and_the_point_of_no_return(waydown, root, tmp_path):
    level = root / "levels/broken/softlock.level.json"
    assert waydown("render", level, "--graph", "-o", "g.dot").returncode == 0
    text = (tmp_path / "g.dot").read_text("utf-8")
    passages = re.findall(r'r\d+ -> r\d+ \[label="(.*?)"', text)
    assert sorted(passages) == ["NO RETURN\\nred", "red"]
    assert re.search(r'r0 \[label="START.*red key', text) and "GOAL" in text


@pytest.mark.parametrize("kept, label", [(False, "red ×2"), (True, "red")])
def test_locks_in_a_row_say_how_many_keys_they_take(waydown, tmp_path, kept, label):
    row = [{"type": "start"}, *[{"type": "key", "color": "red", "kept": kept}] * 2,
           *[{"type": "door", "key": "red"}] * 2, {"type": "waydown"}]
    (tmp_path / "a.json").write_text(json.dumps({
        "format": "waydown-level", "version": 2, "width": 6, "height": 1, "tiles": ["......"],
        "objects": [{"id": f"o{x}", "x": x, "y": 0, **each} for x, each in enumerate(row)]}))
    assert waydown("render", "a.json", "--graph", "-o", "g.dot").returncode == 0
    assert re.findall(r'r\d+ -> r\d+ \[label="(.*?)"', (tmp_path / "g.dot").read_text("utf-8")) == [label]


def test_a_name_stays_text_in_graphviz(waydown, root, tmp_path):
    level = (root / "levels/broken/softlock.level.json").read_text()
    (tmp_path / "a.json").write_text(level.replace('"red"', json.dumps('x"]; \\N &lt;')))
    assert waydown("render", "a.json", "--graph", "-o", "g.gv").returncode == 0
    assert r'label="x\"]; \\N &amp;lt;"' in (tmp_path / "g.gv").read_text("utf-8")


def test_the_picture_has_the_colour_of_no_return(waydown, root, tmp_path):
    def has_red(level):
        assert waydown("render", root / "levels" / level, "--graph", "-o", "g.png").returncode == 0
        return (0xFF, 0x6B, 0x72) in Image.open(tmp_path / "g.png").convert("RGB").getdata()

    assert has_red("broken/softlock.level.json")
    assert not has_red("11-two-floors.level.json")


def test_an_invalid_level_has_no_graph(waydown, tmp_path):
    (tmp_path / "a.json").write_text('{"format": "waydown-level", "version": 1, "width": 1, "height": 1}')
    done = waydown("render", "a.json", "--graph", "-o", "g.png")
    assert (done.returncode, "no start" in done.stderr, (tmp_path / "g.png").exists()) == (1, True, False)
