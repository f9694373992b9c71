"""Reading a world: `waydown play` with no moves, on 300 maps against 30.

Each map is a .tmj file of 40x30 tiles with three tile layers and 24 objects, and all share a tileset. They
stand ten to a row in a .world file. Whole processes are measured, so the time includes joining the maps,
looking for assumptions, validation and the start of play.
"""

import json
import random
import tempfile
from pathlib import Path

from measure import WAYDOWN, median_costs, report, run

WIDTH, HEIGHT = 40, 30


def write_map(file: Path, chance: random.Random, has_start: bool) -> None:
    spots = chance.sample(range(WIDTH * HEIGHT), 24)
    objects: list[dict[str, object]] = []
    for i, spot in enumerate(spots):
        kind = "Start" if has_start and i == 0 else ["Coin", "Door", "Lever", "Key", "Statue", "Enemy"][i % 6]
        link = [{"name": "target", "type": "object", "value": i}] if kind == "Lever" else []
        objects.append({"id": i + 1, "type": kind, "x": spot % WIDTH * 16, "y": spot // WIDTH * 16,
                        "width": 16, "height": 16, "properties": link})
    layers: list[dict[str, object]] = [
        {"type": "tilelayer", "name": name, "width": WIDTH, "height": HEIGHT,
         "data": [chance.randint(1, 64) if chance.random() < share else 0 for _ in range(WIDTH * HEIGHT)]}
        for name, share in [("Ground", 1), ("Details", 0.1), ("Walls", 0.2)]]
    layers.append({"type": "objectgroup", "name": "Things", "objects": objects})
    file.write_text(json.dumps({"width": WIDTH, "height": HEIGHT, "tilewidth": 16, "tileheight": 16,
                                "tilesets": [{"firstgid": 1, "source": "tiles.tsj"}], "layers": layers}))


def main(folder: Path) -> None:
    chance = random.Random(1)
    (folder / "tiles.tsj").write_text(json.dumps({"name": "tiles", "tilewidth": 16, "tileheight": 16}))
    maps = []
    for i in range(300):
        write_map(folder / f"{i}.tmj", chance, has_start=i == 0)
        maps.append({"fileName": f"{i}.tmj", "x": i % 10 * WIDTH * 16, "y": i // 10 * HEIGHT * 16})
    for count in (30, 300):
        (folder / f"{count}.world").write_text(json.dumps({"maps": maps[:count]}))
    large, small = median_costs(lambda: run([WAYDOWN, "play", folder / "300.world"]),
                                lambda: run([WAYDOWN, "play", folder / "30.world"]))
    report("Read a world of 300 maps", large.nanoseconds, "one of 30", small.nanoseconds, 12)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
