"""The Debian package: what it declares, and that its program works from any folder."""

import configparser
import json
import re
import shutil

import pytest
from building import run
from driver import Display, Editor
from PIL import Image

pytestmark = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's dpkg-dev")
CAMPAIGN = "builtin:levels/learning.campaign.json"


@pytest.fixture(scope="module")
def deb(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    run("cpack", "--config", program.parent / "CPackConfig.cmake", "-B", folder, cwd=folder)
    [package] = folder.glob("waydown_*.deb")
    return package


@pytest.fixture(scope="module")
def usr(deb):
    run("dpkg-deb", "--extract", deb, deb.parent / "unpacked")
    return deb.parent / "unpacked/usr"


@pytest.fixture(scope="module")
def depends(deb):
    return {need.split()[0] for need in run("dpkg-deb", "--field", deb, "Depends").stdout.split(",")}


@pytest.fixture(scope="module")
def proofs(usr, tmp_path_factory):
    report = run(usr / "bin/waydown", "check", CAMPAIGN, "--json", cwd=tmp_path_factory.mktemp("elsewhere"))
    return json.loads(report.stdout)["levels"]


def packages_holding(name):
    found = run("dpkg-query", "--search", f"*/{name}").stdout
    return {line.split(":")[0] for line in found.splitlines()}


def test_it_depends_on_every_library_that_the_program_links(usr, depends):
    libraries = re.findall(r"NEEDED\s+(\S+)", run("objdump", "-p", usr / "bin/waydown").stdout)
    assert any("glfw" in library for library in libraries)
    for library in [*libraries, "libGL.so.1"]:
        assert packages_holding(library) & depends, library


@pytest.mark.parametrize(
    "font",
    ["Inter-Regular.otf", "DejaVuSansMono.ttf", "forkawesome-webfont.ttf", "DroidSansFallbackFull.ttf"])
def test_it_depends_on_the_fonts(depends, font):
    assert packages_holding(font) & depends


def test_its_files_belong_to_root_and_all_may_read_them(deb):
    for line in run("dpkg-deb", "--contents", deb).stdout.splitlines():
        assert re.match(r"(drwxr-xr-x|-rwxr-xr-x|-rw-r--r--) root/root .* \./usr/", line), line


def test_the_desktop_entry_names_the_program_and_its_icon(usr):
    desktop = configparser.ConfigParser(interpolation=None)
    desktop.read(usr / "share/applications/waydown.desktop")
    entry = desktop["Desktop Entry"]
    assert run(usr / "bin" / entry["Exec"].split()[0], "--version").stdout
    with Image.open(usr / f"share/icons/hicolor/256x256/apps/{entry['Icon']}.png") as icon:
        assert icon.size == (256, 256)


def test_it_checks_and_plays_its_campaign(usr, proofs, tmp_path):
    assert len(proofs) > 1
    assert all(level["complete"] and level["winnable"] and not level["findings"] for level in proofs)
    moves = "".join(level["solution"] for level in proofs)
    played = run(usr / "bin/waydown", "play", CAMPAIGN, "--moves", moves, "--json", cwd=tmp_path)
    outcome = json.loads(played.stdout)
    assert (outcome["won"], outcome["level"]) == (True, len(proofs) - 1)


def test_its_window_opens_the_campaign_and_plays(usr, proofs, tmp_path):
    keys = {"U": "Up", "D": "Down", "L": "Left", "R": "Right", "W": "space"}
    with Display() as display, Editor(usr / "bin/waydown", display, tmp_path) as editor:
        assert len(editor.fact("levels")) == len(proofs)
        editor.key("F5")
        editor.wait(lambda: editor.fact("play"), "play to start")
        editor.key(*[keys[move] for move in proofs[0]["solution"]])
        editor.wait(lambda: editor.fact("play")["won"] or editor.fact("play")["level"] == 1, "a win")
