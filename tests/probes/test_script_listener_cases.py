"""The Python and Lua programs of tests/data/listeners give the answers that are listed beside them."""

import json
import shutil
import sys

import pytest
from probing import HERE, judge, need, need_module, run

CASES = HERE.parent / "data" / "listeners"
EXPECTED = json.loads((CASES / "expected.json").read_text())
SENDERS = "ok-integer-sender.py"


def play(name, folder, before=""):
    shutil.copy(CASES / name, folder)
    if name.endswith(".lua"):
        return run(need("lua5.4"), name, cwd=folder)
    need_module("blinker" if name == SENDERS else "pyglet")
    return run(sys.executable, "-c", f"{before}\nimport runpy\nkept = runpy.run_path({name!r})", cwd=folder)


def tell_integers_apart_by(rule):
    """blinker 1.5 goes by their identity, and 1.9 by their value."""
    return ("import blinker.base as base\n"
            "name = 'make_id' if hasattr(base, 'make_id') else 'hashable_identity'\n"
            "usual = getattr(base, name)\n"
            f"setattr(base, name, lambda it: {rule}(it) if type(it) is int else usual(it))")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_program_gives_its_answer(waydown, tmp_path, name):
    play(name, tmp_path, tell_integers_apart_by("int") if name == SENDERS else "")
    report, answer = judge(waydown), EXPECTED[name]
    assert sorted(finding["site"] for finding in report["findings"]) == [
        f"{name}:{line}" for line in answer["findings_at"]]
    assert not report["partial"] and report["ended"]
    assert answer["exit"] in (None, waydown("ghosts", "trace.jsonl").returncode)


def test_an_integer_sender_leaks_where_blinker_goes_by_identity(waydown, tmp_path):
    play(SENDERS, tmp_path, tell_integers_apart_by("id"))
    assert [finding["site"] for finding in judge(waydown)["findings"]] == [f"{SENDERS}:9"]
