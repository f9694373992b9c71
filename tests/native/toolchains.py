"""What the tests of the C++ adapters and the C# probe share."""

import json
import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@cache
def conda_prefix(name):
    done = subprocess.run([HERE / "install", name], capture_output=True, text=True)
    if done.returncode == 3:
        pytest.skip(done.stderr.strip())
    assert done.returncode == 0, done.stderr
    return Path(done.stdout.strip())


def debian_program(name):
    missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return shutil.which(name) or missing(f"{name} is not installed")


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.S | re.M)


def line_of(source, ending):
    [line] = [i for i, text in enumerate(source.splitlines(), 1) if text.endswith(ending)]
    return line


def records(trace, kind):
    found = map(json.loads, Path(trace).read_text(encoding="utf-8").splitlines())
    return [record for record in found if record["t"] == kind]


def report(program, trace):
    """What `waydown ghosts --json` says of a trace that it must read whole."""
    done = subprocess.run([program, "ghosts", trace, "--json"], capture_output=True, text=True, timeout=300)
    assert done.returncode in (0, 1), done.stderr
    said = json.loads(done.stdout)
    assert not said["partial"], done.stdout
    return said


def findings(program, trace):
    return sorted((Path(finding["site"] or "").name, finding["confidence"], finding["subscriptions"])
                  for finding in report(program, trace)["findings"])
