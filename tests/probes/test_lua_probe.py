import pytest
from probing import GAMES, confirmed, judge, need, records, run, site

GAME = GAMES / "lua_game.lua"


@pytest.fixture(params=[["lua5.4"], ["love", GAMES / "love"]], ids=["lua5.4", "love"])
def play(request, tmp_path):
    need(request.param[0])
    return lambda variant, **options: run(*request.param, GAME, variant, cwd=tmp_path, **options)


@pytest.mark.parametrize("variant, kind, mark, count", [
    ("leak", "ghost", "leak", 3), ("miss", "ghost", "leak", 3), ("sweep", "lost-listener", "hud", 1),
    ("twice", "duplicate", "leak", 3), ("singleton", "ghost", "singleton", 3),
    ("inherited", "ghost", "leak", 3), ("weakly_kept_rooms", "ghost", "leak", 3)])
def test_a_fault_is_found_at_its_line(play, waydown, variant, kind, mark, count):
    play(variant)
    assert confirmed(judge(waydown)) == [(kind, site(GAME, mark), count)]
    assert (site(GAME, "miss") in waydown("ghosts", "trace.jsonl").stdout) == (variant == "miss")


@pytest.mark.parametrize("variant", ["fixed", "once", "within", "local_bus", "garbage", "built_by_the_menu"])
def test_a_correct_game_has_no_finding(play, waydown, tmp_path, variant):
    play(variant)
    assert judge(waydown, anything_ends=variant != "garbage")["findings"] == []
    assert {"deliver", "end"} <= {record["t"] for record in records(tmp_path / "trace.jsonl")}


def test_rooms_that_the_game_keeps_may_each_subscribe_for_good(play, waydown):
    play("kept_rooms")
    assert [finding["confidence"] for finding in judge(waydown)["findings"]] == ["suspect"]


def test_payloads_are_summarised(play, waydown, tmp_path):
    play("payloads")
    [event] = records(tmp_path / "trace.jsonl", "pub")
    assert event["data"] == [{"self": {"self": "[table]"}}, [0] * 8,
                             'é"\\\n\0\ufffd' + "é" * 36 + "\ufffd", "inf", None, {"true": "[function]"}, 1.5]
    assert judge(waydown, anything_ends=False)["findings"] == []


def test_a_game_goes_on_when_its_trace_cannot_be_written(play):
    play("unwritable", stderr="nothing is recorded")
    play("full")


def test_lost_records_are_admitted(play, waydown, tmp_path):
    play("flood")
    assert [record["count"] for record in records(tmp_path / "trace.jsonl", "dropped")] == [2000] * 3
    report = judge(waydown)
    assert report["partial"] and report["findings"] == []


@pytest.fixture(params=[["lua5.4"], ["love", GAMES / "love"]], ids=["lua5.4", "love"])
def hump(request, tmp_path):
    need(request.param[0])
    return lambda variant: run(*request.param, GAMES / "hump_game.lua", variant, cwd=tmp_path)


def test_a_correct_game_on_hump_is_unchanged_and_has_no_finding(hump, waydown, tmp_path):
    assert hump("bare") == hump("fixed")
    assert judge(waydown)["findings"] == []
    assert len(records(tmp_path / "trace.jsonl", "close")) == 9


@pytest.mark.parametrize("variant, mark, count", [
    ("player", "player", 3), ("wrapped", "wrapped", 3), ("destroyed", "player", 1)])
def test_a_leak_on_hump_is_found_at_its_line(hump, waydown, variant, mark, count):
    hump(variant)
    report = judge(waydown)
    assert confirmed(report) == [("ghost", site("hump_game.lua", mark), count)]
    assert "Signal.remove(" in report["findings"][0]["code"]
