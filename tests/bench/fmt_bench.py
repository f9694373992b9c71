"""Loading and saving a large level: `waydown fmt` against `tiled --export-map`.

The level has 1024x1024 tiles, every one spelled out, and 20,000 objects, half of them wired. Tiled gets the
same level as a .tmx file, made by `waydown export` and Tiled itself, and saves it as .tmx. Before each run
the level gets one more line break, so that `fmt` has to write and flush it. Whole processes are
measured: wall time and peak resident memory. The scaling rows use ten times the tiles and objects.
`fmt` runs the editor's reader and writer, but holds one object at a time where the editor holds them all.
"""

import json
import random
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import WAYDOWN, Cost, median_costs, report, run, skip
from real_tiled import tiled_environment


def write_level(file: Path, side: int, count: int) -> None:
    chance = random.Random(1)
    objects: list[dict[str, object]] = []
    for i, tile in enumerate(chance.sample(range(side * side), count)):
        fields: list[dict[str, object]] = [
            {"type": "button", "publishes": f"plate{i}.pressed"},
            {"type": "door", "on": [{"topic": f"plate{i - 1}.pressed", "do": "open"}]},
            {"type": "key", "color": "red"},
            {"type": "announcer", "messages": [f"This is sign number {i}."]},
        ]
        objects.append({"id": f"object{i}", "x": tile % side, "y": tile // side, **fields[i % 4]})
    tiles = ["".join(chance.choices("...#", k=side)) for _ in range(side)]
    level = {"format": "waydown-level", "version": 1, "width": side, "height": side}
    file.write_text(json.dumps({**level, "tiles": tiles, "objects": objects}))
    run([WAYDOWN, "fmt", file])


def formatter(file: Path) -> Callable[[], Cost]:
    def sample() -> Cost:
        with file.open("a") as stream:
            stream.write("\n")
        return run([WAYDOWN, "fmt", file])

    return sample


def compare(name: str, ours: Cost, peer: str, theirs: Cost, targets: tuple[float, float]) -> None:
    report(f"{name}: time", ours.nanoseconds, peer, theirs.nanoseconds, targets[0])
    report(f"{name}: memory", ours.megabytes, peer, theirs.megabytes, targets[1], "MB")


def main(folder: Path) -> None:
    level, tenfold = folder / "large.level.json", folder / "tenfold.level.json"
    write_level(level, 1024, 20_000)
    name = "Load and save 1024×1024 tiles with 20,000 objects"
    if shutil.which("tiled"):
        def tiled(source: str, result: str) -> Cost:
            command = ["tiled", "--export-map", "tmx", folder / source, folder / result]
            return run(command, tiled_environment(folder))

        run([WAYDOWN, "export", level, "-o", folder / "large.tmj"])
        tiled("large.tmj", "large.tmx")
        ours, theirs = median_costs(formatter(level), lambda: tiled("large.tmx", "saved.tmx"))
        compare(name, ours, "tiled --export-map", theirs, (0.25, 0.3))
    else:
        skip(name, "Tiled is not installed")
    write_level(tenfold, 3238, 200_000)
    large, small = median_costs(formatter(tenfold), formatter(level))
    compare("Load and save ten times that level", large, "the level itself", small, (12, 12))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
