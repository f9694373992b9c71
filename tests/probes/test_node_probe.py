import functools
import json
import signal
import subprocess

import pytest
from probing import (GAMES, assert_drops_when_nobody_reads, assert_tells_the_truth, confirmed,
                     environment, judge, need_npm_packages, records, run, site)

GAME = GAMES / "node_game.cjs"


@pytest.fixture(scope="module", params=["events", "eventemitter3"])
def library(request):
    need_npm_packages()
    return request.param


@pytest.fixture
def play(library, tmp_path):
    return functools.partial(run, "node", "--expose-gc", GAME, library, cwd=tmp_path)


@pytest.mark.parametrize("variant, kind, mark, count", [
    ("leak", "ghost", "leak", 3), ("leak-once", "ghost", "leak-once", 3), ("bind", "ghost", "bind", 3),
    ("sweep", "lost-listener", "hud", 1), ("twice", "duplicate", "twice", 3),
    ("inherited", "ghost", "inherited", 3), ("singleton", "ghost", "singleton", 3),
    ("overlapping", "ghost", "overlapping", 3)])
def test_a_fault_is_found_at_its_line(play, waydown, variant, kind, mark, count):
    play(variant)
    assert confirmed(judge(waydown)) == [(kind, site(GAME, mark), count)]
    assert (site(GAME, "miss") in waydown("ghosts", "trace.jsonl").stdout) == (variant == "bind")


@pytest.mark.parametrize("variant", ["fixed", "within", "local-bus", "garbage"])
def test_a_correct_game_has_no_finding(play, waydown, tmp_path, variant):
    play(variant)
    assert judge(waydown, anything_ends=variant != "garbage")["findings"] == []
    assert {"deliver", "end"} <= {record["t"] for record in records(tmp_path / "trace.jsonl")}


def test_rough_use_is_unchanged_and_truly_recorded(play, tmp_path):
    seen = json.loads(play("churn"))
    assert seen == json.loads(play("bare-churn"))
    assert_tells_the_truth(tmp_path / "trace.jsonl", seen["calls"], seen["listeners"])


def test_errors_rejections_and_streams_work_as_before(waydown, tmp_path):
    need_npm_packages()
    run("node", GAME, "events", "node-features", cwd=tmp_path)
    assert judge(waydown, anything_ends=False)["findings"] == []
    assert any(record.get("library") for record in records(tmp_path / "trace.jsonl", "sub"))


def test_ctrl_c_stops_a_busy_game_and_its_trace_is_whole(library, waydown, tmp_path):
    done = subprocess.run(["node", GAME, library, "interrupted"], cwd=tmp_path, env=environment(tmp_path),
                          timeout=300)
    assert done.returncode == -signal.SIGINT
    assert records(tmp_path / "trace.jsonl")[-1]["topic"] == "last"
    assert confirmed(judge(waydown)) == [("ghost", site(GAME, "interrupted"), 3)]


def test_payloads_are_summarised(play, waydown, tmp_path):
    play("payloads")
    first, second = records(tmp_path / "trace.jsonl", "pub")
    assert first["data"][0]["self"] == {"name": "loop", "trap": None, "self": "[Object]"}
    assert first["data"][1] == [0] * 8
    assert first["data"][2:] == ["x" * 79 + "\ufffd", "10", "NaN", "Symbol(s)", "[Map]", "[Function]"]
    assert second["data"] == ["[Proxy]", {}]
    assert judge(waydown, anything_ends=False)["findings"] == []


def test_a_game_goes_on_when_its_trace_cannot_be_written(play):
    play("unwritable", stderr="nothing is recorded")
    play("full")


def test_the_buffer_is_bounded_and_the_loss_admitted(library, waydown, tmp_path):
    assert_drops_when_nobody_reads(waydown, tmp_path, "node", GAME, library, "flood")
