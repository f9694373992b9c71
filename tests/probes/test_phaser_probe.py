import json
import socket
import subprocess

import pytest
from listening import Listener
from probing import (GAMES, assert_tells_the_truth, confirmed, environment, judge, need_npm_packages, records,
                     run, site)


def at(mark):
    return site("phaser_game.js", mark)


FAULTS = {
    "leak": [("ghost", at("leak"), 5), ("ghost", at("closure"), 5)],
    "bind": [("ghost", at("bind"), 5)],
    "sweep": [("lost-listener", at("hud"), 1)],
    "sweep-update": [("lost-listener", at("watch"), 1)],
    "enemy": [("ghost", at("enemy"), 5)],
    "twice": [("duplicate", at("twice"), 6)],
    "scene-events": [("ghost", at("scene-events"), 5)],
    "module-bus": [("ghost", at("module-bus"), 5)],
    "singleton": [("ghost", at("singleton"), 5)],
    "inherited": [("ghost", at("inherited"), 5)],
    "removed": [("ghost", at("removed"), 1)],
}
CORRECT = ["fixed", "local-bus", "rich", "destroyed", "bundled:rich"]


@pytest.fixture(scope="module", params=["phaser-3.55", "phaser-3.90", "phaser-4"])
def played(request, tmp_path_factory):
    """The folder where one process has played every game on one Phaser."""
    need_npm_packages()
    folder = tmp_path_factory.mktemp(request.param + "_")
    variants = [*FAULTS, *CORRECT, "guarded", "text", "long", "later", "next-run", "bare:leak"]
    logs = run("node", GAMES / "run_phaser.cjs", request.param, *variants, cwd=folder)
    (folder / "logs.json").write_text(logs)
    return folder


@pytest.fixture
def check(tmp_path):
    need_npm_packages()
    return lambda name: run("node", "--expose-gc", GAMES / "phaser_checks.cjs", name, cwd=tmp_path)


def confirmed_in(played, waydown, variant):
    """Leaves out one true leak: the cameras of a scene that Phaser 3.55 removes still listen for "resize"."""
    findings = judge(waydown, played / f"{variant}.jsonl")["findings"]
    cameras = [f for f in findings if f["library"] and f["topics"] == ["resize"]]
    assert bool(cameras) == ("3.55" in played.name and variant.endswith(("removed", "rich")))
    return confirmed({"findings": [finding for finding in findings if finding not in cameras]})


@pytest.mark.parametrize("variant", FAULTS)
def test_a_fault_is_found_at_its_line(played, waydown, variant):
    assert confirmed_in(played, waydown, variant) == sorted(FAULTS[variant])


@pytest.mark.parametrize("variant", CORRECT)
def test_a_correct_game_has_no_confirmed_finding(played, waydown, variant):
    assert len(records(played / f"{variant}.jsonl", "close")) >= 5
    assert confirmed_in(played, waydown, variant) == []


def test_subscribing_in_the_first_run_alone_is_only_suspect(played, waydown):
    findings = judge(waydown, played / "guarded.jsonl")["findings"]
    assert [(finding["kind"], finding["confidence"]) for finding in findings] == [("ghost", "suspect")]


def test_waiting_for_the_next_run_is_no_ghost(played, waydown):
    assert judge(waydown, played / "next-run.jsonl")["findings"] == []


def test_a_fresh_bind_is_named_as_the_cause(played, waydown):
    assert at("miss") in waydown("ghosts", played / "bind.jsonl").stdout


def test_the_engines_own_leak_of_text_objects(played, waydown):
    findings = judge(waydown, played / "text.jsonl")["findings"]
    found = [(f["confidence"], f["library"], f["topics"], f["subscriptions"]) for f in findings]
    assert found == ([("confirmed", True, ["contextrestored"], 5)] if "3.55" in played.name else [])


def test_a_game_plays_the_same_with_the_probe(played):
    logs = json.loads((played / "logs.json").read_text())
    assert logs["leak"] == logs["bare:leak"] and len(logs["leak"]) == 48


def test_events_that_only_the_engine_hears_are_sampled(played):
    topics = [record["topic"] for record in records(played / "long.jsonl", "pub")]
    assert topics.count("postupdate") >= 6 * 100 and 0 < topics.count("preupdate") <= 7 * 8


def test_a_listener_added_later_is_still_its_scenes(played, waydown):
    assert confirmed_in(played, waydown, "later") == sorted(
        ("ghost", at(mark), 5) for mark in ("method", "timeout"))


def test_an_id_from_the_first_release_still_matches(played, waydown):
    ids = {finding["id"] for finding in judge(waydown, played / "leak.jsonl")["findings"]}
    assert ids == {"ghost-d715c66135", "ghost-d715c666f9"}


def test_rough_use_of_an_emitter_is_unchanged_and_truly_recorded(check, tmp_path):
    seen = json.loads(check("churn"))
    assert seen == json.loads(check("bare-churn"))
    assert_tells_the_truth(tmp_path / "trace.jsonl", seen["calls"], seen["listeners"])


def test_payloads_are_summarised(check, waydown, tmp_path):
    check("payloads")
    first, _ = records(tmp_path / "trace.jsonl", "pub")
    assert first["data"][:2] == [{"name": "loop", "trap": None, "self": {"name": "loop", "trap": None,
                                                                         "self": "[Object]"}}, [0] * 8]
    assert first["data"][2:] == ["x" * 79 + "\ufffd", "10", "NaN", "Symbol(s)", "[Map]", "[Function]"]
    assert judge(waydown, anything_ends=False)["findings"] == []


def test_nothing_of_the_games_is_kept_alive(check, tmp_path):
    check("garbage")
    assert len(records(tmp_path / "trace.jsonl", "deliver")) == 3


@pytest.mark.parametrize("hangs", [False, True])
def test_a_game_goes_on_while_the_debugger_is_away_and_catches_up(program, tmp_path, hangs):
    need_npm_packages()
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        if hangs:
            held.listen()
        port = held.getsockname()[1]
        command = ["node", GAMES / "phaser_checks.cjs", "away", f"http://127.0.0.1:{port}/trace"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, env=environment(tmp_path), **pipes) as game:
            assert game.stdout.readline() == b"10000\n"
            if hangs:
                held.shutdown(socket.SHUT_RD)
            # The port stays held, for a socket that does not listen can share it with one that does.
            with Listener(program, port=port) as listener:
                game.stdin.close()
                report = listener.report()
    assert report["partial"] and 100 < report["records"] < 400 and report["findings"] == []
    assert game.returncode == 0
