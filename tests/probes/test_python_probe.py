import json
import sys

import pytest
from probing import (GAMES, assert_drops_when_nobody_reads, assert_tells_the_truth, confirmed, judge,
                     need_module, records, run, site)

GAME = GAMES / "python_game.py"
every_library = pytest.mark.parametrize("library", ["blinker", "pyglet", "home-made"])


@pytest.fixture
def play(library, tmp_path):
    if library != "home-made":
        need_module(library)
    return lambda variant, **options: run(sys.executable, GAME, library, variant, cwd=tmp_path, **options)


@every_library
@pytest.mark.parametrize("variant", ["leak", "miss"])
def test_a_leak_is_found_at_its_line(play, waydown, library, variant):
    play(variant)
    assert confirmed(judge(waydown)) == [("ghost", site(GAME, library), 3)]
    assert (site(GAME, f"{library} miss") in waydown("ghosts", "trace.jsonl").stdout) == (variant == "miss")


@pytest.mark.parametrize("library, variant, kind, count", [
    ("home-made", "sweep", "lost-listener", 1), ("home-made", "twice", "duplicate", 3),
    ("pyglet", "twice", "duplicate", 3)])
def test_lost_and_doubled_listeners_are_found(play, waydown, library, variant, kind, count):
    play(variant)
    assert confirmed(judge(waydown)) == [(kind, site(GAME, library), count)]


@every_library
@pytest.mark.parametrize("variant", ["fixed", "local-bus", "garbage", "threads"])
def test_a_correct_game_has_no_finding(play, waydown, tmp_path, variant):
    play(variant)
    report = judge(waydown, anything_ends=variant != "garbage")
    assert report["findings"] == [] and not report["partial"]
    assert {"deliver", "end"} <= {record["t"] for record in records(tmp_path / "trace.jsonl")}


@pytest.mark.parametrize("library, variant", [
    ("blinker", "weak"), ("pyglet", "weak"), ("blinker", "twice"), ("pyglet", "popped"),
    ("blinker", "crowd"), ("pyglet", "crowd")])
def test_what_the_library_removes_or_ignores_is_no_finding(play, waydown, variant):
    play(variant)
    report = judge(waydown)
    assert report["findings"] == [] and not report["partial"]


@every_library
def test_within_gives_a_subscription_to_another_scope(play, tmp_path):
    play("within")
    assert [record["scope"] for record in records(tmp_path / "trace.jsonl", "sub")] == ["Hud#1"] * 4


@every_library
def test_rough_use_is_truly_recorded(play, tmp_path):
    seen = json.loads(play("churn"))
    assert_tells_the_truth(tmp_path / "trace.jsonl", seen["calls"], seen["listeners"])


@pytest.mark.parametrize("library", ["blinker", "pyglet"])
def test_rough_use_is_unchanged(play):
    assert play("churn") == play("bare-churn")


@pytest.mark.parametrize("library", ["home-made"])
def test_payloads_are_summarised(play, waydown, tmp_path):
    play("payloads")
    [event] = records(tmp_path / "trace.jsonl", "pub")
    assert event["data"] == [{"name": "loop", "self": {"name": "loop", "self": "[dict]"}}, [0] * 8,
                             "?" + "x" * 79, "[int]", "nan", "[Trap]", {"[tuple]": "[bytes]"}]
    assert judge(waydown, anything_ends=False)["findings"] == []


@every_library
def test_a_game_goes_on_when_its_trace_cannot_be_written(play):
    play("unwritable", stderr="nothing is recorded")
    play("full")


def test_the_buffer_is_bounded_and_the_loss_admitted(waydown, tmp_path):
    assert_drops_when_nobody_reads(waydown, tmp_path, sys.executable, GAME, "home-made", "flood")


@pytest.mark.parametrize("library", ["home-made"])
def test_a_bus_that_is_a_set_has_no_duplicate(play, waydown):
    play("set")
    assert judge(waydown)["findings"] == []


@every_library
def test_blocks_that_overlap_across_await_keep_their_own_listeners(play, waydown, tmp_path):
    play("sessions")
    assert judge(waydown)["findings"] == []
    scopes = [record["scope"] for record in records(tmp_path / "trace.jsonl", "sub")]
    assert scopes == ["Session#1", "Session#2"]


@pytest.fixture
def scenes(tmp_path):
    need_module("pyglet")
    return lambda variant: run(sys.executable, GAMES / "pyglet_scenes.py", variant, cwd=tmp_path)


def test_a_correct_game_of_scenes_is_unchanged_and_has_no_finding(scenes, waydown, tmp_path):
    assert scenes("bare") == scenes("fixed")
    report = judge(waydown)
    assert report["findings"] == [] and not report["partial"]
    assert report["watched"] == ["pyglet's event handlers", "pyglet.clock"]
    closed = [record["scope"] for record in records(tmp_path / "trace.jsonl", "close")]
    assert closed == ["Menu#1", "Level#1", "Menu#2", "Level#2", "Menu#3", "Level#3", "Menu#4"]


@pytest.mark.parametrize("variant, kind, mark, counts", [
    ("update", "ghost", "update", [3, 4]), ("closure", "ghost", "closure", [3]),
    ("destroyed", "ghost", "closure", [1]), ("twice", "duplicate", "update", [3]),
    ("dropped", "ghost", "grow", [3])])
def test_a_fault_in_a_game_of_scenes_is_found_at_its_line(scenes, waydown, variant, kind, mark, counts):
    scenes(variant)
    line = site("pyglet_scenes.py", mark)
    assert confirmed(judge(waydown)) == [(kind, line, count) for count in counts]


@pytest.mark.parametrize("variant", ["early", "lazy", "one-way"])
def test_rooms_that_the_game_keeps_may_each_subscribe_for_good(scenes, waydown, variant):
    scenes(variant)
    assert [finding["confidence"] for finding in judge(waydown)["findings"]] == ["suspect"]


def test_what_a_closed_scenes_handler_adds_and_removes_is_no_ghost(scenes, waydown, tmp_path):
    scenes("built-by-the-menu")
    assert judge(waydown)["findings"] == []
    assert sum("guessed" in record for record in records(tmp_path / "trace.jsonl", "sub")) == 9


def test_only_the_games_own_removal_is_blamed(scenes, waydown):
    scenes("sound")
    [finding] = judge(waydown)["findings"]
    assert site("pyglet_scenes.py", "miss") in finding["message"]


def test_a_handler_left_assigned_is_a_suspect_with_its_fix(scenes, waydown):
    scenes("assigned")
    [finding] = judge(waydown)["findings"]
    assert finding["site"].endswith(site("pyglet_scenes.py", "assigned")) and finding["deliveries"] > 0
    assert finding["code"].endswith("del window.on_key")
