"""One look of the C# probe at a heap of 200,000 objects, against a full garbage collection of that heap."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import measure

NATIVE = measure.ROOT / "tests/native"
SOURCES = [*(measure.ROOT / "core/probes/csharp").glob("*.cs"), measure.ROOT / "tests/bench/probes/Heap.cs"]


def compare(name: str, prefix: str, runner: Path | str, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "Heap.exe")
        subprocess.run([sys.executable, NATIVE / "dotnet.py", prefix, game, "-optimize", *options, *SOURCES],
                       check=True)
        environment = {**os.environ, "DOTNET_CLI_TELEMETRY_OPTOUT": "1"}
        output = subprocess.check_output([runner, game], cwd=folder, env=environment, text=True)
        if Path(folder, "trace.jsonl").read_text().count('"t":"sub"') != 100:
            raise RuntimeError("the probe did not find the 100 handlers")
    first, *later = ([float(word) for word in line.split()] for line in output.splitlines())
    look, collection = (statistics.median(pair[side] for pair in later) for side in (0, 1))
    measure.report(f"{name}: a look at 200,000 objects", look, "a full collection", collection, target=10)
    measure.report(f"{name}: the first look, which also reads the IL", first[0])


def main() -> None:
    installed = subprocess.run([NATIVE / "install", "dotnet"], capture_output=True, text=True)
    if installed.returncode != 0:
        return measure.skip("C# probe", installed.stderr.strip())
    prefix = installed.stdout.strip()
    compare(".NET 8", prefix, Path(prefix, "lib/dotnet/dotnet"))
    if not shutil.which("mono"):
        return measure.skip("Mono", "mono is not installed")
    compare("Mono", prefix, "mono", "--mono")


if __name__ == "__main__":
    main()
