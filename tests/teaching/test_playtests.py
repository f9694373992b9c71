"""`waydown playtests`, `check --curriculum`, and what `replay` says of a player who is stuck."""

import base64
import csv
import json
import textwrap
import zlib

import pytest
from courses import SCHOOL, level, publish, run_of, thing, write_campaign


@pytest.fixture
def page(waydown, tmp_path):
    return publish(waydown, write_campaign(tmp_path, SCHOOL), tmp_path / "a.html")


@pytest.fixture
def runs(page, tmp_path):
    made = [
        # The first pause is spent reading the lesson.
        run_of(page, "ann", (0, "RDURR", "won", {"seconds": 20, "pauses": [[2, 5], [3, 5]]}),
               (1, "RRRRD", "died"), (1, "DUQRRRRR", "won")),
        run_of(page, "=bob", (0, "RRR", "won", {"seconds": 10}), (1, "R", "restarted"),
               (1, "RQRRRR", "unfinished", {"notes": [{"after": 6, "text": 'No "key", then?'}]})),
    ]
    (tmp_path / "runs").mkdir()
    for number, run in enumerate(made):
        (tmp_path / f"runs/{number}.run.json").write_text(json.dumps(run))
    return made


def figures(waydown, *files):
    done = waydown("playtests", *files, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def code_of(run):
    return f"WD1.{base64.b64encode(zlib.compress(json.dumps(run).encode())).decode()}."


def test_the_figures(waydown, runs):
    got = figures(waydown, "runs")
    names = ["runs", "wins", "attempts", "median_moves", "shortest_win", "unjudged_attempts"]
    assert columns(got["levels"], *names) == [(2, 2, 2, 4, 3, 0), (2, 1, 4, 7, 7, 0)]
    assert got["levels"][0]["median_seconds"] == 15
    assert columns(got["moments"], "level", "tester", "kind", "after", "x", "y") == [
        (0, "ann", "hesitated", 3, 1, 0), (1, "ann", "unwinnable", 3, 3, 0), (1, "ann", "died", 5, 4, 1),
        (1, "=bob", "restarted", 1, 1, 0), (1, "=bob", "untaught", 4, 3, 0),
        (1, "=bob", "unwinnable", 4, 3, 0),
        (1, "=bob", "note", 6, 4, 0), (1, "=bob", "quit", 6, 4, 0)]
    assert columns(got["tiles"][:5], "x", "y", "visits", "runs") == [
        (0, 0, 2, 2), (1, 0, 3, 2), (2, 0, 2, 2), (3, 0, 2, 2), (1, 1, 1, 1)]
    text = waydown("playtests", "test.campaign.json", "runs").stdout
    for line in ["2. Test: 1 of 2 runs won it, in 4 attempts", "died: 1 at 4,1", "    6966\n    ",
                 "=bob, after move 4 at 3,0, met spikes ('spikes3') without its lesson"]:
        assert line in text


def test_a_table_keeps_text_as_text(waydown, runs, tmp_path):
    assert waydown("playtests", "runs", "--csv", "a.csv", "--table", "moments").returncode == 0
    [note] = [row for row in csv.DictReader((tmp_path / "a.csv").open()) if row["kind"] == "note"]
    assert (note["tester"], note["text"], note["x"], note["seconds"]) == ("'=bob", 'No "key", then?', "4", "")
    assert waydown("playtests", "runs", "--csv", "runs/0.run.json").returncode == 2


def test_an_older_version_is_named_and_blames_nobody(waydown, runs, tmp_path):
    write_campaign(tmp_path, [SCHOOL[0] | {"tiles": ["....", "#..#"]}, SCHOOL[1]])
    got = figures(waydown, "runs")
    assert columns(got["levels"], "runs", "older_attempts", "untaught") == [(0, 2, 0), (2, 0, 0)]
    assert columns(got["remarks"], "file", "kind") == [
        ("runs/0.run.json", "older-version"), ("runs/1.run.json", "older-version")]
    assert "older version of 'Lesson'" in waydown("playtests", "runs").stderr


def test_a_new_order_name_picture_or_lesson_is_no_new_version(waydown, runs, tmp_path):
    objects = [each | {"sprite": "barrel", "mechanic": "any"} for each in SCHOOL[1]["objects"]]
    write_campaign(tmp_path, [SCHOOL[1] | {"name": "Exam", "objects": objects}, SCHOOL[0]])
    assert columns(figures(waydown, "runs")["levels"], "name", "attempts") == [("Exam", 4), ("Lesson", 2)]


def test_damaged_runs_are_named_and_skipped(waydown, page, runs, tmp_path):
    bad = {"cut": json.dumps(runs[0])[:90], "empty": "", "newer": json.dumps(runs[0] | {"version": 2}),
           "letter": json.dumps(run_of(page, "c", (0, "RX", "won"))),
           "lie": json.dumps(run_of(page, "d", (0, "R", "won"))),
           "late": json.dumps(run_of(page, "e", (0, "R", "restarted", {"pauses": [[2, 5]]}))),
           "early": json.dumps(runs[0] | {"attempts": runs[0]["attempts"][:1]}),
           "alien": json.dumps({**runs[0], "id": "f", "attempts": [
               {"level": 0, "name": "Moon", "fingerprint": "00000000", "moves": "", "end": "won"}]})}
    for name, text in bad.items():
        (tmp_path / f"runs/{name}.run.json").write_text(text)
    got = figures(waydown, "runs", "absent.json")
    assert got["runs"] == 2
    assert got["levels"] == figures(waydown, "runs/0.run.json", "runs/1.run.json")["levels"]
    named = {each["file"] for each in got["skipped"]}
    assert named == {"absent.json", *(f"runs/{name}.run.json" for name in bad)}
    done = waydown("playtests", "runs/cut.run.json")
    assert done.returncode == 2 and "runs/cut.run.json:1" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_codes_as_people_send_them(waydown, runs, tmp_path, encoding):
    quoted = "\r\n> ".join(textwrap.wrap(code_of(runs[0]), 60))
    text = f"Hi {{you}}.\r\n{code_of(runs[1])[:40]}\r\n> {quoted}\r\nAnd Bob's: {code_of(runs[1])} Bye."
    (tmp_path / "mail.txt").write_bytes(text.encode(encoding))
    got = figures(waydown, "mail.txt")
    assert got["levels"] == figures(waydown, "runs")["levels"]
    assert columns(got["skipped"], "message") == [("mail.txt:2: the code is cut short or damaged",)]
    assert figures(waydown, code_of(runs[0]))["runs"] == 1


def test_the_frozen_run_still_fits_its_level(waydown, root):
    frozen = root / "tests/data/frozen"
    got = figures(waydown, frozen / "v1.run.json")
    assert got["remarks"] == got["skipped"] == []
    assert columns(got["moments"], "kind", "after") == [("hesitated", 2), ("note", 3), ("restarted", 4)]
    assert columns(got["attempts"], "end", "dark") == [("restarted", True), ("won", False)]
    from_code = figures(waydown, frozen / "v1.run-code.txt")
    assert (from_code["levels"], from_code["tiles"]) == (got["levels"], got["tiles"])


def test_a_map_with_no_goal_leaves_nobody_stuck(waydown, tmp_path):
    start = {"id": 1, "type": "start", "x": 0, "y": 0, "width": 16, "height": 16}
    (tmp_path / "walk.tmj").write_text(json.dumps({
        "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [],
        "layers": [{"type": "objectgroup", "name": "Things", "objects": [start]}]}))
    run = run_of(publish(waydown, "walk.tmj", tmp_path / "a.html"), "ann", (0, "R", "unfinished"))
    (tmp_path / "a.run.json").write_text(json.dumps(run | {"source": "walk.tmj"}))
    assert columns(figures(waydown, "a.run.json")["moments"], "kind", "x") == [("quit", 1)]


def test_the_curriculum(waydown, tmp_path):
    lesson = level([thing("announcer", 1, messages=["Ouch"], teaches=["spikes", "flying"]),
                    thing("waydown", 2)])
    spiky = level([thing("spikes", 1), thing("waydown", 2)])
    campaign = write_campaign(tmp_path, [SCHOOL[0], spiky, lesson, spiky])
    done = waydown("check", campaign, "--curriculum")
    table = [line.split() for line in done.stdout.split("Curriculum of Test\n")[1].splitlines()[:4]]
    assert table == [["level", "1", "2", "3", "4"], ["spikes", "t", "N!", "T", "p"],
                     ["flying", ".", ".", "T", ".", "never", "used"],
                     ["waydown", "N", "p", "p", "p", "never", "taught"]]
    [curriculum] = json.loads(waydown("check", campaign, "--curriculum", "--json").stdout)["curricula"]
    assert columns(curriculum["mechanics"][0]["levels"], "level", "lesson", "skipping_win", "untaught") == [
        (0, "skippable", "RRR", False), (1, None, None, True), (2, "unskippable", None, False),
        (3, None, None, False)]
    assert "curricula" not in json.loads(waydown("check", campaign, "--json").stdout)


@pytest.mark.parametrize("moves, ending, winnable", [
    ("RRRRRRR", "7 turns; the level cannot be won after move 6\n", False), ("RRRR", "4 turns\n", True),
    ("RRRRRRRD", "8 turns; the player dies\n", False)])
def test_a_replay_says_both_things(waydown, tmp_path, moves, ending, winnable):
    waydown("play", write_campaign(tmp_path, SCHOOL), "--moves", moves, "--record", "a.json")
    done = waydown("replay", "a.json")
    assert (done.returncode, done.stdout) == (0, "a.json: ok, not won after " + ending)
    assert json.loads(waydown("replay", "a.json", "--json").stdout)["replays"][0]["winnable"] is winnable
