"""What is particular to the Windows program, short of its window. tools/test-windows runs these."""

import json
import os
import re
import shutil
import socket
import subprocess
import zipfile
from pathlib import Path

import pexpect
import pytest
from browsers import confined_browser, serving
from listening import Listener
from probing import confirmed

EDGE = "drive_c/Program Files (x86)/Microsoft/Edge/Application/msedge.exe"
ENDLESS = {"format": "waydown-level", "version": 1, "width": 1, "height": 1, "tiles": ["."], "objects": [
    {"id": "start", "type": "start", "x": 0, "y": 0},
    {"id": "exit", "type": "waydown", "on": [{"topic": "end", "do": "trigger"}]},
    {"id": "clock", "type": "counter", "count": 2_000_000_000, "publishes": "end",
     "on": [{"topic": "game.tick", "do": "trigger"}]}]}


@pytest.fixture
def built():
    return Path(os.environ["WAYDOWN"]).parent


@pytest.fixture(params=["waydown.exe", "waydown.com"])
def in_console(request, built, tmp_path):
    """Starts the program in a console, which Wine shows on a terminal."""
    def start(arguments):
        words = [f"{built}/waydown.com", *arguments.split()]
        if request.param == "waydown.exe":
            words = [f"{built}/stand_in_console.exe", f"Z:{built}/waydown.exe {arguments}"]
        return pexpect.spawn("wine", words, cwd=tmp_path, encoding="utf-8", timeout=120, dimensions=(50, 500))
    return start


def ending(console):
    """The exit status, and the words that were shown. Wine writes a space as a move of the cursor."""
    text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", " ", console.read())
    console.close()
    return console.exitstatus, " ".join(text.split())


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


def test_a_console_shows_output_and_errors_in_any_alphabet(in_console, root, tmp_path):
    shutil.copy(root / "levels/tour/crypt.level.json", tmp_path / "склеп.json")
    status, text = ending(in_console("check склеп.json нет.json"))
    assert status == 2 and "склеп.json: proved" in text and "waydown: нет.json: cannot read" in text


def test_ctrl_c_ends_a_proof_with_what_is_known(in_console, root, tmp_path):
    shutil.copy(root / "levels/tour/crypt.level.json", tmp_path / "a.json")
    (tmp_path / "b.json").write_text(json.dumps(ENDLESS))
    console = in_console("check a.json b.json --max-states 2000000000")
    console.expect("proved")
    console.sendintr()
    status, text = ending(console)
    assert status == 3 and "was cancelled" in text


def test_a_command_runs_with_nowhere_to_print(built, root):
    command = f"Z:{built}/waydown.exe check Z:{root}/levels/tour/crypt.level.json"
    done = subprocess.run(["wine", built / "stand_in_console.exe", command], capture_output=True, timeout=300)
    assert (done.returncode, done.stdout) == (0, b"")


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
