"""What the tests of all the probes share."""

import atexit
import functools
import importlib.util
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
GAMES = HERE / "games"


def missing(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")


@functools.cache
def joined_probes():
    """The search paths of the Python and Lua probes, each joined into one file as it is shipped."""
    folder = tempfile.mkdtemp(prefix="waydown-probes-")
    atexit.register(shutil.rmtree, folder)
    subprocess.run(["cmake", f"-DOUT={folder}", "-P", HERE / "../../cmake/join_probes.cmake"], check=True)
    return {"PYTHONPATH": folder, "LUA_PATH": f"{folder}/?.lua;;"}


@functools.cache
def javascript_probes():
    """A folder with the JavaScript probes, bundled from the checkout's modules."""
    folder = Path(tempfile.mkdtemp(prefix="waydown-probes-"))
    atexit.register(shutil.rmtree, folder)
    subprocess.run(["cmake", f"-DOUT={folder}", "-P", HERE / "../../cmake/bundle_probes.cmake"], check=True)
    return folder


def need(program):
    return shutil.which(program) or missing(program)


def need_module(name):
    return importlib.util.find_spec(name) or missing(f"the Python module {name}")


def need_npm_packages():
    need("node")
    installed = subprocess.run([HERE / "install"], capture_output=True, text=True)
    if installed.returncode != 0:
        missing(f"{installed.stderr}\nwhat tests/probes/package.json lists")


def headless_love(folder):
    return {"XDG_DATA_HOME": str(folder), "SDL_VIDEODRIVER": "dummy"}


def environment(folder):
    """Lets a game find the probes and the npm packages."""
    return {**os.environ, "NODE_PATH": f"{HERE / 'node_modules'}:{javascript_probes()}", **joined_probes(),
            "PYTHONDONTWRITEBYTECODE": "1", **headless_love(folder)}


def run(*command, cwd, stderr=""):
    """Runs a game, which must succeed, and returns what it printed."""
    done = subprocess.run(command, cwd=cwd, env=environment(cwd), capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert stderr in done.stderr if stderr else done.stderr == "", done.stderr
    return done.stdout


def site(game, mark):
    """The "file:line" of the line that ends with the comment "site: MARK"."""
    lines = (GAMES / game).read_text().splitlines()
    [number] = [i for i, line in enumerate(lines, 1) if line.endswith(f"site: {mark}")]
    return f"{Path(game).name}:{number}"


def confirmed(report):
    return sorted((finding["kind"], Path(finding["site"]).name, finding["subscriptions"])
                  for finding in report["findings"] if finding["confidence"] == "confirmed")


def judge(waydown, trace="trace.jsonl", anything_ends=True):
    """The report of `waydown ghosts`, whose exit status must agree with it."""
    done = waydown("ghosts", trace, "--json")
    report = json.loads(done.stdout)
    warning = f"waydown: {trace}: no scope closed and no object was destroyed, so no ghost could be found\n"
    assert (done.returncode, done.stderr) == (1 if confirmed(report) else 0, "" if anything_ends else warning)
    return report


def records(trace, kind=None):
    found = [json.loads(line) for line in Path(trace).read_text().splitlines() if line]
    return [record for record in found if kind in (None, record["t"])]


def assert_tells_the_truth(trace, calls, listeners):
    """The trace has as many deliveries and live subscriptions as the game counted for itself."""
    assert len(records(trace, "deliver")) == calls > 100
    ended = [record["sub"] for record in records(trace, "unsub")]
    assert len(set(ended)) == len(ended)
    assert len({record["sub"] for record in records(trace, "sub")} - set(ended)) == listeners


def assert_drops_when_nobody_reads(waydown, folder, *command):
    """Runs a game that floods a pipe, then empties the pipe into trace.jsonl itself and goes on."""
    os.mkfifo(folder / "pipe")
    run(*command, cwd=folder)
    assert sum(record["count"] for record in records(folder / "trace.jsonl", "dropped")) > 1000
    assert (folder / "trace.jsonl").stat().st_size < 100_000
    report = judge(waydown)
    assert report["partial"] and report["findings"] == []
