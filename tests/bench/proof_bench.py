"""`waydown check` on the hard levels, as whole processes, each required to be complete.

The peer for sixteen-keys is SPIN's breadth-first search alone: the compiled verifier is timed, and making it
is not. Its model is as tight as the maze allows: one byte for the tile and one bit for each key, no doors'
flags, one indivisible step for each move, and a hash table sized to fit. It is required to store the same
states as Waydown, give or take the wins. Waydown's time also holds reading the level, the backward search for
softlocks and the other findings.

Bytes a state: the growth of peak memory over a tiny level, for a level where nothing reduces (16 levers that
each work a door), at a size just after the hash table has doubled.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import measure

HARD = measure.ROOT / "tests" / "data" / "hard"


def proved_states(level: Path) -> int:
    done = subprocess.run([measure.WAYDOWN, "check", level, "--json"], capture_output=True, check=True)
    [proof] = json.loads(done.stdout)["levels"]
    if not proof["complete"] or not proof["winnable"]:
        raise RuntimeError(f"{level.name} was not proved")
    return int(proof["states"])


def check(level: Path) -> measure.Cost:
    return measure.run([measure.WAYDOWN, "check", level])


def promela(level: dict[str, Any]) -> str:
    """The maze of kept keys and doors, in which taking every key wins. Its tables are C constants, so that
    they are no part of the state. A wall needs a key that does not exist."""
    width = level["width"]
    keys = [o for o in level["objects"] if o["type"] == "key"]
    bits = {key["color"]: 1 << index for index, key in enumerate(keys)}
    needs = [0 if tile == "." else 1 << len(keys) for row in level["tiles"] for tile in row]
    gives = [0] * len(needs)
    start = 0
    for o in level["objects"]:
        at = o.get("y", 0) * width + o.get("x", 0)
        if o["type"] == "start":
            start = at
        elif o["type"] == "key":
            gives[at] = bits[o["color"]]
        elif o["type"] == "door":
            needs[at] = bits[o["key"]]
    tables = "".join(f"static const int {name}[] = {{{', '.join(map(str, table))}}};\n"
                     for name, table in [("maze_needs", needs), ("maze_gives", gives)])
    won = sum(bits.values())
    moves = "".join(
        f":: d_step {{ c_expr {{ !(maze_needs[now.at + {step}] & ~now.held) && now.held != {won} }}"
        f" -> c_code {{ now.at += {step}; now.held |= maze_gives[now.at]; }} }}\n"
        for step in [-width, width, -1, 1])
    return (f"c_decl {{\n{tables}}}\nbyte at = {start};\nunsigned held : {len(keys)};\n"
            f"active proctype player() {{\nend: do\n{moves}od\n}}\n")


def build_verifier(level: Path, folder: Path) -> list[object]:
    (folder / "maze.pml").write_text(promela(json.loads(level.read_text())))
    subprocess.run(["spin", "-a", "maze.pml"], cwd=folder, check=True, capture_output=True)
    flags = ["-O2", "-w", "-DBFS", "-DSAFETY", "-DNOREDUCE", "-DNOBOUNDCHECK", "-DNOFAIR", "-DNOCOMP"]
    subprocess.run(["cc", *flags, "-o", "pan", "pan.c"], cwd=folder, check=True)
    command: list[object] = [folder / "pan", "-w19", "-n"]
    output = subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True, text=True)
    stored = re.search(r"(\d+) states, stored", output.stdout)
    if not stored or not 0 <= int(stored[1]) - proved_states(level) <= 20:
        raise RuntimeError(f"SPIN searched another maze:\n{output.stdout}")
    return command


def lever_level(file: Path, levers: int) -> Path:
    objects: list[dict[str, Any]] = [
        {"id": "start", "type": "start", "x": 0, "y": 1},
        {"id": "sign", "type": "announcer", "x": 15, "y": 0, "h": 6},
        {"id": "exit", "type": "waydown", "x": 16, "y": 2, "taught_by": "sign"}]
    for n in range(levers):
        objects.append({"id": f"lever{n}", "type": "button", "mode": "toggle", "x": n, "y": 0,
                        "publishes": f"t{n}", "publishes_up": f"t{n}"})
        objects.append({"id": f"door{n}", "type": "door", "x": n, "y": 5,
                        "on": [{"topic": f"t{n}", "do": "toggle"}]})
    file.write_text(json.dumps({"format": "waydown-level", "version": 1, "width": 17, "height": 6,
                                "rooms": [{"id": "hall", "x": 0, "y": 0, "w": 17, "h": 6}],
                                "objects": objects}))
    return file


def compare_times(folder: Path) -> None:
    names = ["sixteen-keys", "twelve-rooms", "twelve-rooms-all-treasure"]
    keys, rooms, treasure = levels = [HARD / f"{name}.level.json" for name in names]
    for level in levels:
        proved_states(level)
    if shutil.which("spin"):
        verifier = build_verifier(keys, folder)
        ours, spin = measure.median_costs(lambda: check(keys), lambda: measure.run(verifier), rounds=15)
        measure.report("Prove sixteen-keys", ours.nanoseconds, "SPIN, breadth-first", spin.nanoseconds, 1)
    else:
        measure.skip("Prove sixteen-keys", "spin is not installed")
    base, *others = measure.median_costs(
        lambda: check(keys), lambda: check(rooms), lambda: check(treasure), rounds=15)
    for name, cost, target in zip(names[1:], others, [1, 12]):
        measure.report(f"Prove {name}", cost.nanoseconds, "sixteen-keys", base.nanoseconds, target)


def weigh_states(folder: Path) -> None:
    tiny, large = lever_level(folder / "tiny.json", 1), lever_level(folder / "large.json", 16)
    grown = (check(large).megabytes - check(tiny).megabytes) * 1e6
    measure.report("Memory for a state where nothing reduces", grown / proved_states(large), target=64,
                   unit="bytes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare_times(Path(scratch))
        weigh_states(Path(scratch))
