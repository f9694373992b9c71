"""Runs benchmarks that are built already, and prints their rows as a Markdown table. See tests/bench/run."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent.parent / "docs" / "performance.md"
HEADING = ["| Work | Waydown | Peer | Peer's figure | Ratio | Target | |", "|---|--:|---|--:|--:|--:|---|"]


def three_digits(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def figure(amount: float, unit: str) -> str:
    if unit == "ns":
        for size, name in ((1e9, "s"), (1e6, "ms"), (1e3, "µs")):
            if abs(amount) >= size:
                return f"{three_digits(amount / size)} {name}"
    return f"{three_digits(amount)} {unit}".strip()


def table_line(row: dict[str, Any]) -> str:
    if "skipped" in row:
        return f"| {row['name']} | | | | | | skipped: {row['skipped']} |"
    unit, target, peer = row["unit"], row.get("target"), row.get("peer")
    judged = row["ours"] / row["theirs"] if peer else row["ours"]
    cells = [row["name"], figure(row["ours"], unit)]
    cells += [peer, figure(row["theirs"], unit), f"{three_digits(judged)}×"] if peer else ["", "", ""]
    if target is None:
        cells += ["", ""]
    else:
        cells += [f"≤ {target:g}×" if peer else f"≤ {figure(target, unit)}"]
        cells += ["met" if judged <= target else "**missed**"]
    return "| " + " | ".join(cells) + " |"


def machine(build: Path) -> str:
    cpu_file = Path("/proc/cpuinfo")
    cpu = re.search(r"model name\s*: (.*)", cpu_file.read_text()) if cpu_file.exists() else None
    compiler = re.findall(r"CMAKE_CXX_COMPILER:\w+=(.*)", (build / "CMakeCache.txt").read_text())[0]
    version = subprocess.run([compiler, "--version"], capture_output=True, text=True).stdout.splitlines()[0]
    return f"Measured on {cpu[1] if cpu else platform.machine()}, {os.cpu_count()} cores, with {version}."


def run_benchmark(name: str, build: Path) -> list[str]:
    """Prints and returns its lines of the table."""
    script = HERE / f"{name}_bench.py"
    command = [sys.executable, str(script)] if script.exists() else [str(build / f"{name}_bench")]
    environment = {**os.environ, "WAYDOWN": str(build / "waydown")}
    lines = []
    with subprocess.Popen(command, cwd=HERE.parent.parent, env=environment, stdout=subprocess.PIPE) as child:
        for text in child.stdout or ():
            lines.append(table_line(json.loads(text)))
            print(lines[-1], flush=True)
    if child.returncode != 0:
        raise subprocess.CalledProcessError(child.returncode, command)
    return lines


def with_table(page: str, name: str, lines: list[str]) -> str:
    """The page with new lines between the marks `<!-- name -->` and `<!-- end -->`."""
    before, mark, rest = page.partition(f"<!-- {name} -->\n")
    if not mark:
        return f"{page}\n## {name}\n\n" + with_table(f"<!-- {name} -->\n<!-- end -->\n", name, lines)
    return before + mark + "".join(line + "\n" for line in lines) + rest[rest.index("<!-- end -->"):]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("build", type=Path)
    parser.add_argument("names", nargs="+")
    arguments = parser.parse_args()
    build = arguments.build.resolve()

    tables = {"machine": [machine(build)]}
    print(*tables["machine"], "", *HEADING, sep="\n", flush=True)
    status = 0
    for name in arguments.names:
        try:
            tables[name] = HEADING + run_benchmark(name, build)
        except subprocess.CalledProcessError as failure:
            print(f"{name}: the benchmark failed with status {failure.returncode}", file=sys.stderr)
            status = 1
    if arguments.write:
        page = PAGE.read_text(encoding="utf-8")
        for name, lines in tables.items():
            page = with_table(page, name, lines)
        PAGE.write_text(page, encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main())
