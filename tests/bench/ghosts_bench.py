"""`waydown ghosts --json` on a million records, against only parsing each line with nlohmann's DOM.

Both are whole processes, from start to exit, and memory is the process's peak divided by the records.
One trace is a real Phaser game's, repeated as many runs. The other is one long made-up run with times,
payloads and many owners, in which one object in ten leaks.
"""

import itertools
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import ROOT, WAYDOWN, Cost, median_costs, report, run

RECORDS = 1_000_000


def phaser_lines() -> Iterator[str]:
    return itertools.cycle((ROOT / "tests/data/traces/phaser3-rich.jsonl").read_text().splitlines())


def leaky_records() -> Iterator[dict[str, object]]:
    events = itertools.count()
    for level in itertools.count():
        scope = f"Level#{level}"
        things = range(level * 50, level * 50 + 50)
        yield {"t": "open", "scope": scope, "name": "Level"}
        for thing in things:
            yield {"t": "object", "object": thing, "class": f"Kind{thing % 5}", "scope": scope}
            yield {"t": "sub", "sub": thing, "topic": f"topic{thing % 25}", "owner": thing, "handler": "hear",
                   "site": f"src/thing.js:{thing % 5 + 10}"}
        for turn, event in zip(range(100), events):
            yield {"t": "pub", "event": event, "topic": f"topic{turn % 25}", "data": {"x": turn, "y": level}}
            for thing in things[turn % 25::25]:
                yield {"t": "deliver", "event": event, "sub": thing}
        yield from ({"t": "unsub", "sub": thing, "why": "explicit"} for thing in things if thing % 10)
        yield {"t": "close", "scope": scope}


def leaky_lines() -> Iterator[str]:
    for number, record in enumerate(leaky_records()):
        yield json.dumps({**record, "ms": number / 8}, separators=(",", ":"))


def write(file: Path, lines: Iterator[str], count: int) -> Path:
    file.write_text("\n".join(itertools.islice(lines, count)) + "\n")
    return file


def ghosts(trace: Path, status: int) -> Cost:
    return run([WAYDOWN, "ghosts", trace, "--json"], status=status)


def against_parsing(name: str, trace: Path, status: int) -> None:
    parser = WAYDOWN.parent / "ghosts_bench"
    ours, peer = median_costs(lambda: ghosts(trace, status), lambda: run([parser, trace]))
    row = f"`ghosts` on 1 million records, {name}"
    report(row, ours.nanoseconds, "nlohmann's DOM parse", peer.nanoseconds, 0.25)
    report(f"{row}: memory a record", ours.megabytes * 1e6 / RECORDS, target=100, unit="bytes")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        against_parsing("Phaser", write(folder / "phaser.jsonl", phaser_lines(), RECORDS), 0)
        large = write(folder / "large.jsonl", leaky_lines(), RECORDS)
        against_parsing("leaking", large, 1)
        small = write(folder / "small.jsonl", leaky_lines(), RECORDS // 10)
        more, fewer = median_costs(lambda: ghosts(large, 1), lambda: ghosts(small, 1))
        row, peer = "`ghosts` on ten times the trace", "100,000 records"
        report(row, more.nanoseconds, peer, fewer.nanoseconds, 12)
        report(f"{row}: memory", more.megabytes, peer, fewer.megabytes, 12, "MB")


if __name__ == "__main__":
    main()
