import pytest
from probing import GAMES, confirmed, judge, need_npm_packages, records, run, site

FAULTS = ["window", "element", "target", "capture", "interval", "frames", "emitter", "mitt", "subject",
          "timeout"]
CORRECT = ["removed-listeners", "removed-element", "own-target", "stopped-timers", "fade-out", "tidy-buses"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    need_npm_packages()
    folder = tmp_path_factory.mktemp("web")
    run("node", GAMES / "run_web.cjs", *FAULTS, *CORRECT, cwd=folder)
    return folder


@pytest.mark.parametrize("variant", FAULTS)
def test_a_leak_is_found_at_its_line(played, waydown, variant):
    report = judge(waydown, played / f"{variant}.jsonl")
    assert confirmed(report) == [("ghost", site("web_game.js", variant), 3)]
    [finding] = report["findings"]
    assert not finding["library"]
    assert (finding["deliveries"] > 0) == (variant not in ("element", "capture"))


@pytest.mark.parametrize("variant", CORRECT)
def test_a_correct_game_has_no_finding(played, waydown, variant):
    assert len(records(played / f"{variant}.jsonl", "sub")) >= 3
    assert judge(waydown, played / f"{variant}.jsonl")["findings"] == []


def test_the_report_says_what_was_watched(played, waydown):
    assert {"EventTarget listeners", "intervals", "animation-frame loops", "mitt"} <= set(
        judge(waydown, played / "fade-out.jsonl")["watched"])
