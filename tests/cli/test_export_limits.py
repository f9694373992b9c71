"""Exports of the largest levels. These are slow in a build that is not optimised."""

import json

from importing import Imported


def crowded_level(file, count, **fields):
    objects = [{"id": f"o{i}", "type": "decor", "x": i % 1000, "y": i // 1000, **fields}
               for i in range(count)]
    file.write_text(json.dumps({"format": "waydown-level", "version": 1, "width": 1000, "height": 500,
                                "rooms": [{"id": "r", "x": 0, "y": 0, "w": 1000, "h": 500}],
                                "objects": objects}))
    return objects


def test_an_export_at_the_limit_imports(waydown, tmp_path):
    objects = crowded_level(tmp_path / "a.json", 500_000)
    assert waydown("export", "a.json", "-o", "a.tmj").returncode == 0
    assert Imported(waydown, "a.tmj", tmp_path / "out").objects == objects


def test_a_map_that_would_not_import_is_not_written(waydown, tmp_path):
    crowded_level(tmp_path / "a.json", 401_000, name="n", sprite="s", hidden=True, props=1, notes=1)
    result = waydown("export", "a.json", "-o", "a.tmj")
    assert result.returncode == 2 and "would not import again" in result.stderr
    assert not (tmp_path / "a.tmj").exists()
