"""What a NAME_bench.py needs to print its rows for tests/bench/run. measure.hpp is the same for C++."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
WAYDOWN = Path(os.environ.get("WAYDOWN", ROOT / "build" / "waydown")).resolve()


@dataclass(frozen=True)
class Cost:
    nanoseconds: float
    megabytes: float  # the peak of resident memory


def run(command: Sequence[object], environment: Mapping[str, str] | None = None, status: int = 0) -> Cost:
    """Runs a command, which must exit with `status`, and returns its wall time and memory."""
    with tempfile.NamedTemporaryFile("r") as peak:
        # A child of ours would start its peak at this process's size; a child of GNU time does not.
        timed = ["time", "--quiet", "--format=%M", f"--output={peak.name}", *map(str, command)]
        start = time.perf_counter_ns()
        done = subprocess.run(timed, env={**os.environ, **(environment or {})}, capture_output=True)
        elapsed = time.perf_counter_ns() - start
        if done.returncode != status:
            raise RuntimeError(f"{command} exited with {done.returncode}: {done.stderr.decode()}")
        return Cost(elapsed, int(peak.read()) * 1024 / 1e6)


def median_costs(*samplers: Callable[[], Cost], rounds: int = 5) -> list[Cost]:
    """Calls the samplers in turn, after one round to warm up, and returns each one's medians."""
    samples = [[sample() for sample in samplers] for _ in range(rounds + 1)][1:]
    return [
        Cost(statistics.median(c.nanoseconds for c in costs), statistics.median(c.megabytes for c in costs))
        for costs in zip(*samples)
    ]


def report(
    name: str, ours: float, peer: str = "", theirs: float = 0, target: float | None = None, unit: str = "ns"
) -> None:
    """Prints a row. `target` is the highest ratio that meets it or, with no peer, the highest figure."""
    row = {"name": name, "unit": unit, "ours": ours, "peer": peer, "theirs": theirs, "target": target}
    print(json.dumps(row), flush=True)


def skip(name: str, reason: str) -> None:
    print(json.dumps({"name": name, "skipped": reason}), flush=True)
