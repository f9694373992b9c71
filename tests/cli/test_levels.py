"""The levels that ship with the program."""

import json
from pathlib import Path

import pytest

LEVELS = Path(__file__).resolve().parents[2] / "levels"
CAMPAIGN = LEVELS / "learning.campaign.json"


def read(file):
    return json.loads(file.read_text())


TYPES = {definition["name"] for definition in read(LEVELS.parent / "assets" / "builtin.types.json")["types"]}
EXAMPLES = sorted((LEVELS / "examples").glob("*.level.json"))
LESSONS = [LEVELS / name for name in read(CAMPAIGN)["levels"]]


def test_the_campaign_holds_every_level_and_uses_every_type():
    assert LESSONS == sorted(LEVELS.glob("*.level.json")) and len(LESSONS) >= 8
    assert {part["type"] for file in LESSONS for part in read(file)["objects"]} == TYPES


@pytest.mark.parametrize("file", LESSONS, ids=lambda file: file.name)
def test_a_level_teaches_through_rings(file):
    objects = {part["id"]: part for part in read(file)["objects"]}
    teachers = [objects[part["taught_by"]] for part in objects.values() if "taught_by" in part]
    assert teachers and all(teacher["ring"] and teacher["messages"] for teacher in teachers)


def test_every_level_is_proved_with_no_finding_or_warning(waydown):
    done = waydown("check", CAMPAIGN, "--strict", "--json")
    levels = json.loads(done.stdout)["levels"]
    proofs = [(level["complete"], level["winnable"], level["findings"]) for level in levels]
    assert (done.returncode, proofs) == (0, [(True, True, [])] * len(LESSONS))


def test_each_example_type_has_a_proved_level(waydown):
    own = {definition["name"] for definition in read(LEVELS / "examples" / "examples.types.json")["types"]}
    assert len(own) == 6 and own <= {part["type"] for file in EXAMPLES for part in read(file)["objects"]}
    done = waydown("check", *EXAMPLES, "--strict", "--json")
    levels = json.loads(done.stdout)["levels"]
    assert (done.returncode,
            [(level["complete"], level["findings"]) for level in levels]) == (0, [(True, [])] * 6)
    for file, level in zip(EXAMPLES, levels):
        assert json.loads(waydown("play", file, "--moves", level["solution"], "--json").stdout)["won"]


def test_the_shared_dungeons_open_and_play(waydown, root):
    files = sorted((root.parent / "shared" / "data" / "dungeons").glob("*.level.json"))
    if not files:
        pytest.skip("../shared/data/dungeons is not here")
    for file in files:
        done = waydown("play", file, "--moves", "RRDDLLUUQ", "--json")
        assert (done.returncode, done.stderr, json.loads(done.stdout)["turns"]) == (0, "", 8), file


def test_every_level_and_the_campaign_have_a_winning_replay(waydown):
    replays = sorted((LEVELS / "replays").glob("*.replay.json"))
    won = {(file.parent / read(file)["source"]).resolve() for file in replays if read(file)["expect"]["won"]}
    assert won == {CAMPAIGN, *LESSONS}
    done = waydown("replay", *replays)
    assert done.returncode == 0, done.stdout


def test_the_first_level_haunts_the_second_which_can_still_be_won(waydown):
    moves = read(LEVELS / "replays" / "haunted.replay.json")["moves"]
    for teardown, times in ("scoped", 1), ("none", 2):
        done = waydown("play", CAMPAIGN, "--moves", moves, "--teardown", teardown, "--json")
        result = json.loads(done.stdout)
        speakers = [line["source"] for line in result["crawl"]]
        assert (result["level"], speakers.count("porter"), speakers.count("gate")) == (2, times, times)


@pytest.mark.parametrize("kind, status", [
    ("unwinnable", 1), ("softlock", 1), ("untaught", 1), ("event-loop", 1), ("unreachable", 0)])
def test_a_broken_example_shows_its_finding(waydown, kind, status):
    done = waydown("check", LEVELS / "broken" / f"{kind}.level.json", "--json")
    [level] = json.loads(done.stdout)["levels"]
    # A key that is locked away is also out of reach.
    expected = [kind, "unreachable"] if kind == "unwinnable" else [kind]
    assert (done.returncode, [finding["kind"] for finding in level["findings"]]) == (status, expected)


def test_every_file_is_in_canonical_form(waydown):
    done = waydown("fmt", "--check", *LEVELS.rglob("*.json"))
    assert done.returncode == 0, done.stdout + done.stderr
