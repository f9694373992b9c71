import json
import shutil
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parent.parent / "data"
TRACES = DATA / "traces"
EXPECTED = json.loads((TRACES / "expected.json").read_text())


def accept(file, *entries, version=1):
    file.write_text(json.dumps({"format": "waydown-accepted", "version": version, "findings": entries}))


@pytest.mark.parametrize("name", EXPECTED)
def test_phaser_traces_give_their_findings(waydown, name):
    done = waydown("ghosts", TRACES / name, "--json")
    report = json.loads(done.stdout)
    keys = ("kind", "confidence", "site", "subscriptions")
    assert [{key: finding[key] for key in keys} for finding in report["findings"]] == EXPECTED[name]
    assert report["records"] == len((TRACES / name).read_text().splitlines())
    assert report["partial"] is False
    assert done.returncode == any(finding["confidence"] == "confirmed" for finding in EXPECTED[name])
    assert waydown("ghosts", TRACES / name, "--strict").returncode == bool(EXPECTED[name])


def test_cards_show_the_source_line_and_the_likely_cause(waydown, tmp_path):
    (tmp_path / "game.js").write_text("".join(f"code {n}\n" for n in range(1, 30)))
    done = waydown("ghosts", "-", input=(TRACES / "phaser3-bind.jsonl").read_text())
    assert ">   16 | code 16" in done.stdout
    assert "removal at game.js:16 that matched nothing" in done.stdout
    assert done.stdout.endswith("1 confirmed finding and 0 suspects in 1,779 records.\n")


def test_a_cut_line_is_reported_and_the_rest_used(waydown, tmp_path):
    (tmp_path / "cut.jsonl").write_bytes((TRACES / "phaser3-leak.jsonl").read_bytes()[:-9])
    done = waydown("ghosts", "cut.jsonl", "--json")
    report = json.loads(done.stdout)
    assert "cut.jsonl:1827: the line is cut short" in done.stderr
    assert (report["partial"], report["damaged"][0]["line"], len(report["findings"])) == (True, 1827, 2)


def test_accepted_findings_do_not_fail_the_gate(waydown, tmp_path):
    shutil.copy(TRACES / "phaser3-leak.jsonl", tmp_path / "a.jsonl")
    findings = json.loads(waydown("ghosts", "a.jsonl", "--json").stdout)["findings"]
    first, second = (each["id"] for each in findings)
    accept(tmp_path / "waydown-accepted.json", {"id": first, "reason": "meant"})
    done = waydown("ghosts", "a.jsonl", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["findings"][0]["id"]) == (1, second)
    assert report["accepted"][0]["reason"] == "meant"
    accept(tmp_path / "both.json", {"id": first, "reason": "meant"}, {"id": second, "reason": "too"})
    assert waydown("ghosts", "a.jsonl", "--strict", "--accepted", "both.json").returncode == 0
    accept(tmp_path / "waydown-accepted.json", version=2)
    assert json.loads(waydown("ghosts", "a.jsonl", "--json").stdout)["error"]["kind"] == "version"


def test_a_trace_in_which_nothing_ends_gets_a_warning(waydown):
    done = waydown("ghosts", "-", input='{"t": "sub", "sub": 1, "topic": "a"}')
    assert done.returncode == 0 and "no ghost could be found" in done.stderr


def test_version_1_files_still_open(waydown):
    frozen = DATA / "frozen"
    done = waydown("ghosts", frozen / "v1.jsonl", "--accepted", frozen / "v1.accepted.json", "--json")
    report = json.loads(done.stdout)
    assert [(each["kind"], each["site"]) for each in report["findings"]] == [
        ("duplicate", "hud.js:9"),
        ("ghost", "key.js:4"),
        ("lost-listener", "hud.js:3"),
    ]
    assert [each["site"] for each in report["accepted"]] == ["music.js:7"]
    assert (report["partial"], done.stderr) == (True, "")


def leaked(*subs):
    records = [{"t": "sub", "sub": i, "topic": "coin", "owner": 1, "scope": "A", **sub}
               for i, sub in enumerate(subs)]
    records += [{"t": "destroy", "object": 1}, {"t": "close", "scope": "A"}, {"t": "end"}]
    return "\n".join(map(json.dumps, records))


def test_an_id_that_version_1_gave_a_bundle_matches_after_a_rebuild_with_source_maps(waydown, tmp_path):
    accept(tmp_path / "waydown-accepted.json",
           {"id": "ghost-b439da79c0", "site": "index-Bx3k9aZ_.js:1", "reason": "meant"})
    mapped = {"site": "http://localhost/src/main.ts:19:7"}
    for built, status in ("index-Bx3k9aZ_.js", 0), ("index-C0ffee_9.js", 0), ("other-C0ffee_9.js", 1):
        trace = leaked({**mapped, "built": f"http://localhost/assets/{built}:1:900"})
        assert waydown("ghosts", "-", input=trace).returncode == status


def test_ignore_library_spares_only_the_engines_leaks(waydown):
    engine = {"site": "phaser.js:9", "library": True, "frames": ["game.js:4"]}
    assert waydown("ghosts", "-", input=leaked(engine)).returncode == 1
    done = waydown("ghosts", "-", "--ignore-library", "--strict", input=leaked(engine))
    assert done.returncode == 0 and "subscribed  game.js:4" in done.stdout and "engine's leak" in done.stdout
    both = leaked(engine, {"site": "game.js:1"})
    assert waydown("ghosts", "-", "--ignore-library", input=both).returncode == 1


def test_a_line_that_may_have_moved_is_not_quoted(waydown, tmp_path):
    (tmp_path / "game.js").write_text("innocent();\n")
    assert "innocent" in waydown("ghosts", "-", input=leaked({"site": "game.js:1"})).stdout
    done = waydown("ghosts", "-", input=leaked({"site": "game.js:1", "moved": True}))
    assert "innocent" not in done.stdout and "No source map" in done.stdout


def test_no_findings_says_what_was_watched_and_that_the_game_may_have_died(waydown):
    trace = '{"t": "source", "name": "emitters"}\n{"t": "source", "name": "timers", "watched": false}'
    text = waydown("ghosts", "-", input=trace).stdout
    assert "Watched: emitters" in text and "Not watched: timers" in text and "may have died" in text
    report = json.loads(waydown("ghosts", "-", "--json", input=trace).stdout)
    assert (report["watched"], report["unwatched"], report["ended"]) == (["emitters"], ["timers"], False)


def test_text_from_a_trace_cannot_steer_the_terminal(waydown):
    records = [{"t": "sub", "sub": 1, "topic": "\x1b[2J%s", "scope": "\x1b", "site": "\x1b:1"}]
    records.append({"t": "close", "scope": "\x1b"})
    done = waydown("ghosts", "-", input="\n".join(map(json.dumps, records)))
    assert "[2J%s" in done.stdout and "\x1b" not in done.stdout


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([], "give a trace"),
        (["missing.jsonl"], "missing.jsonl: cannot read it"),
        (["."], "cannot read it"),
        pytest.param(["/dev/zero"], "limit of 16 MiB", marks=pytest.mark.posix),
        ([DATA / "hard" / "twelve-rooms.level.json"], "one JSON record a line"),
        (["a.jsonl", "--listen", "0"], "not both"),
        (["a.jsonl", "--accepted", "missing.json"], "missing.json"),
    ],
)
def test_bad_input_is_named(waydown, arguments, cause):
    done = waydown("ghosts", *arguments)
    assert done.returncode == 2 and cause in done.stderr
