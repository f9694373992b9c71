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
        (["/dev/zero"], "limit of 16 MiB"),
        ([DATA / "hard" / "twelve-rooms.level.json"], "one JSON record a line"),
        (["a.jsonl", "--listen", "0"], "not both"),
        (["a.jsonl", "--accepted", "missing.json"], "missing.json"),
    ],
)
def test_bad_input_is_named(waydown, arguments, cause):
    done = waydown("ghosts", *arguments)
    assert done.returncode == 2 and cause in done.stderr
