"""`waydown check`."""

import json
import resource
import signal
import subprocess

import pytest

START = {"id": "start", "type": "start", "x": 0, "y": 0}
EXIT = {"id": "exit", "type": "waydown", "x": 3, "y": 0}
WASTED_KEY = [
    START, {**EXIT, "key": "red"}, {"id": "key", "type": "key", "x": 1, "y": 0, "color": "red"},
    {"id": "pantry", "type": "door", "x": 1, "y": 1, "key": "red"}]
ENDLESS = [
    START, {"id": "exit", "type": "waydown", "on": [{"topic": "end", "do": "trigger"}]},
    {"id": "clock", "type": "counter", "count": 2_000_000_000, "publishes": "end",
     "on": [{"topic": "game.tick", "do": "trigger"}]}]


@pytest.fixture
def level(tmp_path):
    def write(objects, name="a.level.json"):
        head = '{"format": "waydown-level", "version": 1, "width": 4, "height": 2, "tiles": ["....", "#.##"],'
        (tmp_path / name).write_text(head + ' "objects": [\n' + ",\n".join(map(json.dumps, objects)) + "]}")
        return name

    return write


def checked(run):
    [proof] = json.loads(run.stdout)["levels"]
    return proof


def test_a_sound_level_is_proved(waydown, level):
    run = waydown("check", level([START, EXIT]), "--json")
    assert run.returncode == 0
    assert checked(run) == {"file": "a.level.json", "complete": True, "states": 4, "winnable": True,
                            "solution": "RRR", "shortest": True, "unknown": None, "findings": [],
                            "without_monsters": None, "assumptions": []}


def test_a_softlock_prints_like_a_compiler(waydown, level):
    run = waydown("check", level(WASTED_KEY))
    assert run.returncode == 1
    assert run.stdout.splitlines()[:2] == [
        "a.level.json: error: After the red key is spent on door 'pantry', the way down can never open. "
        "[softlock]",
        "a.level.json: note: moves RD"]
    [finding] = checked(waydown("check", "a.level.json", "--json"))["findings"]
    assert (finding["kind"], finding["severity"], finding["object"], finding["moves"]) == (
        "softlock", "error", None, "RD")


def test_witnesses_are_replays_inside_the_folder(waydown, level, tmp_path):
    pupil = {"id": "../../up", "type": "decor", "x": 2, "y": 0, "taught_by": "sign"}
    name = level([*WASTED_KEY, pupil, {"id": "sign", "type": "announcer", "x": 1, "y": 1}])
    waydown("check", name, "--witnesses", "out/here")
    files = sorted((tmp_path / "out/here").iterdir())
    assert [file.name for file in files] == [
        "a.softlock.replay.json", "a.solution.replay.json", "a.untaught-______up.replay.json"]
    run = waydown("replay", *files, "--json")
    assert run.returncode == 0
    assert [replay["result"]["won"] for replay in json.loads(run.stdout)["replays"]] == [False, True, False]


def test_warnings_fail_only_when_strict(waydown, level):
    name = level([START, EXIT, {"id": "gem\x1b", "type": "treasure", "x": 1, "y": 1, "hidden": True}])
    run = waydown("check", name)
    assert run.returncode == 0 and "a.level.json:4:1: warning: No play takes" in run.stdout
    assert "\x1b" not in run.stdout
    assert waydown("check", name, "--strict").returncode == 1


def test_a_validation_error_stops_the_proof(waydown, level):
    run = waydown("check", level([EXIT]), "--json")
    proof = checked(run)
    assert (run.returncode, proof["complete"], proof["winnable"]) == (1, False, None)
    assert proof["findings"][0]["severity"] == "error"


@pytest.mark.parametrize("option, words", [("--max-states", "budget"), ("--max-memory", "memory")])
def test_a_spent_budget_is_unknown(waydown, level, option, words):
    run = waydown("check", level(ENDLESS), option, 1, "--json")
    proof = checked(run)
    assert (run.returncode, proof["complete"], proof["winnable"], proof["findings"]) == (3, False, None, [])
    assert "ran out of " + words in proof["unknown"]
    assert waydown("check", "a.level.json", option, "-1").returncode == 2


@pytest.mark.posix
def test_memory_that_really_runs_out_is_unknown(waydown, level):
    run = waydown("check", level(ENDLESS), "--json",
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (40 << 20, 40 << 20)))
    assert run.returncode == 3 and "ran out of memory" in checked(run)["unknown"]


@pytest.mark.posix
def test_ctrl_c_ends_the_search_with_what_is_known(program, level, tmp_path):
    command = [program, "check", level([START, EXIT], "quick.json"), level(ENDLESS)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        assert "proved" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "was cancelled" in process.stdout.read()
    assert process.returncode == 3


def test_each_level_of_a_campaign_and_each_file_is_checked(waydown, level, tmp_path):
    levels = [level([START, EXIT]), level(WASTED_KEY, "b.level.json")]
    campaign = {"format": "waydown-campaign", "version": 1, "levels": levels}
    (tmp_path / "c.json").write_text(json.dumps(campaign))
    run = waydown("check", "absent.json", "c.json", "--json")
    report = json.loads(run.stdout)
    assert (run.returncode, report["error"]["kind"]) == (2, "io")
    assert [proof["file"] for proof in report["levels"]] == levels
    assert waydown("check", "c.json", level(ENDLESS, "e.json"), "--max-states", 100).returncode == 1


def level_2(tmp_path, name, objects):
    (tmp_path / name).write_text(json.dumps(
        {"format": "waydown-level", "version": 2, "width": 4, "height": 2, "tiles": ["....", "#.##"],
         "objects": [START, EXIT, *objects]}))
    return name


@pytest.mark.parametrize("lesson_y, kinds", [(0, []), (1, ["untaught-mechanic"])])
def test_a_lesson_counts_later_only_if_no_win_skips_it(waydown, tmp_path, lesson_y, kinds):
    sign = {"id": "sign", "type": "announcer", "x": 1, "y": lesson_y, "messages": ["Ow."],
            "teaches": ["spikes"]}
    levels = [level_2(tmp_path, "a.json", [sign]),
              level_2(tmp_path, "b.json", [{"id": "nails", "type": "spikes", "x": 2, "y": 0}])]
    campaign = {"format": "waydown-campaign", "version": 1, "levels": levels}
    (tmp_path / "c.json").write_text(json.dumps(campaign))
    first, second = json.loads(waydown("check", "c.json", "--json").stdout)["levels"]
    assert first["findings"] == []
    assert [(f["kind"], f["mechanic"], f["moves"]) for f in second["findings"]] == [
        (kind, "spikes", "RR") for kind in kinds]


def test_a_missing_sprite_is_a_warning(waydown, level):
    run = waydown("check", level([START, {**EXIT, "sprite": "absent.png"}]), "--json")
    assert (run.returncode, [f["kind"] for f in checked(run)["findings"]]) == (0, ["missing-sprite"])


@pytest.mark.parametrize("rule, status", [("fire", 0), ("fier", 2)])
def test_a_types_file_is_read_for_mistakes(waydown, tmp_path, rule, status):
    types = {"format": "waydown-types", "version": 1, "types": [{"name": "bell", "stepped": rule}]}
    (tmp_path / "t.json").write_text(json.dumps(types))
    run = waydown("check", "t.json")
    assert run.returncode == status and ("fier" in run.stderr) == (status == 2)


def test_quick_says_that_its_moves_may_not_be_shortest(waydown, root):
    level = root / "tests" / "data" / "hard" / "sixteen-keys.level.json"
    proof = checked(waydown("check", level, "--quick", "--json"))
    assert (proof["complete"], proof["winnable"], proof["shortest"]) == (True, True, False)
    assert json.loads(waydown("play", level, "--moves", proof["solution"], "--json").stdout)["won"]
