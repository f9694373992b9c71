"""Follows the README in a fresh clone, deletes the clone, and tries what was installed.

It builds everything again, so only .ci/run names this file.
"""

import shutil

import pytest
from building import run
from test_deb import (  # noqa: F401
    proofs, test_it_checks_and_plays_its_campaign, test_its_window_opens_the_campaign_and_plays)


@pytest.fixture(scope="module")
def usr(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    checkout = folder / "my waydown"
    run("git", "clone", "--quiet", root.as_uri(), checkout)
    first_run = run(checkout / "run", "--version", cwd=folder, timeout=3000)
    assert first_run.stdout.startswith("waydown ") and first_run.stdout.count("\n") == 1
    run("cmake", "--install", checkout / "build", "--prefix", folder / "usr")
    shutil.rmtree(checkout)
    return folder / "usr"
