"""`waydown play` and `waydown replay`."""

import json
import shutil

import pytest


@pytest.fixture
def level(root, tmp_path):
    """A sign, a red key, a treasure and the way down, in a row."""
    return shutil.copy(root / "tests/data/frozen/v1-played.level.json", tmp_path / "row.level.json")


def edit(file, change):
    document = json.loads(file.read_text())
    change(document)
    file.write_text(json.dumps(document))


def test_json_gives_the_whole_result(waydown, level):
    run = waydown("play", level, "--moves", "r r", "--json")
    assert run.returncode == 0
    assert json.loads(run.stdout) == {
        "won": False, "level": 0, "turns": 2, "player": [2, 0], "keys": {"red": 1}, "treasures": 0,
        "lost": False, "health": 3, "crawl": [{"source": "sign", "text": "Take the key."},
                                              {"source": None, "text": "You found the red key."}]}


def test_text_keeps_escape_codes_from_the_terminal(waydown, level):
    edit(level, lambda d: d["objects"][1].update(messages=["\x1b[2J{}"]))
    run = waydown("play", level, "--moves", "RRRR")
    assert "\x1b" not in run.stdout and "[2J{}" in run.stdout
    assert run.stdout.endswith("Won after 4 turns, at 4,0.\nCarrying 1 red key, 1 treasure.\n")


def test_a_recorded_replay_passes_until_the_level_changes(waydown, level, tmp_path):
    (tmp_path / "replays").mkdir()
    assert waydown("play", level.name, "--moves", "RRRR", "--record", "replays/win.json").returncode == 0
    assert json.loads((tmp_path / "replays/win.json").read_text())["source"] == "../row.level.json"
    assert waydown("replay", "replays/win.json").returncode == 0

    edit(level, lambda d: d["objects"][2].update(color="blue"))
    run = waydown("replay", "replays/win.json")
    assert (run.returncode, run.stdout) == (1, "replays/win.json: differs: won: expected true, got false\n")
    run = waydown("replay", "replays/win.json", "absent.json", "--json")
    report = json.loads(run.stdout)
    assert (run.returncode, report["error"]["kind"]) == (2, "io")
    assert report["replays"][0]["difference"]["field"] == "won"


@pytest.mark.parametrize("teardown, kinds", [
    ("scoped", set()), ("none", {"ghost"}), ("new-bus", {"lost-listener"}), ("flush-objects", {"ghost"})])
def test_ghosts_finds_each_teardowns_fault_in_the_trace(waydown, level, tmp_path, root, teardown, kinds):
    campaign = {"format": "waydown-campaign", "version": 1, "levels": [level.name] * 2}
    (tmp_path / "c.json").write_text(json.dumps(campaign))
    run = waydown("play", "c.json", "--moves", "RRRRRR", "--teardown", teardown, "--trace", "t.jsonl")
    assert run.returncode == 0
    findings = json.loads(waydown("ghosts", "t.jsonl", "--json").stdout)["findings"]
    assert {finding["kind"] for finding in findings} == kinds
    for finding in findings:
        file, line = finding["site"].split(":")
        source = (root / file).read_text().splitlines()[int(line) - 1]
        assert finding["confidence"] == "confirmed"
        assert ("site" if file.endswith(".cpp") else '"') in source


def test_an_event_loop_names_its_topics(waydown, level):
    def echo(name, heard):
        return {"id": name, "type": "trigger", "x": 1, "y": 0, "once": False, "publishes": name,
                "on": [{"topic": heard, "do": "trigger"}]}

    edit(level, lambda d: d["objects"].extend([echo("ping", "pong"), echo("pong", "ping")]))
    run = waydown("play", level, "--moves", "R", "--json")
    error = json.loads(run.stdout)["error"]
    assert (run.returncode, error["kind"]) == (1, "event-loop")
    assert "ping -> pong -> ping" in error["message"]


def test_an_invalid_level_is_not_played(waydown, level):
    edit(level, lambda d: d["objects"].pop(0))
    run = waydown("play", level, "--moves", "R")
    assert (run.returncode, run.stdout) == (1, "")
    assert "row.level.json" in run.stderr and "start" in run.stderr


@pytest.mark.parametrize("options, cause", [
    (["--moves", "RRX"], "move 3 is 'X'"),
    (["--teardown", "some"], "scoped, none, new-bus, flush-objects"),
    (["--trace", "no/folder.jsonl"], "no/folder.jsonl"),
    (["--record", "row.level.json"], "would replace a level"),
    (["--trace", "row.level.json"], "would replace a level")])
def test_bad_usage_says_why_and_loses_nothing(waydown, level, options, cause):
    before = level.read_bytes()
    run = waydown("play", level, *options)
    assert run.returncode == 2 and cause in run.stderr
    assert level.read_bytes() == before


@pytest.mark.parametrize("option", ["--trace", "--record"])
def test_an_output_that_cannot_be_written_is_named_once(waydown, level, option):
    run = waydown("play", level, option, "row.level.json/out")
    assert (run.returncode, run.stderr.count("row.level.json/out")) == (2, 1)
