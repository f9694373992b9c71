"""`waydown check` as whole processes, each required to be complete and, where the answer is known, right.

The peer is SPIN's breadth-first search of sixteen-keys alone: the compiled verifier is timed, and making it
is not. Its model is as tight as the maze allows: one byte for the tile and one bit for each key, no doors'
flags, one indivisible step for each move, and a hash table sized to fit.

Bytes a state: the growth of peak memory between two budgets, on a level that only the search can try, with
the larger budget just after the hash table has doubled.
"""

import functools
import json
import re
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import measure
import proof_levels
from proof_levels import Level

HARD = measure.ROOT / "tests" / "data" / "hard"
SHARED = measure.ROOT.parent / "shared" / "data"
PEER = "SPIN on sixteen-keys"
FIRST_RELEASE = "4aeb403"
MAZE_STATES = 273_320
Sampler = Callable[[], measure.Cost]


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
    if not stored or not 0 <= int(stored[1]) - MAZE_STATES <= 20:
        raise RuntimeError(f"SPIN searched another maze:\n{output.stdout}")
    return command


def saved(folder: Path, name: str, level: Level) -> Path:
    file = folder / f"{name}.level.json"
    file.write_text(json.dumps(level))
    return file


def decided(level: Path, *options: str) -> tuple[dict[str, Any], Sampler]:
    """The level's report, which must be complete, and a sampler of the same command."""
    command = [str(measure.WAYDOWN), "check", str(level), *options]
    done = subprocess.run([*command, "--json"], capture_output=True)
    [proof] = json.loads(done.stdout)["levels"]
    if not proof["complete"]:
        raise RuntimeError(f"{level.name} was not decided")
    return proof, lambda: measure.run(command, status=done.returncode)


def against_spin(spin: Sampler, samplers: list[Sampler], rounds: int = 3) -> tuple[list[measure.Cost], float]:
    """SPIN runs among the others, so that it meets the same load."""
    groups = [samplers[first:first + 10] for first in range(0, len(samplers), 10)]
    costs = [measure.median_costs(spin, *group, rounds=rounds) for group in groups]
    return [cost for group in costs for cost in group[1:]], statistics.median(g[0].nanoseconds for g in costs)


def first_release() -> Path | None:
    """Its program, built once from the history. None if the checkout has no such commit."""
    folder = measure.WAYDOWN.parent / "first-release"
    if not (folder / "build" / "waydown").exists():
        archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=measure.ROOT, capture_output=True)
        if archive.returncode != 0:
            return None
        folder.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        subprocess.run(["bash", "-ec", "source tools/setup.sh; configure build; build build waydown"],
                       cwd=folder, check=True)
    return folder / "build" / "waydown"


def compare_hard_levels(spin: Sampler) -> None:
    maze = HARD / "sixteen-keys.level.json"
    [whole, quick], unit = against_spin(spin, [decided(maze)[1], decided(maze, "--quick")[1]], rounds=15)
    measure.report("Prove sixteen-keys", whole.nanoseconds, PEER, unit)
    measure.report("Prove sixteen-keys, `--quick`", quick.nanoseconds, PEER, unit, 0.2)
    if not (released := first_release()):
        return measure.skip("Proofs against the first release", f"git does not have {FIRST_RELEASE}")
    for name in "sixteen-keys", "twelve-rooms", "twelve-rooms-all-treasure":
        level = HARD / f"{name}.level.json"
        then = functools.partial(measure.run, [released, "check", level])
        ours, theirs = measure.median_costs(decided(level)[1], then, rounds=31)
        measure.report(f"Prove {name}", ours.nanoseconds, "the first release", theirs.nanoseconds, 1)


def compare_dungeons(spin: Sampler, folder: Path) -> None:
    if not (SHARED / "dungeons").is_dir():
        return measure.skip("Dungeons", "../shared/data/dungeons is not here")
    graphs = json.loads((SHARED / "dungeons" / "graphs.json").read_text())
    dungeons = {name: json.loads((SHARED / "dungeons" / f"{name}.level.json").read_text()) for name in graphs}

    def quick(name: str, level: Level) -> Sampler:
        proof, sampler = decided(saved(folder, name, level), "--quick")
        stuck = any(finding["kind"] == "softlock" for finding in proof["findings"])
        answer = graphs[name.removesuffix("+claims")]["answer"]
        if (proof["winnable"], stuck) != (answer["winnable"], bool(answer["softlock"])):
            raise RuntimeError(f"{name} got the wrong verdict")
        return sampler

    costs, unit = against_spin(spin, [quick(name, level) for name, level in dungeons.items()])
    times = [cost.nanoseconds for cost in costs]
    measure.report(f"{len(times)} dungeons, `--quick`: median", statistics.median(times), PEER, unit, 0.5)
    measure.report("The slowest of them", max(times), PEER, unit, 3)
    measure.report("The most memory for one", max(cost.megabytes for cost in costs), target=100, unit="MB")
    claimed = [quick(f"{name}+claims", proof_levels.with_claims(level)) for name, level in dungeons.items()]
    costs, unit = against_spin(spin, claimed)
    measure.report("The slowest with claims on every key and chest", max(c.nanoseconds for c in costs), PEER,
                   unit, 6)
    largest = max(dungeons.values(), key=lambda level: len(level["rooms"]))
    crates = saved(folder, "crates", proof_levels.with_crates(largest, 4))
    [cost], unit = against_spin(spin, [decided(crates, "--quick")[1]])
    measure.report("The largest with a crate puzzle in four rooms", cost.nanoseconds, PEER, unit, 6)


def compare_crate_puzzles(spin: Sampler, folder: Path) -> None:
    puzzles = SHARED / "boxoban" / "hard.jsonl"
    if not puzzles.is_file():
        return measure.skip("Boxoban", "../shared/data/boxoban is not here")
    samplers = []
    for puzzle in map(json.loads, puzzles.read_text().splitlines()):
        proof, sampler = decided(saved(folder, puzzle["name"], puzzle["level"]))
        if not proof["shortest"] or len(proof["solution"]) != puzzle["shortest"]:
            raise RuntimeError(f"{puzzle['name']} did not get its shortest win")
        samplers.append(sampler)
    costs, unit = against_spin(spin, samplers, rounds=1)
    mean = statistics.mean(cost.nanoseconds for cost in costs)
    measure.report(f"{len(costs)} Boxoban puzzles, shortest wins: mean", mean, PEER, unit, 0.5)


def compare_sizes(folder: Path) -> None:
    for title, make, count in [("10,000 triggers that hear a topic", proof_levels.triggers, 10_000),
                               ("5,000 lessons", proof_levels.lessons, 5_000)]:
        large, small = measure.median_costs(
            *(decided(saved(folder, f"size-{size}", make(size)))[1] for size in [count, count // 10]))
        measure.report(f"Prove {title}", large.nanoseconds, "a tenth as many", small.nanoseconds, 12)


def weigh_states(folder: Path) -> None:
    command = [measure.WAYDOWN, "check", saved(folder, "large", proof_levels.levers(16)), "--max-states"]
    few, many = 1_000_000, 6_000_000
    small, large = (measure.run([*command, states], status=3).megabytes for states in [few, many])
    measure.report("Memory for a state of the search", (large - small) * 1e6 / (many - few), target=64,
                   unit="bytes")


def main(folder: Path) -> None:
    if shutil.which("spin"):
        verifier = build_verifier(HARD / "sixteen-keys.level.json", folder)
        spin = functools.partial(measure.run, verifier)
        compare_hard_levels(spin)
        compare_dungeons(spin, folder)
        compare_crate_puzzles(spin, folder)
    else:
        measure.skip("Proofs against SPIN", "spin is not installed")
    compare_sizes(folder)
    weigh_states(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
