"""What each probe adds to a game: CPU time of one program with and without it, writing to a file.

A publish has one subscriber and a payload of two fields. A subscription is made and ended at once, which
reads the call stack twice. The Phaser frame is a real step of a scene with 100 moving sprites and one
listener of its own, under jsdom with a stubbed canvas, so it holds none of the time that drawing takes.
So is the Matter frame, which probes/matter.cjs describes.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile

import measure

GAMES = measure.ROOT / "tests" / "bench" / "probes"
PROBES = measure.ROOT / "core" / "probes"
BUNDLED = tempfile.TemporaryDirectory()
SEARCH = {
    "NODE_PATH": f"{measure.ROOT}/tests/probes/node_modules:{BUNDLED.name}",
    "PYTHONPATH": f"{PROBES}/python",
    "PYTHONDONTWRITEBYTECODE": "1",
    "LUA_PATH": f"{PROBES}/lua/?.lua;{PROBES}/lua/?/init.lua;;",
}
PROGRAMS = {
    "Phaser 3.90": ["node", f"{GAMES}/overhead.cjs", "phaser-3.90"],
    "Node EventEmitter": ["node", f"{GAMES}/overhead.cjs", "events"],
    "eventemitter3": ["node", f"{GAMES}/overhead.cjs", "eventemitter3"],
    "blinker": [sys.executable, f"{GAMES}/overhead.py", "blinker"],
    "pyglet": [sys.executable, f"{GAMES}/overhead.py", "pyglet"],
    "Lua 5.4": ["lua5.4", f"{GAMES}/overhead.lua"],
}


def sample(command: list[str]) -> dict[str, float]:
    """Nanoseconds for each kind of work, as the program timed it."""
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.check_output(command, cwd=folder, env={**os.environ, **SEARCH})
    return dict(json.loads(output))


def matter_game() -> None:
    figures = sample(["node", f"{GAMES}/matter.cjs"])
    measure.report("Phaser 3.90 probe: Matter frame", figures["probed"], "no probe", figures["bare"], 1.15)
    measure.report("Phaser 3.90 probe: a minute of Matter", figures["megabytes"], target=5, unit="MB")


def main() -> None:
    bundler = measure.ROOT / "cmake" / "bundle_probes.cmake"
    subprocess.run(["cmake", f"-DOUT={BUNDLED.name}", "-P", str(bundler)], check=True)
    if shutil.which("node"):
        subprocess.run([measure.ROOT / "tests" / "probes" / "install"], check=True)
        matter_game()
    for name, command in PROGRAMS.items():
        if not shutil.which(command[0]):
            measure.skip(f"{name} probe", f"{command[0]} is not installed")
            continue
        rounds = [(sample([*command, "probe"]), sample([*command, "bare"])) for _ in range(3)]
        for work in rounds[0][0]:
            probed, bare = (statistics.median(times[work] for times in side) for side in zip(*rounds))
            measure.report(f"{name} probe: {work}", probed, "no probe", bare)


if __name__ == "__main__":
    main()
