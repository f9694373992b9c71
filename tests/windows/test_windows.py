"""What is particular to the Windows program, short of its window. tools/test-windows runs these."""

import json
import os
import re
import shutil
import socket
import subprocess
import zipfile
from pathlib import Path

import pytest
from browsers import confined_browser, serving
from listening import Listener
from probing import confirmed

EDGE = "drive_c/Program Files (x86)/Microsoft/Edge/Application/msedge.exe"
ENDLESS = {"format": "waydown-level", "version": 1, "tiles": [".."], "objects": [
    {"id": "start", "type": "start", "x": 0, "y": 0},
    {"id": "exit", "type": "waydown", "on": [{"topic": "end", "do": "trigger"}]},
    {"id": "clock", "type": "counter", "count": 2_000_000_000, "publishes": "end",
     "on": [{"topic": "game.tick", "do": "trigger"}]}]}


@pytest.fixture
def built():
    return Path(os.environ["WAYDOWN"]).parent


@pytest.fixture
def in_console(built, tmp_path):
    """Gives the exit status of a command typed in a console, and the text that the console then shows."""
    def run(command, *ctrl_c_at):
        subprocess.run(["wine", built / "stand_in_console.exe", "shown", f"Z:{built}/{command}", *ctrl_c_at],
                       cwd=tmp_path, check=True, timeout=300)
        status, text = (tmp_path / "shown").read_text("utf-16-le").split("\n", 1)
        return int(status), text
    return run


def test_the_zip_is_all_that_is_needed(built, tmp_path):
    [file] = built.glob("waydown-*-windows.zip")
    zipfile.ZipFile(file).extractall(tmp_path)
    folder = tmp_path / file.stem
    for name in "waydown.com", "include/waydown/bus.hpp", "licences/waydown.txt", "licences/fonts-inter.txt":
        assert (folder / name).stat().st_size > 0
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", folder / "waydown.exe"], text=True)
    assert "(Windows GUI)" in headers, "a double click would open a console"
    assert set(re.findall(r"DLL Name: (\w+)\.dll", headers)) <= {
        "ADVAPI32", "CRYPT32", "GDI32", "IMM32", "KERNEL32", "msvcrt", "ole32", "SHELL32", "USER32", "WS2_32"}


def test_a_game_builds_on_the_zips_bus_and_records_under_any_name(built, waydown, tmp_path):
    [file] = built.glob("waydown-*-windows.zip")
    zipfile.ZipFile(file).extractall(tmp_path)
    (tmp_path / "game.cpp").write_text("""#include <windows.h>
        #include <waydown/bus.hpp>
        int main() { waydown::Bus bus(waydown::Recorder::to_file("鍵.jsonl")); bus.publish("hello"); }""")
    subprocess.run(["x86_64-w64-mingw32-g++-posix", "-std=c++20", "-static", f"-I{file.stem}/include",
                    "game.cpp", f"{file.stem}/lib/libwaydown_bus.a", "-ogame.exe"], cwd=tmp_path, check=True)
    subprocess.run(["wine", "game.exe"], cwd=tmp_path, check=True)
    assert b"hello" in (tmp_path / "鍵.jsonl").read_bytes() and waydown("ghosts", "鍵.jsonl").returncode == 0


@pytest.mark.parametrize("name", ["waydown.exe", "waydown.com"])
def test_a_console_shows_output_and_errors_in_any_alphabet(in_console, root, tmp_path, name):
    shutil.copy(root / "levels/tour/crypt.level.json", tmp_path / "склеп.json")
    status, text = in_console(name + " check склеп.json нет.json")
    assert status == 2 and "склеп.json: proved" in text and "waydown: нет.json: cannot read" in text


@pytest.mark.parametrize("name", ["waydown.exe", "waydown.com"])
def test_ctrl_c_ends_a_proof_with_what_is_known(in_console, root, tmp_path, name):
    shutil.copy(root / "levels/tour/crypt.level.json", tmp_path / "a.json")
    (tmp_path / "b.json").write_text(json.dumps(ENDLESS))
    status, text = in_console(name + " check a.json b.json --max-states 2000000000", "a.json: proved")
    assert status == 3 and "cancelled" in text.replace(" ", "")


def test_wildcards_are_expanded_and_backslashes_are_not_printed(waydown, root, tmp_path):
    shutil.copytree(root / "levels/tour", tmp_path / "tour")
    report = json.loads(waydown("check", "tour\\cr*.json", "--json").stdout)
    assert [level["file"] for level in report["levels"]] == ["tour/crypt.level.json"]


def test_no_second_program_shares_the_port(program, waydown):
    with Listener(program) as first:
        second = waydown("ghosts", "--listen", first.port)
    assert second.returncode == 2 and "in use" in second.stderr


def test_watch_finds_edge_and_talks_to_it(built, program, tmp_path):
    edge = Path(os.environ["WINEPREFIX"], EDGE)
    edge.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(built / "stand_in_browser.exe", edge)
    (tmp_path / "game.html").write_text("""<script>for (const name of ['Cave', 'Cave', 'Cave']) {
        waydown.open(name); addEventListener('resize', () => {}); waydown.close(name); }
        waydown.end();</script>""")
    with serving(tmp_path) as url, socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        environment = {**os.environ, "BROWSER_PORT": str(server.getsockname()[1])}
        watch = subprocess.Popen([program, "watch", url + "game.html", "--headless", "--json"],
                                 stdout=subprocess.PIPE, env=environment)
        browser = [confined_browser(tmp_path), "--headless", "--remote-debugging-pipe", "--no-first-run",
                   f"--user-data-dir={tmp_path}/profile", "--disable-background-networking", "--disable-sync",
                   "--disable-component-update", "--disable-dev-shm-usage",
                   *(["--no-sandbox"] if os.geteuid() == 0 else []), "about:blank"]
        with server.accept()[0] as pipes:
            chromium = subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4>&0', "sh", *browser], stdin=pipes,
                                        stderr=subprocess.DEVNULL)
        report = json.loads(watch.communicate(timeout=120)[0])
    assert confirmed(report) == [("ghost", "game.html:2", 3)]
    chromium.wait(timeout=60)  # It quits only once the stand-in has been ended.
