"""Fixtures for the tests that run the built program."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("WAYDOWN", ROOT / "build" / "waydown")).resolve()
ON_WINDOWS = PROGRAM.suffix == ".exe"


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return ROOT


@pytest.fixture(scope="session")
def program():
    """The program under test: $WAYDOWN, or build/waydown. A .exe is run through Wine."""
    return ROOT / "tests/windows/waydown" if ON_WINDOWS else PROGRAM


def pytest_runtest_setup(item):
    if ON_WINDOWS and item.get_closest_marker("posix"):
        pytest.skip("Windows has no such thing")
    if not ON_WINDOWS and item.get_closest_marker("windows"):
        pytest.skip("tools/test-windows runs this")


@pytest.fixture
def waydown(program, tmp_path):
    """Runs the program with no display, in the test's own folder."""
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}

    def run(*arguments, **options):
        if ON_WINDOWS:
            options.pop("preexec_fn", None)  # Wine itself cannot start under a cap on memory.
        defaults = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True, "timeout": 300}
        return subprocess.run([str(program), *map(str, arguments)], **{**defaults, **options})

    return run
